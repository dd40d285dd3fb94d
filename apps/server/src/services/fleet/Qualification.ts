// Turns a satellite's `@N` into `HOST/@N`, wherever a result's schema has a `Terminal`.
import type { Fields } from "@phux/client/transport";
import type { Routing } from "@phux/protocol/Operation";
import type * as Schema from "effect/Schema";
import * as SchemaAST from "effect/SchemaAST";

type Rewrite = (value: unknown, host: string) => unknown;

const rewrites = new WeakMap<SchemaAST.AST, Rewrite | undefined>();

export function qualifyPaneIds(schema: Schema.Top, value: unknown, host: string): unknown {
  if (!rewrites.has(schema.ast)) rewrites.set(schema.ast, compileRewrite(schema.ast));
  return rewrites.get(schema.ast)?.(value, host) ?? value;
}

/** Qualifies the selectors in the input fields that a repeated request resumes with. */
export function qualifyResumeInput(routing: Routing, fields: Fields, host: string): Fields {
  if (routing.kind !== "forward") return fields;
  const { selectorField, race } = routing;
  const target = fields[selectorField];
  const targets = race && (fields[race.selectorsField] as readonly string[] | undefined);
  return {
    ...fields,
    ...(target !== undefined && { [selectorField]: prefixHost(target, host) }),
    ...(targets && { [race.selectorsField]: targets.map((item) => prefixHost(item, host)) }),
  };
}

const prefixHost: Rewrite = (value, host) =>
  typeof value === "string" && !value.startsWith(`${host}/`) ? `${host}/${value}` : value;

/** Returns undefined if `ast` has no pane id, so that screens and output are never traversed. */
function compileRewrite(ast: SchemaAST.AST): Rewrite | undefined {
  if (SchemaAST.resolve(ast)?.terminal) return prefixHost;
  if (SchemaAST.isArrays(ast)) {
    const rewriteItem = ast.rest[0] && compileRewrite(ast.rest[0]);
    return (
      rewriteItem &&
      ((value, host) =>
        Array.isArray(value) ? value.map((item) => rewriteItem(item, host)) : value)
    );
  }
  if (SchemaAST.isUnion(ast)) return composeRewrites(ast.types.map(compileRewrite));
  if (!SchemaAST.isObjects(ast)) return undefined;
  return composeRewrites(
    ast.propertySignatures.map(({ name, type }) => applyAtKey(name, compileRewrite(type))),
  );
}

const applyAtKey = (key: PropertyKey, rewrite: Rewrite | undefined): Rewrite | undefined =>
  rewrite &&
  ((value, host) => {
    const record = value as Record<PropertyKey, unknown> | null | undefined;
    if (record?.[key] !== undefined) record[key] = rewrite(record[key], host);
    return value;
  });

function composeRewrites(all: readonly (Rewrite | undefined)[]): Rewrite | undefined {
  const steps = all.filter((step) => step !== undefined);
  if (steps.length === 0) return undefined;
  return (value, host) => steps.reduce((current, step) => step(current, host), value);
}
