import { type AST, parseTOML } from "toml-eslint-parser";

export type KeyPath = readonly PropertyKey[];
export type TomlNode = AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;

export const formatKeyPath = (path: KeyPath): string =>
  path
    .map((step, index) => {
      if (typeof step === "number") return `[${step}]`;
      const key = String(step);
      return (index > 0 ? "." : "") + (/^[\w-]+$/.test(key) ? key : JSON.stringify(key));
    })
    .join("");

/** The source location of each key, table and array item in valid TOML text. */
export class TomlIndex {
  readonly tokens: readonly AST.Token[];
  readonly #nodes = new Map<string, TomlNode>();

  constructor(text: string) {
    const program = parseTOML(text, { tomlVersion: "1.1" });
    this.tokens = program.tokens;
    for (const node of program.body[0].body) this.#indexNode([], node);
  }

  /** The node that first defines `path`, or something inside it. */
  getNode(path: KeyPath): TomlNode | undefined {
    return this.#nodes.get(formatKeyPath(path));
  }

  /** The line of `path`, or of its nearest enclosing table that exists. */
  getLine(path: KeyPath): number | null {
    if (path.length === 0) return null;
    return this.getNode(path)?.loc.start.line ?? this.getLine(path.slice(0, -1));
  }

  #indexNode(parent: KeyPath, node: TomlNode): void {
    const path =
      node.type === "TOMLTable"
        ? node.resolvedKey
        : node.type === "TOMLKeyValue"
          ? [...parent, ...node.key.keys.map((key) => ("name" in key ? key.name : key.value))]
          : parent;
    for (let length = path.length; length > 0 && !this.getNode(path.slice(0, length)); length--) {
      this.#nodes.set(formatKeyPath(path.slice(0, length)), node);
    }
    if (node.type === "TOMLKeyValue") this.#indexNode(path, node.value);
    else if ("body" in node) for (const pair of node.body) this.#indexNode(path, pair);
    else if ("elements" in node)
      node.elements.forEach((element, index) => this.#indexNode([...path, index], element));
  }
}
