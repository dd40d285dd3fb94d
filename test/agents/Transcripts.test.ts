import { open } from "node:fs/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { findExchanges } from "../../packages/agents/src/transcripts/TranscriptFiles.ts";
import { Sandbox } from "../support/Sandbox.ts";

const fromMs = Date.now() - 60_000;
const query = { prompt: "count them", fromMs, toMs: Infinity };
const formatLine = (atMs: number, role: string, content: string) =>
  `${JSON.stringify({ timestamp: new Date(atMs), message: { role, content, stop_reason: "end_turn" } })}\n`;
const earlierTurns = formatLine(fromMs - 1, "assistant", "old ".repeat(250)).repeat(2000);
const formatTurn = (reply: string) =>
  formatLine(fromMs, "user", query.prompt) + formatLine(fromMs + 1, "assistant", reply);

it("reads only the tails of long transcripts for a short turn", async () => {
  await using box = new Sandbox();
  await using file = await open(box.writeFile("ours.jsonl", earlierTurns + formatTurn("three")));
  for (const name of ["a", "b", "c"]) box.writeFile(`${name}.jsonl`, earlierTurns);
  const read = vi.spyOn(Object.getPrototypeOf(file), "read");
  onTestFinished(() => read.mockRestore());

  const exchanges = await findExchanges({ kind: "claude", folder: box.home }, query);
  expect(exchanges).toEqual([{ text: "three", complete: true }]);
  const bytes = read.mock.settledResults.reduce((sum, { value }) => sum + value.bytesRead, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(earlierTurns.length / 4);
});

it.each([
  ["follows others", earlierTurns],
  ["begins the file", ""],
])("returns the complete reply of a long turn that %s", async (_, before) => {
  await using box = new Sandbox();
  const reply = "é".repeat(600_000);
  box.writeFile("ours.jsonl", before + formatTurn(reply));
  const exchanges = await findExchanges({ kind: "claude", folder: box.home }, query);
  expect(exchanges).toEqual([{ text: reply, complete: true }]);
});
