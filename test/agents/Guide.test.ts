import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { readGuide, buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { StandIns } from "./StandIns.ts";

const { sandbox } = new StandIns();

it.skipIf(!hasProgram("jq"))("runs the agent guide's shell examples", async () => {
  const script = buildExampleScript(readGuide("agents"));
  const { code, stdout, stderr } = await sandbox.runScript(script);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout).toContain("finished\nyou said Review the last commit");
  expect(stdout).toContain("you chose 1");
});

it("runs the fleet example on the built SDK", async () => {
  await sandbox.runOk("server", "start");
  const example = fileURLToPath(new URL("../../examples/fleet.mjs", import.meta.url));
  const fleet = sandbox.spawn(process.execPath, example, "claude", "hello", "ask 0", "fail", {
    stdin: "2\n",
  });
  const { code, stdout, stderr } = await fleet.finished;
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("worker-2 asks: rm notes.txt Do you want to proceed?");
  expect(stdout).toContain(
    "worker-1 finished: you said hello\nworker-2 finished: you chose 2\nworker-3 error",
  );
});
