import { expect, it } from "vitest";
import { readGuide, buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";

it.skipIf(!hasProgram("jq") || !hasProgram("openssl"))(
  "runs the durability guide's examples",
  async () => {
    await using box = new Sandbox();
    await box.createPane("cat");
    const script = buildExampleScript(readGuide("durability"));
    const stdout = Array.from(script.matchAll(/ # (.*\n)/g), ([, line]) => line).join("");
    expect(stdout).not.toBe("");
    expect(await box.runScript(script)).toMatchObject({ code: 0, stdout, stderr: "" });
  },
);
