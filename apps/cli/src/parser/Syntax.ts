// The declarative part of a verb. Parsing, help, completions and argument types derive from it.
import type { OperationName } from "@phux/protocol/Catalog";

export interface ValueType<Type = unknown> {
  /** The name of the value in help, such as SECS in `--timeout SECS`. */
  readonly placeholder: string;
  /** Completes "expected …" in the error when `parse` returns undefined. */
  readonly expected: string;
  readonly choices?: readonly string[];
  /** The value is a pane or session selector, so completion lists the existing ones. */
  readonly isSelector?: true;
  /** Returns undefined for invalid `text`, or throws a more specific `PhuxError`. */
  readonly parse: (text: string) => Type | undefined;
}

export interface Flag {
  readonly description: string;
  readonly short?: string;
  /** Undefined for a boolean flag. */
  readonly value?: ValueType;
  /** The value to use if the next word is not a number. Makes a numeric value optional. */
  readonly implicitValue?: string;
  /** If `value` has `choices`, one occurrence may also list several, separated by commas. */
  readonly repeat?: true;
  readonly required?: true;
}

export interface Positional {
  readonly description: string;
  readonly value: ValueType;
  readonly optional?: true;
  /**
   * Collects the remaining words. With `words`, flags may appear between them. With `trailing`,
   * flag parsing stops at the first one. With `after-dashes`, they must follow `--`.
   */
  readonly rest?: "words" | "trailing" | "after-dashes";
}

export type Flags = Readonly<Record<string, Flag>>;
export type Positionals = Readonly<Record<string, Positional>>;

type Argument<Spec> = Spec extends { value: ValueType<infer Type> }
  ? Spec extends { repeat: true } | { rest: string }
    ? Type[]
    : Type
  : true;

/** The parsed arguments. An omitted argument is undefined, or an empty array if it is a list. */
export type Arguments<P, F> = {
  readonly [Name in keyof P]:
    | Argument<P[Name]>
    | (P[Name] extends { rest: string }
        ? never
        : P[Name] extends { optional: true }
          ? undefined
          : never);
} & {
  readonly [Name in keyof F]:
    | Argument<F[Name]>
    | (F[Name] extends { required: true } | { repeat: true } ? never : undefined);
};

/** Declares what a verb prints with `--json`, or why it prints no document. */
export type JsonContract<SchemaName extends string = string> =
  | {
      /** The names of the Schemas that the verb's documents conform to. */
      readonly schemas: readonly [SchemaName, ...SchemaName[]];
      /** The `schema_version` of the first Schema, or null if it has none. Default: 1. */
      readonly version?: number | null;
      /** The verb prints one document per line. */
      readonly isStream?: true;
      /** Results and errors are JSON even without `--json`. */
      readonly isAlwaysOn?: true;
    }
  | { readonly noDocumentReason: string };

export interface VerbDeclaration<P = Positionals, F = Flags, SchemaName extends string = string> {
  /** The words that name the verb, such as `window new`. */
  readonly path: string;
  readonly aliases?: readonly string[];
  readonly summary: string;
  /** Paragraphs for the verb's own help. */
  readonly details?: readonly string[];
  readonly positionals?: P;
  readonly flags?: F;
  /** Sets of mutually exclusive flags. */
  readonly exclusive?: readonly (readonly NoInfer<keyof F & string>[])[];
  /** Maps a flag to another flag that must be given with it. */
  readonly requires?: NoInfer<{ readonly [Name in keyof F]?: keyof F & string }>;
  /** The catalog operations that the verb offers, without those that it only calls internally. */
  readonly operations: readonly OperationName[];
  readonly examples: readonly [string, ...string[]];
  readonly json: JsonContract<SchemaName>;
}

export const getVerbPaths = ({ path, aliases = [] }: VerbDeclaration): string[] => [
  path,
  ...aliases,
];

export const isAlwaysJson = ({ json }: VerbDeclaration): boolean => "isAlwaysOn" in json;
