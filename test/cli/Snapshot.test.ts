import { beforeAll, expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const createRange = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => String(first + index));

async function createSessionWithOutput(name: string, size: string, script: string) {
  await sandbox.runJson(
    "new",
    "-s",
    name,
    "--size",
    size,
    "--",
    "sh",
    "-c",
    `${script}; printf end; cat`,
  );
  await sandbox.runOk("wait", name, "--until", "end", "--timeout=20");
}

beforeAll(async () => {
  await createSessionWithOutput("long", "20x5", "seq 200");
  const title = "\\033]2;a title\\007";
  await createSessionWithOutput(
    "styled",
    "30x5",
    `printf '${title}\\033[1;31mred\\033[m 中😀\\n%035d\\n' 0`,
  );
});

it("prints the screen as a JSON document", async () => {
  expect(await sandbox.runJson("snapshot", "styled")).toEqual({
    schema_version: 3,
    pane: 2,
    cols: 30,
    rows: 5,
    cursor: { x: 3, y: 3, visible: true },
    lines: ["red 中😀", "0".repeat(30), "00000", "end", ""],
    scrollback: [],
    soft_wrap: { lines: [1], scrollback: [] },
    truncated: false,
    title: "a title",
    position: expect.any(Number),
  });
});

it("draws a box that stays aligned around wide characters", async () => {
  expect((await sandbox.runOk("snapshot", "styled")).split("\n")).toEqual([
    "┌─ @2  30x5  a title ──────────┐",
    "│red 中😀                      │",
    "│000000000000000000000000000000│",
    "│00000                         │",
    "│end                           │",
    "│                              │",
    "└─ cursor 3,3 ─────────────────┘",
  ]);
});

it.each([
  ["--scrollback", createRange(1, 196), false],
  ["--scrollback=3", createRange(194, 196), true],
  ["--tail", createRange(122, 196), true],
  ["--tail=7", createRange(195, 196), true],
  ["--tail=2", [], true],
  ["--tail=0", createRange(1, 196), false],
])("reads history with %s", async (flag, scrollback, truncated) => {
  const screen = await sandbox.runJson("snapshot", flag, "long");
  expect(screen).toMatchObject({ scrollback, truncated, lines: [...createRange(197, 200), "end"] });
  expect(screen.truncated_reason).toBe(truncated ? "row_window" : undefined);
});

it("joins wrapped rows with --unwrap", async () => {
  expect(await sandbox.runJson("snapshot", "styled", "--unwrap")).toMatchObject({
    lines: ["red 中😀", "0".repeat(35), "end", ""],
    soft_wrap: { lines: [], scrollback: [] },
  });
});

it("lists styled cells with --cells", async () => {
  const { cells } = await sandbox.runJson("snapshot", "styled", "--cells");
  const style = { bold: true, italic: false, fg: { kind: "palette", index: 1 } };
  expect(cells).toMatchObject([0, 1, 2].map((col) => ({ col, row: 0, style })));
});

it("prints plain text with --plain, and styles with --ansi", async () => {
  expect(await sandbox.runOk("snapshot", "styled", "--plain", "--unwrap")).toBe(
    `red 中😀\n${"0".repeat(35)}\nend`,
  );
  expect(await sandbox.runOk("snapshot", "long", "--plain", "--scrollback")).toBe(
    [...createRange(1, 200), "end"].join("\n"),
  );
  expect(await sandbox.runOk("snapshot", "styled", "--ansi")).toMatch(
    /^\x1b\[[\d;]*31[\d;]*mred\x1b\[0?m 中😀/,
  );
  expect(await sandbox.runJson("snapshot", "long", "--plain")).toMatchObject({
    schema_version: 1,
    pane: 1,
    text: expect.stringMatching(/^197\n/),
  });
});

it("defaults to the calling pane, or else the newest pane", async () => {
  const [own, newest] = [await sandbox.createPane(), await sandbox.createPane("cat")];
  expect(`@${(await sandbox.runJson("snapshot")).pane}`).toBe(newest);
  expect(`@${JSON.parse(await sandbox.runOk("run", own, "phux snapshot --json")).pane}`).toBe(own);
});

it("reports output that cannot be written", async () => {
  const { code, stderr } = await sandbox.runScript("phux snapshot long 1</dev/null");
  expect(code).toBe(1);
  expect(stderr).toContain("cannot write the output");
});
