// The `phux doctor` checks of local files.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { checkConfig, listConfigWarnings } from "@phux/config/ConfigCheck";
import { type Config, readConfig } from "@phux/config/Config";
import { describeProblem, type Problem } from "@phux/config/Problem";
import { readRulesFolder, Rulebook } from "@phux/detector";
import { loadNativeModules } from "@phux/runtime/NativeModules";
import { getAgentRulesDirectory, getConfigPath, getStateDirectory } from "@phux/runtime/Paths";
import { isExecutableFile, listProgramPaths } from "@phux/runtime/ProgramSearch";
import { getOwnBuild } from "../../connection/BuildRegistration.ts";
import { formatCount } from "../../output/Text.ts";
import { getShimStatus } from "../agent/claude/ShimInstaller.ts";
import { type CheckResult, createFailure, createPass, createWarning } from "./Finding.ts";
import { checkFreeSpace } from "./FreeSpace.ts";

const isPluginProblem = ({ file, key }: Problem): boolean =>
  file !== getConfigPath() || key.startsWith("plugins");

const readValidConfig = (): Config | undefined => readConfig(getConfigPath(), "").value;

function isWritableDirectory(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function checkConfigFile(): CheckResult[] {
  const problems = checkConfig().filter((problem) => !isPluginProblem(problem));
  const hint = "correct the file, then run `phux config reload`";
  if (problems.length > 0)
    return problems.map((problem) => createFailure(describeProblem(problem), hint));
  return [
    createPass(existsSync(getConfigPath()) ? getConfigPath() : "no file, so the defaults apply"),
    ...listConfigWarnings().map((warning) =>
      createWarning(
        describeProblem(warning),
        "remove it, unless the Rust phux also reads this file",
      ),
    ),
  ];
}

function checkPlugins(): CheckResult[] {
  const problems = checkConfig().filter(isPluginProblem);
  const hint = "correct the manifest, or remove the plugin with `phux plugin unlink`";
  if (problems.length > 0)
    return problems.map((problem) => createFailure(describeProblem(problem), hint));
  const linked = readValidConfig()?.plugins;
  return linked ? [createPass(`${formatCount(linked.length, "plugin")} linked`)] : [];
}

function checkShell(): CheckResult[] {
  const configured = readValidConfig()?.defaults.shell;
  const program = configured ?? (process.env.SHELL || "/bin/sh");
  if (listProgramPaths(program, process.env.PATH).some(isExecutableFile))
    return [createPass(program)];
  const setting = configured ? `\`defaults.shell\` in ${getConfigPath()}` : "SHELL";
  return [
    createFailure(`new panes cannot run ${program}`, `set ${setting} to a shell that is installed`),
  ];
}

function checkStateDirectory(): CheckResult[] {
  let existingAncestor = getStateDirectory();
  while (!existsSync(existingAncestor) && existingAncestor !== dirname(existingAncestor))
    existingAncestor = dirname(existingAncestor);
  if (isWritableDirectory(existingAncestor))
    return [checkFreeSpace(existingAncestor, "XDG_STATE_HOME") ?? createPass(getStateDirectory())];
  const hint = "make the path a writable directory, or set XDG_STATE_HOME";
  return [createFailure(`sessions and logs cannot be saved under ${existingAncestor}`, hint)];
}

function checkManifests(): CheckResult[] {
  const rulebook = new Rulebook(readRulesFolder(getAgentRulesDirectory()));
  if (rulebook.problems.length > 0) {
    const hint = "the manifest is ignored until you correct it and run `phux config reload`";
    return rulebook.problems.map((problem) =>
      createWarning(describeProblem({ ...problem, key: "" }), hint),
    );
  }
  return [createPass(rulebook.manifests.map(({ kind }) => kind).join(", "))];
}

function checkShim(): CheckResult[] {
  const { installed, shim: path, problem } = getShimStatus();
  if (problem) return [createWarning(`${path}: ${problem}`, "run `phux agent install-claude`")];
  return [createPass(installed ? path : "the Claude shim is not installed, and is optional")];
}

function checkNativeModules(): CheckResult[] {
  loadNativeModules(getOwnBuild().directory);
  return [createPass(`node-pty and better-sqlite3 load in Node ${process.versions.node}`)];
}

export const fileChecks = {
  modules: checkNativeModules,
  config: checkConfigFile,
  plugins: checkPlugins,
  manifests: checkManifests,
  shim: checkShim,
  shell: checkShell,
  state: checkStateDirectory,
};
