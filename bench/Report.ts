import { computeMedian, computePercentile, type Samples } from "./Samples.ts";

export const formatNumber = (value: number): string =>
  value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2);

/** Formats the median and the interquartile range. */
export const formatDistribution = (samples: Samples): string =>
  `${formatNumber(computeMedian(samples))} (${formatNumber(computePercentile(samples, 0.25))}-${formatNumber(computePercentile(samples, 0.75))})`;

export const formatRatio = (ratio: number): string => `${formatNumber(ratio)}x`;

export const formatTarget = (target: string, isMet: boolean): string =>
  `${target}: ${isMet ? "met" : "MISSED"}`;

/** Prints a Markdown table. The first row is the header. */
export function printTable(title: string, rows: readonly (readonly string[])[]): void {
  const widths = rows[0]!.map((_, index) =>
    Math.max(3, ...rows.map((row) => row[index]?.length ?? 0)),
  );
  const formatRow = (row: readonly string[]): string =>
    `| ${widths.map((width, index) => (row[index] ?? "").padEnd(width)).join(" | ")} |`;
  const [header, ...body] = rows.map(formatRow);
  const separator = formatRow(widths.map((width) => "-".repeat(width)));
  console.log([`\n## ${title}\n`, header, separator, ...body].join("\n"));
}
