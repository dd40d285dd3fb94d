import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, expect, it } from "vitest";
import { copyBuild } from "../support/builds.ts";
import { readServerLog } from "../support/faults.ts";
import { installStandIns } from "../agents/StandIns.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { populateServer, readState } from "./Scenario.ts";

const box = installStandIns(createSharedSandbox());
box.writeFile(".bash_profile", `PATH=${box.env.PATH}`);
const dist = copyBuild(join(import.meta.dirname, "../.."), box.root);
const serverPath = join(dist, "server.cjs");
const serverSource = readFileSync(serverPath, "utf8");
let phux;

/** Installs a build whose source has `pattern` replaced. */
function installModifiedBuild(pattern: RegExp, replacement: string): void {
  expect(pattern.test(serverSource), `the bundle contains ${pattern}`).toBe(true);
  writeFileSync(serverPath, serverSource.replace(pattern, replacement));
}

/** Returns the error, after checking that the same server still runs. */
async function runRefusedRestart() {
  const pids = await box.getPids();
  const error = await box.runFailing("server", "restart");
  expect(await box.getPids()).toEqual(pids);
  return error;
}

beforeAll(async () => {
  await box.spawn(process.execPath, join(dist, "phux.cjs"), "server", "start").finished;
  phux = await box.connect();
  await populateServer(phux);
});

afterEach(() => writeFileSync(serverPath, serverSource));

it.for([
  ["cannot migrate a checkpoint part", /(name: "baselines",\s+version:) 1/, "$1 2", "/baselines'"],
  ["cannot restore a grid", /\b(state\[0\] !==) 1\b/, "$1 99", "/grid'"],
  [
    "has no migration for an entry",
    /(key: "recent-focus",\s+version:) 1/,
    "$1 2",
    "'recent-focus'",
  ],
  ["does not know a key", /key: "turn\/\*"/, 'key: "renamed/*"', "'turn/2-1' (and 1 more)"],
  ["renamed a field", /\bhistory: (?=\S*Struct\(\{\s+rows)/, "renamed: ", "'pane/1/label'"],
  ["renamed a checkpoint field", /afterNote(: \S*Natural)/, "renamed$1", "/checkpoint/state'"],
  [
    "does not check host state",
    /\.includes\("--state"\)/,
    '.includes("--unknown")',
    "older release",
  ],
] as const)("refuses a restart into a build that %s", async ([, pattern, replacement, text]) => {
  installModifiedBuild(pattern, replacement);
  expect(await runRefusedRestart()).toMatchObject({
    code: "state_unreadable",
    message: expect.stringContaining(text),
  });
});

it("refuses a restart into a build that cannot open the store", async () => {
  installModifiedBuild(/"001-organization"/, '"000-other"');
  expect(await runRefusedRestart()).toMatchObject({
    code: "store_failure",
    message: expect.stringContaining((await phux.status()).store),
  });
});

it("answers a `--check` that sends no state, as phux 0.1.0 runs it", async () => {
  const { stdout } = await box.spawn(process.execPath, serverPath, "--check").finished;
  expect(JSON.parse(stdout)).toEqual({ hostProtocolVersion: 1 });
});

it("restarts into a build that migrates an entry, and loses no state", async () => {
  const state = await readState(phux);
  const { pid } = await box.getPids();
  installModifiedBuild(
    /(key: "recent-focus",\s+version:) 1/,
    "$1 2, migrations: { 1: (ids) => [...ids, 1] }",
  );
  await box.runOk("server", "restart");
  expect((await box.getPids()).pid).not.toBe(pid);
  const recentFocus = { ...state.recentFocus, recent: ["@2", "@1"] };
  expect(await readState(phux)).toEqual({ ...state, recentFocus });
  expect(readServerLog(box)).not.toContain("discarded");
});
