import { writeFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { createLiteralPattern, createRegexPattern } from "../../src/pane/LinePattern.ts";
import { TextSearch } from "../../src/pane/TextSearch.ts";
import { getRunOptions } from "../grid/OutputArbitraries.ts";
import { sendLine, startHost, waitForText } from "./InProcessHost.ts";

const sequences = {
  clear: "\x1b[H\x1b[2J",
  clearHistory: "\x1b[3J",
  eraseBelow: "\x1b[3A\x1b[J",
  reset: "\x1bc",
  enterAlternate: "\x1b[?1049h",
  leaveAlternate: "\x1b[?1049l",
};
const step = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(1, 1, 3, 20, 70) },
  { weight: 4, arbitrary: fc.constantFrom(...Object.keys(sequences)) },
  { weight: 3, arbitrary: fc.constantFrom("position", "position", "submit", "kill") },
);

function startSearch(pane, position, token) {
  const since = pane.baselines.getBaseline(position);
  const { top: from, screenNumber: firstScreenNumber = 0 } = since.main;
  const scope = { from, since, firstScreenNumber, input: "skip" };
  return new TextSearch(pane, createLiteralPattern(token), scope);
}

it("matches exactly the text printed since a position, or reports that text was lost", async () => {
  const { connectServer } = startHost();
  const startServer = async () => {
    const newServer = await connectServer();
    newServer.panes.recoverPanes();
    return newServer;
  };
  let server = await startServer();
  let paneId = 0;
  const outcomeCounts = { matched: 0, lost: 0, old: 0 };

  const checkSteps = async (steps, historyRows) => {
    const history = { rows: historyRows, bytes: 10_000_000 };
    const script = "stty raw -echo; echo; printf 'started\\r\\n'; exec cat >/dev/null";
    let pane = await server.spawnScript(++paneId, script, { history });
    await waitForText(pane, "started");
    await pane.waitUntil(() => pane.grid.cursor.line === 2, {});
    let [pendingOutput, writtenBytes, tokenCount, isAlternate] = ["", pane.position, 0, false];
    let canEvict = historyRows < 1000;
    const positions = [];
    let liveSearches = [];
    const flushOutput = async () => {
      writeFileSync(pane.tty, pendingOutput);
      writtenBytes += pendingOutput.length;
      pendingOutput = "";
      await pane.waitUntil(() => pane.position === writtenBytes, {});
    };

    for (const action of ["position", ...steps]) {
      if (typeof action === "number") {
        for (let count = 0; count < action; count++) pendingOutput += `<${tokenCount++}>\r\n`;
      } else if (action in sequences) {
        // Leaving twice restores the cursor twice, which overwrites text in place.
        if (action === (isAlternate ? "enterAlternate" : "leaveAlternate")) continue;
        if (/Alternate|reset/.test(action)) isAlternate = action === "enterAlternate";
        canEvict ||= action === "clearHistory" || action === "reset";
        pendingOutput += sequences[action];
      } else {
        await flushOutput();
        if (action === "kill") {
          server = await startServer();
          pane = server.panes.get(paneId);
          await flushOutput();
          liveSearches = [];
          continue;
        }
        const position =
          action === "submit" ? (await sendLine(pane, "")).position : pane.capturePosition();
        positions.push({ position, firstToken: tokenCount });
        for (const token of [tokenCount - 1, tokenCount, tokenCount + 25]) {
          const search = startSearch(pane, position, `<${token}>`);
          const readScreen = () => search.readScreen();
          const onScroll = (batch) => search.readScrolled(batch);
          pane.addObserver(
            { onScroll, onBeforeErase: readScreen, onChange: readScreen },
            "requests",
          );
          liveSearches.push({ search, token, firstToken: tokenCount });
        }
      }
    }
    await flushOutput();

    for (const { search, token, firstToken } of liveSearches) {
      const isPrinted = token >= firstToken && token < tokenCount;
      expect(search.match, "a running wait").toBe(isPrinted ? `<${token}>` : undefined);
    }
    for (const { position, firstToken } of positions) {
      const tokens = [-20, -2, -1, 0, 1, 2, 30].map((offset) => firstToken + offset);
      for (const token of [...tokens, tokenCount - 1].filter((number) => number < tokenCount)) {
        const search = startSearch(pane, position, `<${token}>`);
        search.readScreen();
        const outcome = search.match ? "matched" : token < firstToken ? "old" : "lost";
        outcomeCounts[outcome]++;
        expect(outcome === "matched" && token < firstToken, `<${token}> is old`).toBe(false);
        expect(outcome !== "lost" || (search.isIncomplete && canEvict), `<${token}>`).toBe(true);
      }
    }
    process.kill(pane.pid);
    await pane.waitUntil(() => pane.hasExited, {});
    server.panes.releasePane(pane);
  };

  const steps = fc.array(step, { minLength: 4, maxLength: 16, size: "max" });
  await fc.assert(
    fc.asyncProperty(steps, fc.constantFrom(10, 5000), checkSteps),
    getRunOptions(80),
  );
  expect(Math.min(...Object.values(outcomeCounts))).toBeGreaterThan(20);
});

it.each([
  [String.raw`^\w+$`, "héllo_語", true],
  [String.raw`^[\w.]+$`, "naïve.txt", true],
  [String.raw`\W`, "héllo", false],
  [String.raw`^[^\W\d]+$`, "héllo", true],
  [String.raw`^[^\W\d]+$`, "h3", false],
  [String.raw`^>\s\S`, ">\u00a0x", true],
  [String.raw`\\w`, String.raw`\w`, true],
  [String.raw`\Q\w{9999}\E`, String.raw`\w{9999}`, true],
  [String.raw`[]\w]{2}`, "]é", true],
  [String.raw`^\x{1000}\w{1000}`, `\u1000${"é".repeat(1000)}`, true],
])("evaluates the pattern %s", (source, line, isMatch) => {
  expect(createRegexPattern(source).matchesLine(line)).toBe(isMatch);
});

it.each([
  ["repeat counts", String.raw`\pL{1000}`.repeat(400)],
  ["a repeated group", `(${"a".repeat(1000)}){1,1000}`],
  ["Unicode classes", String.raw`\w`.repeat(2000)],
  ["case-folded ranges", `(?i)[${"B-\u{1e000}".repeat(900)}]`],
])("refuses a pattern that is slow to compile: %s", (_name, source) => {
  expect(() => createRegexPattern(source)).toThrow(/over the limit of 4096/);
});
