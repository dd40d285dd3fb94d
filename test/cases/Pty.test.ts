import { createHash, randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import type { Phux, PhuxError } from "@phux/client";
import { beforeAll, describe, expect, it } from "vitest";
import { killServer } from "../support/faults.ts";
import { captureAllText, openPane, openScript } from "../support/panes.ts";
import { waitForExit } from "../support/Process.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const timeout_ms = 40_000;
let phux: Phux;

beforeAll(async () => {
  phux = await box.connect();
});

const openRawPane = async (script: string) => {
  const pane = await openScript(phux, `stty raw -echo; printf ready; ${script}`);
  await pane.wait({ until: "ready", timeout_ms });
  return pane;
};

describe("output", () => {
  it("is complete on the screen before the exit is reported, 200 times", async () => {
    const text = "x".repeat(20_480);
    const runWorker = async () => {
      for (let run = 0; run < 50; run++) {
        const pane = await openPane(phux, ["/bin/echo", "-n", text], { cols: 256, rows: 81 });
        const { lines } = await pane.wait({ exit: true });
        expect(lines.join("")).toHaveLength(text.length);
      }
    };
    await Promise.all([runWorker(), runWorker(), runWorker(), runWorker()]);
  });

  it("is retained for a reader that pauses until after the exit", async () => {
    const chunks: Buffer[] = [];
    let exited: Promise<unknown> | undefined;
    await phux.exec(["sh", "-c", "printf a; sleep 0.1; printf %03000d 0"], {
      onStart: (pane) => (exited = pane.exited()),
      onOutput: (chunk) => (chunks.push(chunk), exited!.then(() => box.runScript("sleep 0.7"))),
    });
    expect(Buffer.concat(chunks)).toHaveLength(3001);
  });

  it("of 200 MB is processed while another pane responds", async () => {
    const other = await openPane(phux, ["sh"]);
    const line = "0123456789".repeat(7);
    await using flood = await openScript(phux, `yes ${line} | head -c 200000000; echo; echo END`);
    const end = flood.wait({ regex: "^END$" });
    expect((await other.run("echo served")).output).toBe("served");
    expect((await end).position).toBeGreaterThan(200e6);
  }, 180_000);

  it("that is expensive to parse blocks no other pane, even after a server kill", async () => {
    const other = await openPane(phux, ["sh"]);
    const resets = String.raw`yes "$(printf '\033c')" | tr -d '\n'`;
    await using expensivePane = await openScript(phux, `echo go; ${resets}`, {
      cols: 500,
      rows: 500,
    });
    const getPosition = async () => (await expensivePane.snapshot()).position;
    await expect.poll(getPosition, { timeout: timeout_ms }).toBeGreaterThan(4);

    // The host sends up to 256 KiB at once. A response must not wait until all of it is parsed.
    const before = await getPosition();
    expect((await other.run("echo served")).output).toBe("served");
    expect((await getPosition()) - before).toBeLessThan(64 * 1024);
    await killServer(phux);
    expect((await other.run("echo again")).output).toBe("again");
    await expensivePane.kill();
    expect((await phux.ls()).terminals).not.toContain(expensivePane.terminal);
  });
});

describe("input", () => {
  it("is reported incomplete if the program does not read, and does not block an interrupt", async () => {
    const pane = await openRawPane("stty isig; trap 'echo interrupted' INT; sleep 60; cat");
    const paste = pane
      .paste("x".repeat(200_000), { timeout_ms })
      .catch((error: PhuxError) => error);
    expect((await phux.exec(["echo", "served"])).output).toBe("served\n");
    await pane.sendKeys(["C-c"]);
    await pane.wait({ until: "interrupted", timeout_ms });
    expect(await paste).toMatchObject({ code: "input_incomplete" });
  });

  it("terminates a cancelled bracketed paste, and reports the bytes written", async () => {
    await box.runScript("mkfifo go");
    const reader = "head -c 6 >/dev/null; printf begun; cat ~/go; exec cat > ~/cut";
    const pane = await openRawPane(`printf '\\033[?2004hon'; ${reader}`);
    await pane.wait({ until: "on" });
    const abort = new AbortController();
    const paste = pane.paste("x".repeat(500_000), { signal: abort.signal }).catch((error) => error);
    await pane.wait({ until: "begun" });
    abort.abort();
    const { code, bytes_written } = await paste;
    expect(code).toBe("cancelled");
    await box.runScript(": > go");
    await expect
      .poll(() => box.readFile("cut"), { timeout: timeout_ms })
      .toBe(`${"x".repeat(bytes_written - 6)}\x1b[201~`);
  });

  it("arrives complete in a paste of 1 MB", async () => {
    const text = randomBytes(750_000).toString("base64");
    const pane = await openRawPane(`head -c ${text.length} > ~/pasted`);
    expect(await pane.paste(text)).toMatchObject({ bytes: 1e6 });
    await pane.exited();
    const hashText = (data: string) => createHash("sha256").update(data).digest("hex");
    expect(hashText(box.readFile("pasted"))).toBe(hashText(text));
  });
});

describe("a child", () => {
  it.runIf(existsSync("/proc/self/fd"))("has only its own terminal open", async () => {
    await openPane(phux, ["cat"]);
    const { output } = await phux.exec(["sh", "-c", "tty; readlink /proc/$$/fd/*"]);
    const [tty, ...open] = output.trimEnd().split("\n");
    expect(open).toEqual([tty, tty, tty]);
  });

  it("has a terminal with IUTF8 set", async () => {
    expect((await phux.exec(["stty", "-a"])).output).toMatch(/\siutf8/);
  });

  it("reports a signal, a status of 127 and a failed launch differently", async () => {
    expect(await phux.exec(["sh", "-c", "kill -9 $$"])).toMatchObject({
      exit_code: 137,
      signal: 9,
    });
    expect(await phux.exec(["sh", "-c", "exit 127"])).toMatchObject({
      exit_code: 127,
      signal: null,
    });
    await expect(phux.exec(["/no/such"])).rejects.toMatchObject({ code: "spawn_failed" });
  });

  it("does not outlive its pane under nohup", async () => {
    const pane = await openPane(phux, ["bash"]);
    await pane.run("nohup sleep 999 >/dev/null 2>&1 &");
    const pid = Number((await pane.run("echo $!")).output);
    expect((await pane.kill()).survivors).toEqual([]);
    expect(await waitForExit(pid)).toBe(true);
  });
});

describe.for([
  ["in one write", (file: string) => `cat ${file}`],
  [
    "a byte at a time",
    (file: string) =>
      `for at in $(seq $(wc -c < ${file})); do dd bs=1 count=1 2>/dev/null; done < ${file}`,
  ],
] as const)("the screen, written %s,", ([writeMode, buildCommand]) => {
  const buildPrintCommand = (text: string) =>
    buildCommand(`'${box.writeFile(`text ${writeMode}`, text)}'`);

  it("gives emoji and CJK two cells each", async () => {
    const pane = await openScript(phux, buildPrintCommand("😀👨‍👩‍👧⚠️🫠中"));
    const { cursor, lines } = await pane.wait({ exit: true });
    expect([lines[0], cursor!.x]).toEqual(["😀👨‍👩‍👧⚠️🫠中", 10]);
  });

  it("keeps rows that a region scrolls off", async () => {
    const pane = await openScript(phux, buildPrintCommand("1\n2\n3\n4\n5\x1b[1;4r\x1b[2S"));
    await pane.exited();
    expect((await pane.snapshot({ scrollback: 0 })).scrollback).toEqual(["1", "2"]);
  });

  it("keeps the cursor's line when the pane is narrowed", async () => {
    const pane = await openScript(phux, `${buildPrintCommand("123456789012345")}; cat`, {
      cols: 20,
    });
    await pane.wait({ until: "012345" });
    for (const cols of [10, 20]) await pane.resize({ cols, rows: 24 });
    expect(await captureAllText(pane)).toBe("123456789012345\n");
  });

  it("answers each query once and in order, and not again after a restart", async () => {
    const queries = "\x1b[c\x1b[6n\x1b[?u\x1b]10;?\x07\x1b]11;?\x1b\\\x1b[>q\x1b[18t";
    const replies = [
      "\x1b[?62;22c\x1b[1;6R\x1b[?0u\x1b]10;rgb:ffff/ffff/ffff\x07",
      "\x1b]11;rgb:0000/0000/0000\x1b\\\x1bP>|phux\x1b\\\x1b[8;24;80t",
    ].join("");
    const pane = await openRawPane(
      `${buildPrintCommand(`${queries}asked`)}; exec cat > ~/'answers ${writeMode}'`,
    );
    await pane.wait({ until: "asked", timeout_ms });
    await killServer(phux);
    await pane.sendKeys(["."]);
    await expect
      .poll(() => box.readFile(`answers ${writeMode}`), { timeout: timeout_ms })
      .toBe(`${replies}.`);
  });
});
