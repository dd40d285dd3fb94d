// The document of `terminal describe`: the operations' schemas, and the rules that schemas omit.
import * as Schema from "effect/Schema";
import { catalog, type Output } from "./Catalog.ts";
import { toJsonSchema } from "./Decode.ts";
import { limits } from "./Limits.ts";
import { outcomes } from "./PhuxError.ts";
import { ErrorDocument } from "./Wire.ts";

const describeOperation = (
  name: "terminal.create" | "terminal.operation" | "resource.show",
  completion: string,
): Record<string, Schema.Json> => ({
  name,
  supported: true,
  required_verbs: catalog[name].rights,
  input_schema: toJsonSchema(catalog[name].input),
  output_schema: toJsonSchema(catalog[name].output),
  completion,
  retry: "It has no side effects, so it is safe to repeat.",
});

export function describeWorkflow(authority: string, instance: string): Output<"terminal.describe"> {
  const error_schema = toJsonSchema(ErrorDocument);
  const create = {
    ...describeOperation(
      "terminal.create",
      "The terminal is recorded and placed, and its launch was tried.",
    ),
    error_schema,
    required_features: ["organization", "create_placement"],
    scope: "The destination session.",
    retention:
      "The resource and its latest execution stay until they are removed. Its screen does not.",
    semantic_validation: [
      "The session exists.",
      "The anchor's entry is in that session, and its resource, instance and activation are current.",
      "No name in env starts with PHUX_ or is TERM.",
      `The layout stays within ${limits.layoutDepth} levels and ${limits.arrangementBytes} bytes.`,
      "A cwd that cannot be entered gives a failed execution, and never another directory.",
    ],
    retry: {
      identity: "idempotency_key",
      scope: "authority",
      max_age_ms: limits.receiptAgeMs,
      max_count: limits.receipts,
      after_expiry: "The key counts as new, and would start another process.",
      lost_reply: "Read the receipt with terminal.operation before sending the request again.",
    },
  };
  return {
    schema_version: 1,
    source: "connected_server",
    authority,
    instance,
    authorization:
      "Each request is checked against the connection's grants, whatever is listed here.",
    events: "Events follow their commit, in a bounded journal. After a gap, read the state again.",
    operations: [
      create,
      {
        ...describeOperation("terminal.operation", "The receipt was read. Nothing was started."),
        error_schema,
      },
      describeOperation("resource.show", "The current record was read."),
    ],
    error_outcomes: toJsonSchema(Schema.Literals(outcomes)),
    execution_contracts: {
      "terminal.create": "The intent is committed. See execution.state for how the launch went.",
      run: "The command ended in the pane's shell, with the status given.",
      input: "The terminal accepted every byte. The program may not have read them yet.",
      "agent.prompt": "The agent showed that it took the prompt. Its turn may still be going.",
      "resource.wait": "The pane's program ended, in the way given.",
      "agent.wait": "The agent changed to one of the states asked for.",
    },
  };
}
