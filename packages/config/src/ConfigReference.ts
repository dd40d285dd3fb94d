import * as Schema from "effect/Schema";
import * as SchemaAST from "effect/SchemaAST";
import { stringify } from "smol-toml";
import { Config } from "./Config.ts";

export interface KeyReference {
  readonly name: string;
  readonly description: string;
  /** Absent if the key is required, or is unset by default. */
  readonly default?: unknown;
  readonly choices?: readonly unknown[];
}

export interface TableReference {
  /** As written in the file: `[defaults]` or `[[plugins]]`. */
  readonly header: string;
  readonly description: string;
  readonly keys: readonly KeyReference[];
}

const getDescription = (ast: SchemaAST.AST) => SchemaAST.resolveDescription(ast) ?? "";

function describeKey({ name, type }: SchemaAST.PropertySignature): KeyReference {
  const members = type._tag === "Union" ? type.types : [];
  const choices = members.filter(SchemaAST.isLiteral).map(({ literal }) => literal);
  const fallback = SchemaAST.resolve(type)?.default;
  return {
    name: String(name),
    description: getDescription(type),
    ...(fallback !== undefined && { default: fallback }),
    ...(choices.length > 1 && { choices }),
  };
}

function describeTables(path: string, ast: SchemaAST.AST): TableReference[] {
  const isList = ast._tag === "Arrays";
  const body = isList ? ast.rest[0]! : ast;
  const fields = body._tag === "Objects" ? body.propertySignatures : [];
  const isTable = ({ type }: SchemaAST.PropertySignature) =>
    !isList && (type._tag === "Objects" || type._tag === "Arrays");
  return [
    {
      header: isList ? `[[${path}]]` : `[${path}]`,
      description: getDescription(ast),
      keys: fields.filter((field) => !isTable(field)).map(describeKey),
    },
    ...fields
      .filter(isTable)
      .flatMap(({ name, type }) => describeTables(`${path}.${String(name)}`, type)),
  ];
}

/** Every table and key of config.toml. */
export const getConfigReference = (): TableReference[] =>
  Object.entries(Config.fields).flatMap(([name, field]) =>
    describeTables(name, Schema.toType(field).ast),
  );

const formatComment = (text: string) =>
  text.match(/\S.{0,95}(?=\s|$)/g)!.map((line) => `## ${line}`);

function formatKeyLines({ name, description, default: fallback, choices }: KeyReference): string[] {
  const choicesText = choices ? ` One of ${choices.join(", ")}.` : "";
  const value = fallback === undefined ? '"..."' : JSON.stringify(fallback);
  return [...formatComment(description + choicesText), `# ${name} = ${value}`];
}

/** Returns a config file in which every key is commented out, with its default. */
export function renderStarterConfig(): string {
  const tables = getConfigReference().map(({ header, description, keys }) => {
    // An uncommented [[header]] would add an entry, so only [header] lines stay uncommented.
    const headerLine = header.startsWith("[[") ? `# ${header}` : header;
    return [...formatComment(description), headerLine, ...keys.flatMap(formatKeyLines)].join("\n");
  });
  const intro = "## phux settings. Uncomment a line to change it, then run `phux config check`.";
  return `${[intro, ...tables].join("\n\n")}\n`;
}

export const formatConfigAsToml = (config: Config): string => stringify(config);
