import { readFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const preloadPath = sandbox.writeFile(
  "list-modules.cjs",
  'process.on("exit", () => require("fs").writeFileSync("modules", Object.keys(require.cache).join("\\n")));',
);

/** Runs the command `line`, and returns whether any module that it loaded contains Effect. */
async function isEffectLoadedBy(line: string): Promise<boolean> {
  await sandbox.runOk(...line.split(" "), { env: { NODE_OPTIONS: `--require=${preloadPath}` } });
  const paths = sandbox.readFile("modules").split("\n");
  return paths.some((path) => readFileSync(path, "utf8").includes("~effect/"));
}

beforeAll(() => sandbox.createPane());

it.each([
  "ls",
  "pane ls",
  "run @1 true",
  "send-keys @1 Enter",
  "snapshot @1",
  "wait @1 --free",
  "spawn -- true",
  "exec true",
  "tag ls @1",
  "agent list",
  "status",
  "--help",
])("loads no Effect for %s", async (line) => {
  expect(await isEffectLoadedBy(line)).toBe(false);
});

it("loads Effect for a verb that decodes config.toml", async () => {
  expect(await isEffectLoadedBy("config show")).toBe(true);
});
