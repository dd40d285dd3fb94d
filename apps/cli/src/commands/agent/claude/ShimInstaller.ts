import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, resolve } from "node:path";
import { PhuxError } from "@phux/protocol/PhuxError";
import { isExecutableFile, listProgramPaths } from "@phux/runtime/ProgramSearch";
import * as Schema from "effect/Schema";
import writeFileAtomic from "write-file-atomic";
import type { Document } from "../../Documents.ts";
import {
  getRcFilePath,
  hasBlock,
  prepareBlockWrite,
  removeBlock,
  type Shell,
  shells,
} from "./RcBlock.ts";
import {
  getShimPaths,
  readShimSchema,
  renderHookSettings,
  renderShimScript,
  shimSchema,
} from "./ShimFiles.ts";

const InstallManifest = Schema.Struct({
  version: Schema.Literal(1),
  phux: Schema.String,
  rc_files: Schema.Array(Schema.String),
});
type InstallManifest = typeof InstallManifest.Type;

const decodeManifest = Schema.decodeUnknownSync(Schema.fromJsonString(InstallManifest));

/** Resolved relative to the bundled chunk in dist/cli. */
const launcherPath = resolve(import.meta.dirname, "../../bin/phux");
const maxShimBytes = 64 * 1024;

function readManifest(): Partial<InstallManifest> {
  try {
    return decodeManifest(readFileSync(getShimPaths().manifest, "utf8"));
  } catch {
    return {};
  }
}

const isRealProgram = (file: string): boolean =>
  isExecutableFile(file) &&
  (statSync(file).size > maxShimBytes || readShimSchema(file) === undefined);

/** Does not resolve symbolic links, because Claude updates itself by repointing one. */
function findRealClaude(requestedPath: string | undefined): string {
  const onPath = listProgramPaths("claude", process.env.PATH);
  const real = (requestedPath ? [requestedPath] : onPath).find(isRealProgram);
  if (real) return resolve(real);
  const message = requestedPath
    ? `${requestedPath} is not a program, or is the shim`
    : "claude is not on PATH";
  throw new PhuxError("invalid_argument", message, {
    remedy: "pass the path of the claude executable with --real",
  });
}

export function installShim(options: {
  shell: Shell | undefined;
  real: string | undefined;
}): Document<"agent.install-claude"> {
  const shell = options.shell ?? shells.find((name) => name === basename(process.env.SHELL ?? ""));
  if (!shell) {
    throw new PhuxError(
      "invalid_argument",
      `$SHELL is not bash, zsh or fish: '${process.env.SHELL ?? ""}'`,
      {
        remedy: "pass --shell bash, zsh or fish",
      },
    );
  }
  const { directory, shim, hooks, manifest } = getShimPaths();
  const [real, rc, previousSchema] = [
    findRealClaude(options.real),
    getRcFilePath(shell),
    readShimSchema(shim),
  ];
  const writeBlock = prepareBlockWrite(shell, directory);
  const rc_files = [...new Set([...(readManifest().rc_files ?? []), rc])];

  mkdirSync(directory, { recursive: true });
  const installed: InstallManifest = { version: 1, phux: launcherPath, rc_files };
  writeFileAtomic.sync(manifest, `${JSON.stringify(installed)}\n`);
  writeFileAtomic.sync(hooks, renderHookSettings(launcherPath));
  writeFileAtomic.sync(shim, renderShimScript(launcherPath, real), { mode: 0o755 });
  writeBlock();
  const replacementStatus = previousSchema === shimSchema ? "reinstalled" : "upgraded";
  return {
    schema_version: 1,
    status: previousSchema === undefined ? "installed" : replacementStatus,
    shim,
    real,
    rc,
    schema: shimSchema,
    previous_schema: previousSchema ?? null,
  };
}

export function uninstallShim(): Document<"agent.uninstall-claude"> {
  const { directory, shim, hooks, manifest } = getShimPaths();
  const rcFiles = new Set([...(readManifest().rc_files ?? []), ...shells.map(getRcFilePath)]);
  const restored = [...rcFiles].filter(removeBlock);
  const removed = [shim, hooks, manifest].filter((file) => existsSync(file));
  for (const file of removed) rmSync(file);
  if (existsSync(directory) && readdirSync(directory).length === 0) rmdirSync(directory);
  return { schema_version: 1, removed, restored };
}

/** `problem` is null for a valid installation. Reinstalling the shim fixes every problem. */
export function getShimStatus(): { installed: boolean; shim: string; problem: string | null } {
  const { shim, hooks } = getShimPaths();
  if (!existsSync(shim)) return { installed: false, shim, problem: null };
  const { phux, rc_files = [] } = readManifest();
  const schema = readShimSchema(shim);
  const problems = [
    schema !== shimSchema &&
      `it has schema ${schema ?? "none"}, and this phux writes ${shimSchema}`,
    !existsSync(hooks) && "its hook settings are missing",
    !(phux && existsSync(phux)) && "the phux launcher that it calls no longer exists",
    !rc_files.some(hasBlock) && "no rc file puts it on PATH",
  ];
  return { installed: true, shim, problem: problems.find((problem) => problem !== false) ?? null };
}
