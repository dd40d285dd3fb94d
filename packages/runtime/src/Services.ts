// The Effect tags of the injected interfaces. They are kept apart from the interfaces because the
// host and the CLI's start-up path use those without loading Effect.
import * as Context from "effect/Context";
import type { Clock } from "./Clock.ts";
import type { Logger } from "./Logger.ts";

export const ClockService = Context.Service<Clock>("@phux/runtime/Clock");
export const LoggerService = Context.Service<Logger>("@phux/runtime/Logger");
