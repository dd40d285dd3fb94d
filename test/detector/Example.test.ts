import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

it("runs the example that embeds the built package alone", () => {
  const example = fileURLToPath(new URL("../../examples/embed-detector.mjs", import.meta.url));
  expect(execFileSync(process.execPath, [example], { env: {} }).toString().split("\n")).toEqual([
    "Claude is unknown: the agent is starting",
    "Claude is idle: the screen matches the rule composer",
    "Claude is working: the screen matches the rule footer-interrupt",
    "Claude is blocked: the screen matches the rule dialog",
    "  Do you want to proceed? Yes: press Enter",
    "  Do you want to proceed? No: press Down Enter",
    "Claude is working: the screen matches the rule footer-interrupt",
    "turn 1 finished",
    "Claude is idle: the screen matches the rule composer",
    "",
  ]);
});
