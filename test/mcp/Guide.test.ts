import { expect, it } from "vitest";
import { readGuide, buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const guide = readGuide("mcp");

it("gives the results that the guide shows", async () => {
  await using box = new Sandbox();
  await using model = await McpClient.open(box);
  const calls = [...guide.matchAll(/^phux_(\w+) (\{.*)\n {2}(\{.*)$/gm)];
  expect(calls).toHaveLength(guide.match(/^phux_/gm)!.length);
  for (const [, name, args, result] of calls) {
    expect((await model.callTool(name!, JSON.parse(args!))).document).toMatchObject(
      JSON.parse(result!),
    );
  }
});

it.skipIf(!hasProgram("jq"))("runs the guide's commands", async () => {
  await using box = new Sandbox();
  const script = buildExampleScript(guide);
  const { code, stdout, stderr } = await box.runScript(`set -o pipefail\n${script}`);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const offered = "wait snapshot watch procs ls pane_ls status more operation_status";
  expect(stdout.match(/(?<=^phux_)\w+$/gm)).toEqual(offered.split(" "));
  expect(box.readFile(".claude/skills/phux/SKILL.md")).toContain("name: phux");
});
