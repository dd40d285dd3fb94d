// The small schemas that the config, manifests and templates share.
import { createArgvSchema, NulFree } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

/** An optional key whose default is `fallback`. */
export const defineSetting = <S extends Schema.Top>(
  schema: S,
  fallback: S["Encoded"],
  description: string,
) =>
  (schema.annotate({ description, default: fallback }) as unknown as S).pipe(
    Schema.withDecodingDefaultKey<S>(Effect.succeed(fallback)),
  );

export const defineTable = <const Fields extends Schema.Struct.Fields>(
  description: string,
  fields: Fields,
) => defineSetting(Schema.Struct(fields), {} as Schema.Struct<Fields>["Encoded"], description);

export const defineList = <S extends Schema.Top>(item: S, description: string) =>
  defineSetting(Schema.Array(item), [], description);

/** A list in which no two items have the same `key`. */
export const defineUniqueList = <
  Key extends string,
  S extends Schema.Top & { Type: Record<Key, string> },
>(
  item: S,
  key: Key,
  description: string,
) => {
  const unique = Schema.makeFilter((items: readonly S["Type"][]) => {
    const seen = new Set<string>();
    return items.flatMap(({ [key]: value }, index) => {
      const isDuplicate = seen.has(value);
      seen.add(value);
      return isDuplicate ? [{ path: [index, key], issue: `duplicate ${key} '${value}'` }] : [];
    });
  });
  return defineSetting(Schema.Array(item).check(unique), [], description);
};

export const Text = NulFree.check(Schema.isPattern(/\S/, { message: "must not be blank" }));

export const Argv = createArgvSchema(limits.argvItems).check(
  Schema.isMinLength(1, { message: "must name a program" }),
);

export const Id = Schema.String.check(
  Schema.isPattern(/^[\w:-]{1,120}$/, { message: "must be 1 to 120 of A-Z a-z 0-9 _ : -" }),
);

export const PluginId = Schema.String.check(
  Schema.isPattern(/^[\w:.-]{1,120}$/, { message: "must be 1 to 120 of A-Z a-z 0-9 _ : . -" }),
);
