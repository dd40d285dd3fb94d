// Compares each operation's declared surfaces and routing with the real verbs, methods and tools.
import { catalog } from "@phux/protocol/Catalog";
import type { Operation } from "@phux/protocol/Operation";
import * as SchemaAST from "effect/SchemaAST";
import { expect, it } from "vitest";
import { loadVerbs } from "../../apps/cli/src/commands/VerbGroups.ts";
import { Pane } from "../../packages/client/src/core/Pane.ts";
import { Phux } from "../../packages/client/src/core/Phux.ts";
import { Requests } from "../../packages/client/src/core/Requests.ts";
import { tools } from "../../packages/mcp/src/ToolList.ts";

const operations = Object.entries<Operation>(catalog);

/** Calls every named SDK method on a connection that records each operation and replies at once. */
async function listSdkOperations(): Promise<string[]> {
  const sentOperations: string[] = [];
  const connection = {
    welcome: { operations: catalog, features: ["organization", "create_placement"] },
    close() {},
    sendRequest(op, _input, _options, listener) {
      sentOperations.push(op);
      const reply = { terminal: "@1", data: "", open: true, exit: { status: 0, signal: null } };
      setImmediate(() => listener.onResult(reply));
      return { cancel() {}, acknowledgeItem() {} };
    },
  };
  const requests = new Requests(connection as never);
  const genericMethods = ["constructor", "call", "stream", "withSignal", "welcome"];
  const callMethods = async (owner: object): Promise<void> => {
    const prototype = Object.getPrototypeOf(owner);
    const methodNames = prototype === Object.prototype ? [] : Object.getOwnPropertyNames(prototype);
    for (const name of [...Object.keys(owner), ...methodNames]) {
      if (genericMethods.includes(name)) continue;
      if (typeof owner[name] === "object") await callMethods(owner[name]);
      else if (name === "exec") await owner[name](["cat"], { stdin: "text", onOutput() {} });
      else if (typeof owner[name] === "function") await owner[name](name === "pane" ? "@1" : {});
    }
  };
  await callMethods(new Phux(requests));
  await callMethods(new Pane(requests, "@1"));
  return sentOperations;
}

const offeredOperations = {
  cli: async () => (await loadVerbs()).flatMap((verb) => verb.operations),
  sdk: listSdkOperations,
  mcp: async () => tools.flatMap((tool) => tool.operations),
};

it.each(["cli", "sdk", "mcp"] as const)(
  "offers through %s exactly the operations that state no reason for their absence",
  async (surface) => {
    const declared = operations.filter(([, { surfaces }]) => surfaces[surface] === true);
    expect(new Set(await offeredOperations[surface]())).toEqual(
      new Set(declared.map(([name]) => name)),
    );
    const unexplained = operations.filter(([, { surfaces }]) => surfaces[surface] === "");
    expect(unexplained).toEqual([]);
  },
);

const isSelector = (ast: SchemaAST.AST): boolean =>
  Boolean(SchemaAST.resolve(ast)?.selector) ||
  (SchemaAST.isArrays(ast) && ast.rest.some(isSelector));

it.each(operations)("routes %s by exactly its selector fields", (_name, { input, routing }) => {
  const selectorFields = input.ast.propertySignatures.filter(({ type }) => isSelector(type));
  const routedFields = [
    routing.selectorField,
    routing.race?.selectorsField,
    ...(routing.localSelectorFields ?? []),
  ];
  expect(new Set(routedFields.filter(Boolean))).toEqual(
    new Set(selectorFields.map(({ name }) => name)),
  );
});
