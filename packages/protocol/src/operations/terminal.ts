import * as Schema from "effect/Schema";
import { CreateRequest, Receipt } from "../Durable.ts";
import { defineDocument, DurableKey, IdempotencyKey } from "../Fields.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

export const terminalOperations = {
  "terminal.describe": {
    description: "Describe this server's durable workflow, with schemas and retry rules.",
    input: Schema.Struct({}),
    output: defineDocument({
      source: Schema.Literal("connected_server"),
      authority: DurableKey,
      instance: Schema.String,
      authorization: Schema.String,
      events: Schema.String,
      operations: Schema.Array(Schema.JsonObject),
      error_outcomes: Schema.JsonObject,
      execution_contracts: Schema.Record(Schema.String, Schema.String),
    }),
    rights: ["inventory"],
    scope: "server",
    lostReply: "repeat",
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "terminal.create": {
    description: "Record, place and start a terminal, at most once for an idempotency key.",
    input: CreateRequest,
    output: Receipt,
    rights: ["create", "organize"],
    launches: true,
    lostReply: "outcome_unknown",
    errors: [
      "unauthorized",
      "not_found",
      "stale",
      "conflict",
      "duplicate_operation",
      "store_failure",
    ],
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
  "terminal.operation": {
    description: "Read the receipt of a creation. Starts and changes nothing.",
    input: Schema.Struct({ session: DurableKey, idempotency_key: IdempotencyKey }),
    output: Receipt,
    rights: ["inventory"],
    lostReply: "repeat",
    errors: ["receipt_not_retained"],
    routing: { kind: "local" },
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
