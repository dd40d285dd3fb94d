import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { guessRuntimeDirectory } from "../src/Paths.ts";

it("guesses the runtime directory only if it exists and no socket would be left behind", () => {
  const root = mkdtempSync(join(tmpdir(), "phux-test-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [usual, fallback] = [join(root, "run"), join(root, "fallback")];
  expect(guessRuntimeDirectory(usual, fallback)).toBeUndefined();

  mkdirSync(usual);
  mkdirSync(fallback);
  expect(guessRuntimeDirectory(usual, fallback)).toBe(usual);

  writeFileSync(join(fallback, "phux.sock"), "");
  expect(guessRuntimeDirectory(usual, fallback)).toBeUndefined();
});
