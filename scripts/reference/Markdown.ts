export const formatCode = (text: string): string => `\`${text}\``;

export const formatCodeList = (texts: readonly string[]): string =>
  texts.map(formatCode).join(", ");

/** Escapes `<` and `*` outside code spans. */
export const escapeMarkdown = (text: string): string =>
  text.replace(/`[^`]*`|[<*]/g, (match) => (match.length > 1 ? match : `\\${match}`));

/** Returns an empty string if `rows` is empty. */
export function renderTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  if (rows.length === 0) return "";
  const formatRow = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => escapeMarkdown(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(formatRow).join("\n");
}

/** Links to the headings with these titles. */
export const renderContents = (titles: readonly string[]): string =>
  titles
    .map((title) => `[${title}](#${title.replace(/[^\w -]/g, "").replaceAll(" ", "-")})`)
    .join(" · ");

export const renderPage = (title: string, blocks: readonly string[]): string =>
  `${[`# ${title}`, "<!-- Written by `npm run reference`. -->", ...blocks].filter(Boolean).join("\n\n")}\n`;
