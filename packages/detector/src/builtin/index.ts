// Manifests are TOML inside modules, so that the package needs no files beside its code.
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";
import { qwen } from "./qwen.ts";

/** Agents that are identified by name only. They have no recordings, and so no screen rules. */
const nameOnlyKinds = ["aider", "amp", "crush", "cursor-agent", "droid", "omp"];

export const builtinManifests: readonly string[] = [
  claude,
  codex,
  copilot,
  gemini,
  opencode,
  pi,
  qwen,
  ...nameOnlyKinds.map((name) => `kind = "${name}"\nbinaries = ["${name}"]`),
];
