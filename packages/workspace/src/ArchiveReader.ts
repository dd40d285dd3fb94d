// Decodes an archive from this project, from the Rust phux, or from a user's own script.
import { findTypoTarget } from "@phux/config/Suggestion";
import { type Archive, archiveKeys, decodeArchive } from "@phux/protocol/Archive";
import { PhuxError } from "@phux/protocol/PhuxError";

const maxIgnoredKeys = 100;

/** The key under which each level of an archive lists the next level. */
const childKeys = ["sessions", "windows", "panes"] as const;

/** The Rust phux writes 0 for an unknown size, and "" for a window without a name. */
const isUnset = (level: number, key: string, value: unknown): boolean =>
  (level === 2 && key === "name" && value === "") ||
  (level === 3 && (key === "cols" || key === "rows") && value === 0);

/**
 * Decodes `value`, and lists its unknown keys in `ignored`. An unknown key that resembles a known
 * key which the same object lacks is a typo, and throws `invalid_archive`.
 */
export function readArchiveValue(
  value: unknown,
  source: string,
): { archive: Archive; ignored: string[] } {
  const ignored = new Set<string>();

  function copyKnownKeys(node: unknown, level: number, path: string): unknown {
    if (typeof node !== "object" || node === null || Array.isArray(node)) return node;
    const knownKeys = archiveKeys[level]!;
    const absentKeys = knownKeys.filter((key) => !Object.hasOwn(node, key));
    const copy: Record<string, unknown> = {};
    for (const [key, child] of Object.entries(node)) {
      if (key === childKeys[level] && Array.isArray(child)) {
        copy[key] = child.map((item, index) =>
          copyKnownKeys(item, level + 1, `${path}${key}.${index}.`),
        );
      } else if (!knownKeys.includes(key)) {
        const intended = findTypoTarget(key, absentKeys);
        if (intended) {
          const message = `${source}: ${path}${key}: unknown key; did you mean '${intended}'?`;
          throw new PhuxError("invalid_archive", message);
        }
        if (ignored.size < maxIgnoredKeys)
          ignored.add([...childKeys.slice(0, level), key.slice(0, 80)].join("[]."));
      } else if (!isUnset(level, key, child)) copy[key] = child;
    }
    return copy;
  }

  const archive = decodeArchive(copyKnownKeys(value, 0, ""), source);
  return { archive, ignored: [...ignored] };
}
