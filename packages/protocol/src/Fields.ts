// The small schemas that many contracts share.
import * as Schema from "effect/Schema";
import { limits } from "./Limits.ts";

/** An optional field. `description` appears in help, the reference and MCP tools. */
export const optional = <S extends Schema.Top>(schema: S, description?: string) =>
  Schema.optionalKey(description ? (schema.annotate({ description }) as unknown as S) : schema);

export const optionalFlag = (description: string) => optional(Schema.Boolean, description);

/** A JSON document with `schema_version: 1`. */
export const defineDocument = <const Fields extends Schema.Struct.Fields>(fields: Fields) =>
  Schema.Struct({ schema_version: Schema.Literal(1), ...fields });

export const createIntRange = (minimum: number, maximum: number) =>
  Schema.Int.check(Schema.isBetween({ minimum, maximum }));

/** A check with no JSON Schema equivalent. A plain filter would drop the field's description. */
const createRuntimeCheck = <Value>(check: (value: Value) => true | string) =>
  Schema.makeFilter(check, { toJsonSchema: () => [{}, true] });

export const isMaxBytes = (maxBytes: number) =>
  createRuntimeCheck(
    (text: string) => Buffer.byteLength(text) <= maxBytes || `over ${maxBytes} bytes`,
  );

export const Strings = Schema.Array(Schema.String);

export const MaybeString = Schema.NullOr(Schema.String);

export const NulFree = Schema.String.check(
  Schema.isPattern(/^[^\0]*$/, { message: "must not contain NUL" }),
);

export const Name = NulFree.check(
  Schema.isPattern(/\S/, { message: "must not be blank" }),
  isMaxBytes(limits.nameBytes),
);

/** An operation's `routing` must list each input field that has the `selector` annotation. */
export const Target = Schema.String.check(Schema.isMaxLength(1024)).annotate({
  description: "A pane selector: @N, NAME, NAME:WINDOW.PANE, #TAG, %AGENT, ^KEY, HOST/@N or `.`.",
  selector: true,
});

export const OptionalTarget = optional(
  Target,
  "A pane selector. Default: the caller's own pane, else the focused one.",
);

export const SessionTarget = Target.annotate({
  description: "A session's name or ^KEY, or a pane in it.",
});

/** A hub prefixes each value that has the `terminal` annotation with its satellite's name. */
export const Terminal = Schema.String.annotate({
  description: "A reusable selector, such as @7.",
  terminal: true,
});

/** The request's target, as repeated in a result. */
export const RepeatedTarget = Schema.String.annotate({ terminal: true });

export const DurableKey = Schema.String.check(
  Schema.isPattern(/^[A-Za-z2-7]{25}[AEIMQUYaeimquy4]$/u, { message: "must be a 26-digit key" }),
);

export const HexId = Schema.String.check(
  Schema.isPattern(/^[0-9A-Fa-f]{32}$/u, { message: "must be 32 hex digits" }),
);

export const IdempotencyKey = HexId.check(
  Schema.isPattern(/[^0]/, { message: "must not be all zero" }),
);

/** The maximum is the longest delay that `setTimeout` accepts. */
export const Milliseconds = Schema.Finite.check(
  Schema.isBetween({ minimum: 0, maximum: 2 ** 31 - 1 }),
);

export const GridSide = createIntRange(1, limits.gridSide);
export const Size = Schema.Struct({ cols: GridSide, rows: GridSide });
export type Size = typeof Size.Type;

export const createArgvSchema = (maxItems: number) =>
  Schema.Array(NulFree).check(
    Schema.isMaxLength(maxItems),
    createRuntimeCheck((argv: readonly string[]) => argv[0] !== "" || "the program is empty"),
  );

export const ExplicitEnvironment = Schema.Record(Schema.String, NulFree).check(
  Schema.isMaxProperties(256),
  createRuntimeCheck((env: Readonly<Record<string, string>>) => {
    const invalidName = Object.keys(env).find((name) => /^$|[=\0]|^PHUX_|^TERM$/.test(name));
    return invalidName === undefined || `the variable '${invalidName}' cannot be set`;
  }),
);

export const Exit = Schema.Struct({
  status: Schema.NullOr(Schema.Int).annotate({ description: "Null if a signal ended it." }),
  signal: Schema.NullOr(Schema.Int),
  reason: Schema.Literals(["exited", "signaled"]),
  exited_at_ms: Schema.Finite,
  retained_until_ms: Schema.NullOr(Schema.Finite),
});
export type Exit = typeof Exit.Type;

/** The Schema form of `isValidRatio`. */
export const SplitRatio = Schema.Finite.check(Schema.isGreaterThan(0), Schema.isLessThan(1));
