// The records that outlive a server: executions, create requests and receipts.
import * as Schema from "effect/Schema";
import {
  createArgvSchema,
  defineDocument,
  DurableKey,
  ExplicitEnvironment,
  HexId,
  Terminal,
  IdempotencyKey,
  Name,
  NulFree,
  optional,
  SplitRatio,
} from "./Fields.ts";

export const ExecutionState = Schema.Literals([
  "starting",
  "running",
  "stopping",
  "completed",
  "failed",
  "lost",
  "abandoned",
]);
export type ExecutionState = typeof ExecutionState.Type;

export const ExecutionOutcome = Schema.Union([
  Schema.Struct({ type: Schema.Literal("exited"), code: Schema.Int }),
  Schema.Struct({ type: Schema.Literal("signaled"), signal: Schema.Int }),
  Schema.Struct({ type: Schema.Literal("unobserved") }),
]);
export type ExecutionOutcome = typeof ExecutionOutcome.Type;

export const LaunchDiagnostic = Schema.Struct({
  stage: Schema.Literals(["pty", "spawn", "cwd", "exec", "handshake", "engine"]),
  errno: Schema.NullOr(Schema.Int),
});
export type LaunchDiagnostic = typeof LaunchDiagnostic.Type;

export const Execution = Schema.Struct({
  activation: Schema.Int,
  instance: HexId,
  state: ExecutionState,
  outcome: Schema.NullOr(ExecutionOutcome),
  diagnostic: Schema.NullOr(LaunchDiagnostic),
  persistence_pending: Schema.Boolean.annotate({
    description: "A newer state is waiting to be stored.",
  }),
});
export type Execution = typeof Execution.Type;

export const Placement = Schema.Union([
  Schema.Struct({ type: Schema.Literal("new_group") }),
  Schema.Struct({
    type: Schema.Literal("beside"),
    entry: HexId,
    resource: DurableKey,
    instance: HexId,
    activation: Schema.Int.check(Schema.isGreaterThan(0)),
    axis: Schema.Literals(["horizontal", "vertical"]).annotate({
      description: "`horizontal` is side by side, and `vertical` is stacked.",
    }),
    ratio: SplitRatio.annotate({
      description: "The fraction of the space that the anchor keeps.",
    }),
  }),
]);

export const CreateRequest = Schema.Struct({
  idempotency_key: IdempotencyKey.annotate({
    description: "32 random hex digits. Retry with the same.",
  }),
  session: DurableKey.annotate({ description: "A session's `key`, from `ls`." }),
  argv: optional(createArgvSchema(256), "Executed directly. Empty means the default shell."),
  cwd: optional(
    Schema.NullOr(NulFree.check(Schema.isPattern(/^\//, { message: "must be absolute" }))),
  ),
  env: optional(ExplicitEnvironment),
  name: optional(Schema.NullOr(Name)),
  placement: optional(Placement),
});
export type CreateRequest = typeof CreateRequest.Type;

export const Receipt = defineDocument({
  idempotency_key: HexId,
  replayed: Schema.Boolean,
  authority: DurableKey,
  session: DurableKey,
  resource: DurableKey,
  placement: Schema.Struct({ arrangement: DurableKey, entry: HexId }),
  execution: Schema.NullOr(Execution),
  terminal: Schema.NullOr(Terminal),
  terminal_id: Schema.NullOr(Schema.Int),
});
export type Receipt = typeof Receipt.Type;
