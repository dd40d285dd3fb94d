import { expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const parsePaneId = (pane: string) => Number(pane.slice(1));
const spawnCat = (...words: string[]) => sandbox.runOk(...words, "--", "cat");

const getLayoutShape = (node) =>
  node.kind === "pane"
    ? node.pane.terminal
    : [node.orientation, node.ratio, getLayoutShape(node.first), getLayoutShape(node.second)];

/** Returns the layout of each window in the session of `pane`. */
const getLayout = async (pane: string) =>
  (await sandbox.runJson("tree", pane)).sessions[0].windows.map(({ root }) => getLayoutShape(root));

it("creates panes with spawn and split, and prints the tree", async () => {
  const a = await sandbox.createPane("cat");
  const b = await spawnCat("spawn", "--target", a, "--split", "vertical", "--ratio", "0.7");
  const c = await spawnCat("spawn", "--target", b);
  const d = await spawnCat("window", "new", a, "--name", "two");
  const e = await spawnCat("split", d, "--right");
  const f = await spawnCat("split", e, "--down", "--ratio=0.2");
  expect(await getLayout(a)).toEqual([
    ["side_by_side", 0.7, a, ["stacked", 0.5, b, c]],
    ["side_by_side", 0.5, d, ["stacked", 0.2, e, f]],
  ]);
  await sandbox.runOk("kill", c);
  await sandbox.runOk("kill", e);
  await sandbox.runOk("kill", f);
  expect((await sandbox.runOk("tree", a)).replace(/ +\d+x\d+ .*/g, "").split("\n")).toEqual([
    "session1",
    "├─ window 0",
    "│  └─ side by side 70:30",
    `│     ├─ ${a}  cat`,
    `│     └─ ${b}  cat`,
    "└─ window 1  two",
    `   └─ ${d}  cat`,
  ]);
});

it("splits in the target's current directory", async () => {
  const pane = await sandbox.createPane();
  await sandbox.runOk("run", pane, "cd /usr/bin");
  expect(await sandbox.runOk("run", await sandbox.runOk("split", pane, "--down"), "pwd")).toBe(
    "/usr/bin",
  );
});

it("inserts, swaps and moves panes within a session", async () => {
  const a = await sandbox.createPane("cat");
  const [b, c] = [await spawnCat("spawn", "-s", a), await spawnCat("spawn", "-s", a)];
  expect(await sandbox.runJson("insert-pane", a, b, "--split=v")).toEqual({
    schema_version: 1,
    operation: "insert-pane",
    session_id: expect.any(Number),
    target_terminal_id: parsePaneId(a),
    new_terminal_id: parsePaneId(b),
    direction: "vertical",
    ratio: 0.5,
  });
  expect(await sandbox.runJson("swap-pane", a, c)).toMatchObject({
    operation: "swap-pane",
    first_terminal_id: parsePaneId(a),
    second_terminal_id: parsePaneId(c),
  });
  expect(await getLayout(a)).toEqual([["side_by_side", 0.5, c, b], a]);
  expect(await sandbox.runOk("move-pane", b, a, "--ratio=0.3")).toBe(`moved ${b} below ${a}`);
  expect(await getLayout(a)).toEqual([c, ["stacked", 0.3, a, b]]);
});

it("moves a pane to another session with its process and id", async () => {
  const [moving, anchor] = [await sandbox.createPane(), await sandbox.createPane("cat")];
  const pid = await sandbox.runOk("run", moving, "echo $$");
  const moved = await sandbox.runJson("move-pane", moving, anchor);
  expect(moved).toMatchObject({ cross_session: true, source_terminal_id: parsePaneId(moving) });
  expect(moved.source_session_id).not.toBe(moved.session_id);
  expect(await getLayout(anchor)).toEqual([["stacked", 0.5, anchor, moving]]);
  expect(await sandbox.runOk("run", moving, "echo $$")).toBe(pid);
});

it("rejects an invalid layout change with exit 2, and keeps the layout", async () => {
  const [a, otherSessionPane] = [await sandbox.createPane("cat"), await sandbox.createPane("cat")];
  const b = await spawnCat("split", a, "--down");
  const unsplitPane = await spawnCat("spawn", "-s", a);
  const { session } = await sandbox.runJson("window", "ls", a);
  const before = await getLayout(a);
  for (const [code, ...words] of [
    ["same_pane", "swap-pane", a, a],
    ["same_pane", "move-pane", a, a],
    ["cross_session", "swap-pane", a, otherSessionPane],
    ["cross_session", "insert-pane", a, otherSessionPane],
    ["pane_already_in_layout", "insert-pane", unsplitPane, b],
    ["selector_miss", "move-pane", a, "@999"],
    ["selector_not_single", "move-pane", session, otherSessionPane],
    ["selector_not_single", "spawn", "--target", session],
  ]) {
    expect({ words, ...(await sandbox.runFailing(...words)) }).toMatchObject({
      words,
      code,
      exit_code: 2,
    });
  }
  expect(await getLayout(a)).toEqual(before);
});

it("creates, renames, moves, lists and closes windows", async () => {
  await sandbox.runJson("new", "-s", "tabs", "--empty");
  expect(await sandbox.runOk("window", "ls", "tabs")).toBe("no windows in tabs");
  const [a, b] = [await spawnCat("window", "new", "tabs"), await spawnCat("window", "new", "tabs")];
  await sandbox.runOk("window", "rename", "tabs:1", "logs");
  expect(await sandbox.runJson("window", "move", "tabs:logs", 0)).toMatchObject({
    session: "tabs",
    window: { index: 0, name: "logs", panes: [b] },
  });
  expect(await sandbox.runOk("window", "list", "tabs")).toBe(
    `WINDOW  NAME  PANES\ntabs:0  logs  ${b}\ntabs:1  -     ${a}`,
  );
  expect((await sandbox.runJson("window", "close", "tabs:logs")).closed).toEqual([b]);
  expect(await getLayout(a)).toEqual([a]);
});

it("lists panes", async () => {
  const pane = await sandbox.createPane("sh", "-c", "printf '\\033]2;my title\\aready'; exec cat");
  await sandbox.runOk("wait", pane, "--until=ready");
  await sandbox.runOk("tag", "add", pane, "x", "y");
  const { panes } = await sandbox.runJson("pane", "ls", pane);
  expect(panes).toMatchObject([
    { terminal: pane, window: 0, index: 0, cwd: sandbox.home, title: "my title" },
  ]);
  expect(
    (await sandbox.runOk("pane", "ls", pane)).split("\n").map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ["PANE", "PLACE", "STATE", "SIZE", "PROGRAM", "DIRECTORY", "TAGS", "TITLE"],
    [pane, `${panes[0].session}:0.0`, "running", "80x24", "cat", sandbox.home, "x,y", "my title"],
  ]);
});
