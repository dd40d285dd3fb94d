import { expect, it } from "vitest";
import { extractExamples, readGuide } from "../support/Guide.ts";
import { Sandbox } from "../support/Sandbox.ts";

it("runs the SDK guide's examples, which print what their comments say", async () => {
  await using box = new Sandbox();
  const guide = readGuide("sdk");
  const examples = extractExamples(guide, "js");
  expect(examples.length).toBeGreaterThan(5);
  for (const source of examples) {
    const flags = ["--conditions=phux-source", "--input-type=module"];
    const options = { stdin: source, cwd: import.meta.dirname };
    const stdout = Array.from(source.matchAll(/ \/\/ (.*\n)/g), ([, line]) => line).join("");
    const result = await box.spawn(process.execPath, ...flags, options).finished;
    expect(result).toMatchObject({ code: 0, stdout, stderr: "" });
  }
});
