import { verbs as hookVerbs } from "./HookCommands.ts";
import { verbs as queryVerbs } from "./QueryCommands.ts";
import { verbs as reportVerbs } from "./ReportCommands.ts";
import { verbs as turnVerbs } from "./TurnCommands.ts";

export const verbs = [...queryVerbs, ...turnVerbs, ...reportVerbs, ...hookVerbs];
