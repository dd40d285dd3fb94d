import { InvalidManifestError, type KeyPath } from "./ManifestFormat.ts";

const maxRegionRows = 512;
const defaultCounts = { "bottom-lines": 6, "top-non-empty-lines": 1, "above-composer": 3 };
const uncountedRegions = [
  "title",
  "osc-progress",
  "after-last-rule",
  "prompt-box",
  "viewport",
  "dialog",
  "composer",
  "below-composer",
] as const;

export interface Region {
  /** The region as written in the manifest, such as `bottom-lines(8)`. */
  readonly text: string;
  readonly name: (typeof uncountedRegions)[number] | keyof typeof defaultCounts;
  readonly count: number;
}

export function parseRegion(text: string, path: KeyPath = []): Region {
  const uncountedName = uncountedRegions.find((name) => name === text);
  if (uncountedName) return { text, name: uncountedName, count: 0 };
  const [, base = "", digits] = /^([a-z-]+)(?:\((\d+)\))?$/.exec(text) ?? [];
  if (!Object.hasOwn(defaultCounts, base))
    throw new InvalidManifestError(path, `unknown region '${text}'`);
  const name = base as keyof typeof defaultCounts;
  const count = digits === undefined ? defaultCounts[name] : Number(digits);
  if (count === 0) throw new InvalidManifestError(path, "a region needs at least one row");
  return { text, name, count: Math.min(count, maxRegionRows) };
}

export const standardRegions: readonly Region[] = [
  ...uncountedRegions,
  ...Object.keys(defaultCounts),
].map((text) => parseRegion(text));
