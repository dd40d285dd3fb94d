import * as Schema from "effect/Schema";
import { defineDocument, MaybeString, Strings } from "../Fields.ts";

/** The result of running a plugin's action. */
export const ActionResult = defineDocument({
  plugin_id: Schema.String,
  action_id: Schema.String,
  command: Strings,
  cwd: Schema.String,
  outcome: Schema.Literals(["completed", "timed_out"]),
  exit_code: Schema.NullOr(Schema.Int),
  signal: MaybeString,
  stdout: Schema.String,
  stderr: Schema.String,
  truncated: Schema.Boolean,
  duration_ms: Schema.Int,
});
