// Writes docs/reference and spec/schemas from the declarations. With --check, it only compares.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import { renderCliPage } from "./reference/CliPage.ts";
import { renderMcpPage, renderOperationsPage } from "./reference/OperationPages.ts";
import { renderSchemaFiles } from "./reference/SchemaFiles.ts";
import {
  renderConfigurationPage,
  renderErrorsPage,
  renderLimitsPage,
} from "./reference/TablePages.ts";

const { check, root } = parseArgs({
  options: {
    check: { type: "boolean" },
    root: { type: "string", default: join(import.meta.dirname, "..") },
  },
}).values;

const expected = new Map([
  ["docs/reference/cli.md", await renderCliPage()],
  ["docs/reference/configuration.md", renderConfigurationPage()],
  ["docs/reference/errors.md", renderErrorsPage()],
  ["docs/reference/limits.md", renderLimitsPage()],
  ["docs/reference/mcp.md", renderMcpPage()],
  ["docs/reference/operations.md", renderOperationsPage()],
  ...renderSchemaFiles().map(([name, text]) => [`spec/schemas/${name}`, text] as const),
]);

const existing = ["docs/reference", "spec/schemas"]
  .map((directory) => join(root, directory))
  .filter((directory) => existsSync(directory))
  .flatMap((directory) => readdirSync(directory, { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile())
  .map((entry) => relative(root, join(entry.parentPath, entry.name)));

const stale = [...new Set([...expected.keys(), ...existing])].filter(
  (name) =>
    !existing.includes(name) || readFileSync(join(root, name), "utf8") !== expected.get(name),
);

if (check && stale.length > 0) {
  console.error(`These files are stale; run \`npm run reference\`:\n  ${stale.join("\n  ")}`);
  process.exit(1);
}
for (const name of stale) {
  const [path, text] = [join(root, name), expected.get(name)];
  mkdirSync(dirname(path), { recursive: true });
  if (text === undefined) rmSync(path);
  else writeFileSync(path, text);
}
