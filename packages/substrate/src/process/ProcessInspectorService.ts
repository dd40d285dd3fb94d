import * as Context from "effect/Context";
import type { ProcessInspector } from "./ProcessInspector.ts";

export const ProcessInspectorService = Context.Service<ProcessInspector>(
  "@phux/substrate/ProcessInspector",
);
