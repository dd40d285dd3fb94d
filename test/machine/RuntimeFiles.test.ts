import { rmSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readServerLog } from "../support/faults.ts";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const runtimeDirectory = `${box.socket}.d`;
box.writeFile(".bashrc", "FROM_RC=loaded");
box.writeFile(".zshrc", "FROM_RC=loaded");

async function readRcVariable(name: string, shell: string): Promise<string> {
  const phux = await box.connect();
  await phux.new({ name, command: [shell] });
  const { output } = await phux.call("run", { target: name, command: "echo rc-$FROM_RC" });
  return output;
}

it.for(["bash", "zsh"].filter(hasProgram))(
  "%s reads its rc file after the runtime directory is deleted",
  async (shell) => {
    expect(await readRcVariable(`${shell}-before`, shell)).toContain("rc-loaded");
    rmSync(runtimeDirectory, { recursive: true });
    expect(await readRcVariable(`${shell}-after`, shell)).toContain("rc-loaded");
  },
);

it("pipes standard input after the runtime directory is deleted", async () => {
  await box.connect();
  rmSync(runtimeDirectory, { recursive: true, force: true });
  expect(await box.runScript("echo piped | phux exec -- cat")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("piped"),
  });
});

it("starts a shell without integration if its scripts cannot be written", async () => {
  await box.connect();
  rmSync(runtimeDirectory, { recursive: true, force: true });
  writeFileSync(runtimeDirectory, "");
  await box.runOk("server", "restart");
  expect(await readRcVariable("unwritable", "bash")).toContain("rc-loaded");
  expect(readServerLog(box)).toContain("without shell integration");
});
