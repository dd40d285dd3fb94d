import type { ManifestProblem } from "@phux/protocol/Detection";
import { parse } from "smol-toml";
import { builtinManifests } from "../builtin/index.ts";
import { DetectorError } from "../DetectorError.ts";
import { programNames } from "./CommandLine.ts";
import { manifestLimits } from "./ManifestFormat.ts";
import { type Manifest, type ManifestText, parseManifest } from "./Manifest.ts";

/** Compiling patterns is slow, so a built-in manifest is compiled on first use. */
interface ManifestEntry extends Pick<Manifest, "kind" | "binaries"> {
  readonly loadManifest: () => Manifest;
}

let builtins: readonly ManifestEntry[] | undefined;

function createBuiltinEntry(text: string): ManifestEntry {
  const { kind, binaries } = parse(text.split("\n[", 1)[0]!) as unknown as Manifest;
  let parsed: Manifest | ManifestProblem | undefined;
  const loadManifest = (): Manifest => {
    parsed ??= parseManifest({ file: "built-in", text });
    if ("message" in parsed) throw new Error(`built-in manifest: ${parsed.message}`);
    return parsed;
  };
  return { kind, binaries, loadManifest };
}

/**
 * The built-in manifests and the user's. A user manifest replaces the built-in one of the same
 * kind.
 *
 * @example
 * ```ts
 * const rulebook = new Rulebook([{ file: "robo.toml", text: 'kind = "robo"\nbinaries = ["robo"]' }]);
 * rulebook.identify(["node", "/opt/bin/robo.js"])?.kind; // "robo"
 * ```
 */
export class Rulebook {
  /** The user manifests that were discarded, each with its line and reason. */
  readonly problems: readonly ManifestProblem[];
  readonly #entries: readonly ManifestEntry[];

  /** Never throws: an invalid entry of `overrides` is listed in `problems`. */
  constructor(overrides: readonly (ManifestText | ManifestProblem)[] = []) {
    const userManifests: Manifest[] = [];
    const problems: ManifestProblem[] = [];
    for (const [index, override] of overrides.entries()) {
      const addProblem = (message: string) =>
        problems.push({ file: override.file, line: 1, message });
      if (index >= manifestLimits.userFiles) {
        addProblem(`only the first ${manifestLimits.userFiles} manifests are loaded`);
        continue;
      }
      const parsed = "text" in override ? parseManifest(override) : override;
      if ("message" in parsed) {
        problems.push(parsed);
        continue;
      }
      const duplicate = userManifests.find(({ kind }) => kind === parsed.kind);
      if (duplicate) addProblem(`${duplicate.file} already defines the kind '${parsed.kind}'`);
      else userManifests.push(parsed);
    }
    builtins ??= builtinManifests.map(createBuiltinEntry);
    const retainedBuiltins = builtins.filter(
      ({ kind }) => !userManifests.some((manifest) => manifest.kind === kind),
    );
    this.#entries = [
      ...userManifests.map((manifest) => ({ ...manifest, loadManifest: () => manifest })),
      ...retainedBuiltins,
    ];
    this.problems = problems;
  }

  /** Every manifest. Reading this compiles all the built-in ones. */
  get manifests(): readonly Manifest[] {
    return this.#entries.map(({ loadManifest }) => loadManifest());
  }

  /** Returns the manifest whose kind or binary is `name`, ignoring case. */
  find(name: string): Manifest | undefined {
    const lowercaseName = name.toLowerCase();
    return (
      this.#entries.find(({ kind }) => kind === lowercaseName)?.loadManifest() ??
      this.#findByBinary(lowercaseName)
    );
  }

  /** Like `find`, but throws `unknown_agent_kind`, with the known kinds, if there is no match. */
  get(name: string): Manifest {
    const manifest = this.find(name);
    if (manifest) return manifest;
    const knownKinds = this.#entries.map(({ kind }) => kind).toSorted();
    const problemSuffixes = this.problems.map(
      ({ file, line, message }) => `; ${file}:${line}: ${message}`,
    );
    const reason = `no manifest for '${name}' (there are ${knownKinds.join(", ")})${problemSuffixes.join("")}`;
    throw new DetectorError("unknown_agent_kind", reason);
  }

  /**
   * Returns the manifest of the agent that `argv` runs. Pass the foreground process group's leader.
   */
  identify(argv: readonly string[]): Manifest | undefined {
    for (const name of programNames(argv)) {
      const manifest = this.#findByBinary(name);
      if (manifest) return manifest;
    }
    return undefined;
  }

  #findByBinary(binary: string): Manifest | undefined {
    return this.#entries.find(({ binaries }) => binaries.includes(binary))?.loadManifest();
  }
}
