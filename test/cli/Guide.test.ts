import { expect, it } from "vitest";
import { readGuide, buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";

it.skipIf(!hasProgram("jq") || !hasProgram("python3"))(
  "runs the scripting guide's examples",
  async () => {
    await using sandbox = new Sandbox();
    const script = buildExampleScript(readGuide("scripting"));
    const { code, stdout, stderr } = await sandbox.runScript(script);
    expect({ code, stderr }).toMatchObject({ code: 0 });

    const expectedLines = [
      "/usr",
      '{"exit_code":0,"output":"1\\n2"}',
      "125",
      "a",
      "b",
      "137",
      "ready",
    ];
    const lines = stdout.trimEnd().split("\n");
    expect(lines.slice(1, 1 + expectedLines.length)).toEqual(expectedLines);
    expect(lines.slice(-4)).toEqual(["42", "3", "failed", "1"]);
  },
);
