// A tool is one record. Most derive from an operation of the catalog, and declare only their overrides.
import type { Phux } from "@phux/client";
import { type CallName, catalog, type Input, type OperationName } from "@phux/protocol/Catalog";
import { optional } from "@phux/protocol/Fields";
import type { Right } from "@phux/protocol/Grant";
import { limits } from "@phux/protocol/Limits";
import type { Operation } from "@phux/protocol/Operation";
import { type ErrorCode, PhuxError } from "@phux/protocol/PhuxError";
import * as Schema from "effect/Schema";
import type { McpDependencies } from "./McpDependencies.ts";
import type { CallHistory } from "./CallHistory.ts";
import type { OverflowStore } from "./OverflowStore.ts";
import type { ToolSet } from "./ToolSets.ts";

export type Fields = Readonly<Record<string, Schema.Decoder<unknown>>>;
export type Arguments = Readonly<Record<string, unknown>>;

/** True for every call, or a predicate on the call's arguments. */
type Condition = true | ((args: Arguments) => boolean);

export const evaluateCondition = (condition: Condition | undefined, args: Arguments): boolean =>
  typeof condition === "function" ? condition(args) : Boolean(condition);

/** The dependencies and callbacks of one tool call. */
export interface ToolContext {
  readonly signal: AbortSignal;
  /** Notices reach the model with the result. */
  readonly onNotice: (notice: string) => void;
  /** Sets the message of the following progress notifications. */
  readonly reportProgress: (message: string) => void;
  /** Runs `use` on the pooled connection. Its requests are cancelled with the tool call. */
  readonly useServer: <Result>(use: (phux: Phux) => Promise<Result>) => Promise<Result>;
  /** Adds an image to the result. */
  readonly attachImage: (png: Buffer) => void;
  readonly socket: string | undefined;
  readonly dependencies: McpDependencies;
  readonly overflowStore: OverflowStore;
  readonly callHistory: CallHistory;
}

export interface Tool<F extends Fields = Fields> {
  /** Without the prefix `phux_`. */
  readonly name: string;
  readonly description: string;
  /** The `--tools` set that includes the tool. Without one, every set includes it. */
  readonly set?: ToolSet;
  /** The catalog operations that the tool offers. */
  readonly operations: readonly OperationName[];
  readonly fields: F;
  /** The result, without the `resultEnvelopeFields`. */
  readonly output: Schema.Top;
  /** `destroys` is for anything that ends a process or can run a command. */
  readonly effect: "reads" | "edits" | "destroys";
  /**
   * The rights without which the server would refuse every call. A `machine` tool touches files or
   * programs that no grant can guard, and an `adapter` tool only this process's memory.
   */
  readonly requirement: readonly Right[] | "machine" | "adapter";
  /** The tool has no `socket` input. */
  readonly isServerless?: true;
  /** Whether a call starts a server if none is running. */
  readonly startsServer?: Condition;
  /** Whether a call needs `confirm: true`. */
  readonly needsConfirmation?: Condition;
  /** Errors whose `document` is returned as a successful result, such as a wait's timeout. */
  readonly toleratedErrors?: readonly ErrorCode[];
  /** Transforms every error, including input validation errors. */
  readonly mapError?: (error: PhuxError, args: Arguments) => PhuxError;
  invokeTool(args: Schema.Struct<F>["Type"], context: ToolContext): Promise<object>;
}

export const defineTool = <const F extends Fields>(declaration: Tool<F>): Tool =>
  declaration as unknown as Tool;

export const createTimeoutField = (description?: string, minSeconds = 0.001) =>
  optional(
    Schema.Finite.check(Schema.isBetween({ minimum: minSeconds, maximum: limits.mcpWaitSeconds })),
    description,
  );

/** Below the 60 s call timeout of many MCP clients. */
export const defaultWaitSecs = 50;
/** Longer than `defaultWaitSecs`, since a command's result cannot be retrieved later. */
export const defaultCommandSecs = 600;

/** Returns the input fields of `op`, except those in `omitted`. */
export function getInputFields<
  Name extends OperationName,
  Omitted extends keyof Input<Name> = never,
