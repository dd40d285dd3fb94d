// The fields and errors shared by every operation that creates a pane.
import * as Schema from "effect/Schema";
import {
  createArgvSchema,
  ExplicitEnvironment,
  GridSide,
  NulFree,
  optional,
  Terminal,
} from "./Fields.ts";
import { limits } from "./Limits.ts";

export const launchFields = {
  command: optional(
    createArgvSchema(limits.argvItems),
    "Executed directly. Default: the user's shell.",
  ),
  cwd: optional(NulFree, "Default: the caller's directory."),
  env: optional(ExplicitEnvironment, "Added to the caller's environment."),
  cols: optional(GridSide, "Default 80."),
  rows: optional(GridSide, "Default 24."),
};

export const Divider = Schema.Literals(["horizontal", "vertical"]).annotate({
  description: "The divider: `vertical` is side by side, `horizontal` (the default) is stacked.",
});

export const Ratio = optional(Schema.Finite, "The fraction that the target keeps. Default 0.5.");

/** `terminal_id` is local to the pane's server, so only `terminal` is a selector on a hub. */
export const createdPane = { terminal: Terminal, terminal_id: Schema.Int };

export const launchErrors = ["spawn_failed", "store_failure", "limit_exceeded"] as const;

export const restoreWarnings = optional(
  Schema.Array(Schema.Struct({ terminal: Terminal, message: Schema.String })),
  "What a started pane had before, and did not get back. Absent if there is nothing.",
);
