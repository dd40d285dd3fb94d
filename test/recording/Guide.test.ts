import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { extractExamples, readGuide, buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";

const guide = readGuide("recording");

it.skipIf(!hasProgram("jq"))("runs the recording guide's examples", async () => {
  await using box = new Sandbox();
  const { code, stdout, stderr } = await box.runScript(buildExampleScript(guide));
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout).toContain('["cast",60,10]\n42\n');
  expect([box.readFile("demo.png").slice(1, 4), box.readFile("demo.gif").slice(0, 3)]).toEqual([
    "PNG",
    "GIF",
  ]);

  symlinkSync(join(import.meta.dirname, "../node_modules"), join(box.home, "node_modules"));
  const program = box.spawn(
    process.execPath,
    "--conditions=phux-source",
    box.writeFile("guide.mjs", extractExamples(guide, "js").join("")),
  );
  expect(await program.finished).toMatchObject({ code: 0, stdout: "true\n" });
});