>(op: Name, ...omitted: Omitted[]): Omit<InputFields<Name>, Omitted> {
  const { fields } = catalog[op].input as unknown as { fields: Fields };
  const kept = Object.entries(fields).filter(([name]) => !omitted.includes(name as Omitted));
  return Object.fromEntries(kept) as Omit<InputFields<Name>, Omitted>;
}

type InputFields<Name extends OperationName> = (typeof catalog)[Name]["input"] extends {
  fields: infer F extends Fields;
}
  ? F
  : never;

/** Returns the tool fields that derive from the catalog record of `op`. */
export function deriveToolTraits(
  op: OperationName,
): Pick<Tool, "name" | "description" | "operations" | "output" | "effect" | "requirement"> {
  const { description, output, rights }: Operation = catalog[op];
  const needsAnyRight = (...candidates: Right[]): boolean =>
    candidates.some((right) => rights.includes(right));
  const effect = needsAnyRight("create", "input", "signal", "terminate")
    ? "destroys"
    : needsAnyRight("bind", "organize")
      ? "edits"
      : "reads";
  return {
    name: op.replace(/[.-]/g, "_"),
    description,
    operations: [op],
    output,
    effect,
    requirement: rights,
  };
}

interface ToolOverrides<Name extends CallName> extends Partial<
  Omit<Tool, "fields" | "invokeTool">
> {
  readonly omit?: readonly (keyof Input<Name> & string)[];
  /** The tool's names for the operation's fields. */
  readonly rename?: { readonly [Field in keyof Input<Name>]?: string };
  /** Descriptions of the fields that mean something else here. */
  readonly describe?: { readonly [Field in keyof Input<Name>]?: string };
  /** The default of `timeout_secs`, which stands for the operation's `timeout_ms`. */
  readonly waitSecs?: number;
  /** A timeout of 0 checks once. Elsewhere it could mean "for ever", so it is refused. */
  readonly checksOnce?: true;
  /** Replaces the plain request. */
  readonly sendRequest?: (phux: Phux, input: Input<Name>, context: ToolContext) => Promise<object>;
}

type FieldStrings = Readonly<Record<string, string | undefined>>;

export function deriveTool<Name extends CallName>(
  op: Name,
  overrides: ToolOverrides<Name> = {},
): Tool {
  const {
    omit = [],
    waitSecs,
    checksOnce,
    sendRequest,
    rename = {},
    describe = {},
    ...traits
  } = overrides;
  const getInputName = (field: string): string => (rename as FieldStrings)[field] ?? field;
  const { timeout_ms: timeoutField, ...operationFields } = getInputFields(op) as Fields;
  const passedFields = Object.keys(operationFields).filter(
    (field) => !omit.includes(field as never),
  );
  const getFieldSchema = (field: string): Fields[string] => {
    const description = (describe as FieldStrings)[field];
    return description
      ? operationFields[field]!.annotate({ description })
      : operationFields[field]!;
  };
  const timeout = createTimeoutField(
    waitSecs ? `Default ${waitSecs}.` : undefined,
    checksOnce && 0,
  );

  return {
    ...deriveToolTraits(op),
    ...traits,
    fields: {
      ...Object.fromEntries(
        passedFields.map((field) => [getInputName(field), getFieldSchema(field)]),
      ),
      ...(timeoutField && { timeout_secs: timeout }),
    },
    invokeTool(args, context) {
      const seconds = (args.timeout_secs as number | undefined) ?? waitSecs;
      const input = {
        ...Object.fromEntries(passedFields.map((field) => [field, args[getInputName(field)]])),
        timeout_ms: seconds && seconds * 1000,
      } as Input<Name>;
      const { onNotice } = context;
      return context.useServer((phux) =>
        sendRequest
          ? sendRequest(phux, input, context)
          : (phux.call(op, input, { onNotice }) as Promise<object>),
      );
    },
  };
}

/** For invalid combinations of arguments that a tool's Schema cannot express. */
export const createArgumentError = (message: string): PhuxError =>
  new PhuxError("invalid_argument", message);
