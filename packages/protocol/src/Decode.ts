import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { listIssues } from "./Issues.ts";
import { type ErrorCode, PhuxError } from "./PhuxError.ts";

/** Effect treats a struct without fields as any non-null value, and ignores its keys. */
const isEmptyStruct = ({ ast }: Schema.Top): boolean =>
  ast._tag === "Objects" && ast.propertySignatures.length + ast.indexSignatures.length === 0;

const NoKeys = Schema.Record(Schema.String, Schema.Never);

/** Decodes external data, and refuses unknown keys. Errors omit values, which may be secrets. */
export function createStrictDecoder<S extends Schema.Decoder<unknown>>(
  schema: S,
  code: ErrorCode,
): (value: unknown, source?: string) => S["Type"] {
  const decode = Schema.decodeUnknownResult<Schema.Decoder<unknown>>(
    isEmptyStruct(schema) ? NoKeys : schema,
    { onExcessProperty: "error" },
  );
  return (value, source) => {
    const result = decode(value);
    if (Result.isSuccess(result)) return result.success;
    const [firstIssue] = listIssues(result.failure.issue).issues;
    const field = firstIssue?.path?.map(String).join(".");
    const reason = firstIssue?.message.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
    throw new PhuxError(code, [source, field, reason].filter(Boolean).join(": "));
  };
}

/** Keywords that the generator writes although they constrain nothing. */
const isRedundantKeyword = (keyword: string, value: unknown): boolean =>
  keyword === "additionalProperties"
    ? value === true
    : typeof value === "number" && Math.abs(value) === Number.MAX_SAFE_INTEGER;

/** A self-contained JSON Schema. With `strict`, it refuses unknown keys as the decoder does. */
export function toJsonSchema(schema: Schema.Top, { strict = false } = {}): Schema.JsonObject {
  if (isEmptyStruct(schema))
    return { type: "object", ...(strict && { additionalProperties: false }) };
  const { schema: root, definitions } = Schema.toJsonSchemaDocument(schema, {
    onExcessProperty: strict ? "error" : "ignore",
  });
  const $defs = Object.keys(definitions).length > 0 ? { $defs: definitions } : {};
  const text = JSON.stringify({ ...root, ...$defs }, (keyword, value: unknown) =>
    isRedundantKeyword(keyword, value) ? undefined : value,
  );
  return JSON.parse(text) as Schema.JsonObject;
}
