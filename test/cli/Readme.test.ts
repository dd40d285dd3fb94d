import { expect, it } from "vitest";
import { extractExamples, readGuide, buildExampleScript } from "../support/Guide.ts";
import { Sandbox } from "../support/Sandbox.ts";

it("runs the README's script, and then its program", async () => {
  await using sandbox = new Sandbox();
  const readme = readGuide("../README");
  const script = await sandbox.runScript(buildExampleScript(readme));
  expect(script).toMatchObject({ code: 0 });
  expect(script.stdout).toMatch(/echo ready\nready\n/);

  const flags = ["--conditions=phux-source", "--input-type=module"];
  const options = { stdin: extractExamples(readme, "js")[0], cwd: import.meta.dirname };
  const program = await sandbox.spawn(process.execPath, ...flags, options).finished;
  expect(program).toMatchObject({ code: 0, stdout: "0 42\n" });
});
