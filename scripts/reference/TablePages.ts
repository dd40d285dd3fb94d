import { readFileSync } from "node:fs";
import { getConfigReference } from "../../packages/config/src/ConfigReference.ts";
import { limits } from "../../packages/protocol/src/Limits.ts";
import { errorCodes } from "../../packages/protocol/src/PhuxError.ts";
import { formatCode, formatCodeList, renderPage, escapeMarkdown, renderTable } from "./Markdown.ts";

export const renderErrorsPage = (): string =>
  renderPage("Errors", [
    "Every `code` of [the error envelope](../scripting.md#errors), with its usual exit status and " +
      "remedy. An error may bring a more exact remedy of its own.",
    renderTable(
      ["Code", "Exit", "Remedy"],
      Object.entries(errorCodes)
        .toSorted(([a], [b]) => (a < b ? -1 : 1))
        .map(([name, [exit, remedy]]) => [formatCode(name), String(exit), remedy]),
    ),
  ]);

function formatLimit(name: string, value: number): string {
  const formatQuantity = (count: number, unit = ""): string =>
    `${count.toLocaleString("en")} ${unit}`.trim();
  if (name.endsWith("Ms")) return formatQuantity(value / 1000, "s");
  if (/Sec(ond)?s$/.test(name)) return formatQuantity(value, "s");
  if (!name.endsWith("Bytes")) return formatQuantity(value);
  const power = [3, 2, 1, 0].find((exponent) => value % 1024 ** exponent === 0)!;
  return formatQuantity(value / 1024 ** power, ["bytes", "KiB", "MiB", "GiB"][power]);
}

export function renderLimitsPage(): string {
  const source = readFileSync(
    new URL("../../packages/protocol/src/Limits.ts", import.meta.url),
    "utf8",
  );
  const comments = [...source.matchAll(/\/\*\* (.+) \*\/\n +(\w+):/g)];
  const meanings = new Map(comments.map(([, comment, name]) => [name, comment]));
  return renderPage("Limits", [
    "Input past a limit is refused before it has any effect, unless its row says otherwise.",
    renderTable(
      ["Limit", "Value", "Applies to"],
      Object.entries(limits).map(([name, value]) => [
        formatCode(name),
        formatLimit(name, value),
        meanings.get(name) ?? "",
      ]),
    ),
  ]);
}

export const renderConfigurationPage = (): string =>
  renderPage("Configuration keys", [
    "Every table and key of [`config.toml`](../configuration.md).",
    ...getConfigReference().flatMap(({ header, description, keys }) => [
      `## ${formatCode(header)}`,
      escapeMarkdown(description),
      renderTable(
        ["Key", "Default", "Meaning"],
        keys.map((key) => [
          formatCode(key.name),
          key.default === undefined ? "" : formatCode(JSON.stringify(key.default)),
          key.description +
            (key.choices ? ` One of ${formatCodeList(key.choices.map(String))}.` : ""),
        ]),
      ),
    ]),
  ]);
