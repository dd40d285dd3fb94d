import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const pollOptions = { timeout: 10_000 };
const waitForText = (pane: string, text: string) =>
  sandbox.runOk("wait", pane, "--until", text, "--timeout=20");

/** Starts a raw-mode pane that prints the escape sequences `modes`, then records its input. */
async function startInputRecorder(modes = "") {
  const pane = await sandbox.createPane(
    "sh",
    "-c",
    `stty raw -echo; printf '${modes}ready'; exec cat > "keys$PHUX_TERMINAL_ID"`,
  );
  await waitForText(pane, "ready");
  return { pane, received: () => sandbox.readFile(`keys${pane.slice(1)}`) };
}

describe("send-keys", () => {
  it("sends named keys, chords and text, and reports the byte count", async () => {
    const { pane, received: readInput } = await startInputRecorder();
    const keys = [
      "a",
      "b c",
      "tab",
      "Up",
      "C-c",
      "M-X",
      "PageUp",
      "F1",
      "Delete",
      "BSpace",
      "Esc",
      "é",
    ];
    const bytes = "ab c\t\x1b[A\x03\x1bX\x1b[5~\x1bOP\x1b[3~\x7f\x1bé";
    expect(await sandbox.runJson("send-keys", pane, ...keys)).toEqual({
      schema_version: 1,
      terminal: pane,
      bytes: Buffer.byteLength(bytes),
      position: "ready".length,
    });
    await expect.poll(readInput, pollOptions).toBe(bytes);
  });

  it("types key names as text with --literal, and prints nothing", async () => {
    const { pane, received: readInput } = await startInputRecorder();
    expect(await sandbox.runOk("send-keys", pane, "--literal", "--", "-n", "Enter")).toBe("");
    await expect.poll(readInput, pollOptions).toBe("-nEnter");
  });

  it("follows the pane's cursor and paste modes", async () => {
    const { pane, received: readInput } = await startInputRecorder("\\033[?1h\\033[?2004h");
    await sandbox.runOk("send-keys", pane, "Up", "go", " on", "Enter");
    await expect.poll(readInput, pollOptions).toBe("\x1bOA\x1b[200~go on\x1b[201~\r");
  });

  it("encodes Shift+Enter in the kitty protocol only while that mode is enabled", async () => {
    const pane = await sandbox.createPane(
      "sh",
      "-c",
      "stty raw -echo; printf '\\033[>1upushed'; head -c 7 > kitty; printf '\\033[<upopped'; head -c 1 >> kitty; echo done; cat",
    );
    await waitForText(pane, "pushed");
    await sandbox.runOk("send-keys", pane, "S-Enter");
    await waitForText(pane, "popped");
    await sandbox.runOk("send-keys", pane, "C-c");
    await waitForText(pane, "done");
    expect(sandbox.readFile("kitty")).toBe("\x1b[13;2u\x03");
  });

  it("reports an unknown pane", async () => {
    expect(await sandbox.runFailing("send-keys", "@9999", "x")).toMatchObject({
      code: "no_such_target",
      exit_code: 1,
    });
  });
});

describe("paste", () => {
  it("brackets the text in bracketed paste mode, and removes embedded ESC bytes", async () => {
    const { pane, received: readInput } = await startInputRecorder("\\033[?2004h");
    await sandbox.runOk("paste", pane, { stdin: "- one\n\x1b[201~二" });
    await expect.poll(readInput, pollOptions).toBe("\x1b[200~- one\n [201~二\x1b[201~");
  });

  it("refuses untrusted text that could run a command, writing nothing", async () => {
    const { pane, received: readInput } = await startInputRecorder();
    for (const text of ["a\nb", "a\rb", "a\x03"]) {
      expect(await sandbox.runFailing("paste", "--untrusted", pane, text)).toMatchObject({
        code: "unsafe_paste",
        exit_code: 2,
      });
    }
    expect(await sandbox.runJson("paste", "--untrusted", pane, "- safe")).toMatchObject({
      bytes: 6,
    });
    await expect.poll(readInput, pollOptions).toBe("- safe");
  });

  it("reports the bytes written when the program does not read", async () => {
    const pane = await sandbox.createPane("sh", "-c", "stty raw -echo; echo ready; sleep 99");
    await waitForText(pane, "ready");
    const error = await sandbox.runFailing("paste", "--timeout=0.5", pane, {
      stdin: "x".repeat(500_000),
    });
    expect(error.code).toBe("input_incomplete");
    expect(error.bytes_written).toBeLessThan(500_000);
  });
});

describe("real programs", () => {
  it.skipIf(!hasProgram("vim"))("edits and saves a file in vim", async () => {
    sandbox.writeFile("notes.txt", "first\nthird\n");
    const pane = await sandbox.createPane();
    await sandbox.runOk("send-keys", pane, "vim -u NONE -N notes.txt", "Enter");
    await waitForText(pane, "third");
    await sandbox.runOk("send-keys", pane, "o", "second 中", "Escape", "Down", "A!", "Escape");
    await waitForText(pane, "third!");
    await sandbox.runOk("send-keys", pane, ":wq", "Enter");
    await sandbox.runOk("wait", pane, "--free", "--timeout=20");
    expect(await sandbox.runOk("run", pane, "cat notes.txt")).toBe("first\nsecond 中\nthird!");
  });

  it.skipIf(!hasProgram("python3"))(
    "pastes an indented function into python and calls it",
    async () => {
      const pane = await sandbox.createPane("python3", "-q");
      await waitForText(pane, ">>>");
      const source =
        "def total(n):\n    t = 0\n    for i in range(n):\n        t += i\n    return t\n";
      await sandbox.runOk("paste", pane, { stdin: source });
      await sandbox.runOk("send-keys", pane, "Enter");
      await sandbox.runOk("send-keys", pane, "total(101)", "Enter");
      expect(await sandbox.runOk("wait", pane, "--regex", "^\\d+$", "--timeout=20")).toBe("5050");
    },
  );

  it.skipIf(!hasProgram("less"))("pages and searches in less", async () => {
    const pane = await sandbox.createPane();
    await sandbox.runOk("send-keys", pane, "seq -f 'row %g.' 500 | less", "Enter");
    await waitForText(pane, "row 23.");
    await sandbox.runOk("send-keys", pane, "PageDown");
    await waitForText(pane, "row 46.");
    await sandbox.runOk("send-keys", pane, "/row 400", "Enter");
    await waitForText(pane, "row 422.");
    expect((await sandbox.runJson("snapshot", pane)).lines[0]).toBe("row 400.");
    await sandbox.runOk("send-keys", pane, "q");
    await sandbox.runOk("wait", pane, "--free", "--timeout=20");
    expect(await sandbox.runOk("snapshot", "--plain", pane)).not.toContain("row 400.");
  });
});

it("resizes a pane and its PTY", async () => {
  const pane = await sandbox.createPane();
  expect(await sandbox.runOk("resize", pane, "120x40")).toBe("120x40");
  expect(await sandbox.runOk("run", pane, "stty size")).toBe("40 120");
  expect(await sandbox.runJson("resize", pane, "50x10")).toEqual({
    schema_version: 1,
    terminal_id: Number(pane.slice(1)),
    requested: { cols: 50, rows: 10 },
    applied: { cols: 50, rows: 10 },
    held: true,
  });
  expect((await sandbox.runFailing("resize", pane, "1x1")).remedy).toContain("at least 2 columns");
});
