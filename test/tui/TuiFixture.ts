import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Phux } from "@phux/client";
import { expect, vi } from "vitest";
import { installStandIns } from "../agents/StandIns.ts";
import { Sandbox } from "../support/Sandbox.ts";

const execFileAsync = promisify(execFile);

/** Retries `check` until it passes. Polling is needed because tmux has no screen-change event. */
export const waitUntil = <Result>(check: () => Promise<Result> | Result): Promise<Result> =>
  vi.waitFor(check, { timeout: 20_000, interval: 40 });

/** A real tmux server that acts as the user's terminal, and runs a shell. */
export class TmuxTerminal {
  readonly #box: Sandbox;
  readonly #socket: string;

  constructor(box: Sandbox, name: string) {
    this.#box = box;
    this.#socket = join(box.root, name);
  }

  async open(cols: number, rows: number): Promise<void> {
    const config = this.#box.writeFile("tmux.conf", "set -g status off\nset -g set-clipboard on\n");
    const shell = ["env", "PS1=outside$ ", "bash", "--norc"];
    await this.runTmux("-f", config, "new", "-d", "-x", cols, "-y", rows, ...shell);
    await this.runTmux("pipe-pane", `cat > ${this.#socket}.log`);
    await this.waitForText("outside$");
  }

  async runTmux(...args: (string | number)[]): Promise<string> {
    const { env, home: cwd } = this.#box;
    return (
      await execFileAsync("tmux", ["-u", "-S", this.#socket, ...args.map(String)], { env, cwd })
    ).stdout;
  }

  /** `keys` are tmux key names or literal text. */
  pressKeys(...keys: string[]): Promise<string> {
    return this.runTmux("send-keys", "--", ...keys.map((key) => key.replace(/;$/, "\\;")));
  }

  /** Sends `text` as raw input bytes. */
  sendBytes(text: string): Promise<string> {
    return this.runTmux(
      "send-keys",
      "-H",
      ...Array.from(Buffer.from(text), (byte) => byte.toString(16)),
    );
  }

  enterLine(line: string): Promise<string> {
    return this.pressKeys(line, "Enter");
  }

  /** Presses the left button at the first cell, drags through the others, and releases it. */
  dragMouse(...cells: [x: number, y: number][]): Promise<string> {
    const formatMouseReport = (code: number, [x, y]: number[], end = "M") =>
      `\x1b[<${code};${x + 1};${y + 1}${end}`;
    const moves = cells.slice(1).map((cell) => formatMouseReport(32, cell));
    return this.sendBytes(
      formatMouseReport(0, cells[0]) + moves.join("") + formatMouseReport(0, cells.at(-1)!, "m"),
    );
  }

  resizeWindow(cols: number, rows: number): Promise<string> {
    return this.runTmux("resize-window", "-x", cols, "-y", rows);
  }

  async expandFormat(format: string): Promise<string> {
    return (await this.runTmux("display", "-p", format)).trim();
  }

  async captureRows(): Promise<string[]> {
    return (await this.runTmux("capture-pane", "-p")).slice(0, -1).split("\n");
  }

  /** All the output that the terminal has received. */
  get output(): string {
    return this.#box.readFile(`../${this.#socket.split("/").at(-1)}.log`);
  }

  async waitForText(expected: string | RegExp): Promise<void> {
    await waitUntil(async () => expect((await this.captureRows()).join("\n")).toMatch(expected));
  }

  async waitForNoText(unexpected: string | RegExp): Promise<void> {
    await waitUntil(async () =>
      expect((await this.captureRows()).join("\n")).not.toMatch(unexpected),
    );
  }

  /** Runs `phux` with `args` in the terminal's shell, and waits for the status bar. */
  async attachClient(args = "attach", commandPrefix = ""): Promise<void> {
    await this.enterLine(`clear; ${commandPrefix} phux ${args}; echo status=$?`);
    await this.waitForText(/help|waiting|READ-ONLY|skipped/);
  }

  /**
   * Waits until the rectangle at `x`, `y` equals the pane's snapshot. Assumes no wide characters.
   */
  async waitForPaneContent(phux: Phux, target: string, x = 0, y = 0): Promise<void> {
    await waitUntil(async () => {
      const { lines, cols, rows } = await phux.call("snapshot", { target });
      const visibleRows = (await this.captureRows()).slice(y, y + rows);
      expect(visibleRows.map((row) => row.slice(x, x + cols).trimEnd())).toEqual(
        lines.map((line) => line.trimEnd()),
      );
    });
  }

  /** Returns the process id of the `phux` client that runs in the terminal's shell. */
  async getClientPid(): Promise<number> {
    const shell = await this.expandFormat("#{pane_pid}");
    return Number((await execFileAsync("pgrep", ["-P", shell])).stdout);
  }

  close(): void {
    spawnSync("tmux", ["-S", this.#socket, "kill-server"]);
  }
}

/** A sandbox with a server, and the terminals that a test opens to attach to it. */
export class TuiFixture implements AsyncDisposable {
  readonly box = new Sandbox();
  phux!: Phux;
  readonly #terminals: TmuxTerminal[] = [];

  static async open(config = ""): Promise<TuiFixture> {
    const fixture = new TuiFixture();
    fixture.writeConfig(config);
    fixture.box.writeFile(".bashrc", "PS1='$ '\n");
    installStandIns(fixture.box);
    fixture.phux = await fixture.box.connect();
    return fixture;
  }

  writeConfig(config: string): void {
    this.box.writeFile(".config/phux/config.toml", config);
  }

  /** Creates a session with one pane, and returns the pane's selector. */
  async createSession(name: string, ...command: string[]): Promise<string> {
    return `@${(await this.phux.new({ name, command, cwd: this.box.home })).terminal_id}`;
  }

  /**
   * Starts a pane that prints `initialOutput` and saves its input. Returns a reader of that input.
   */
  async createInputRecorder(name: string, initialOutput = ""): Promise<() => string> {
    this.box.writeFile(`${name}.first`, initialOutput);
    this.box.writeFile(`${name}.input`, "");
    const script = `stty raw -echo; cat ${name}.first; printf listening; exec cat > ${name}.input`;
    await this.phux.call("wait", {
      target: await this.createSession(name, "sh", "-c", script),
      until: "listening",
    });
    return () => this.box.readFile(`${name}.input`);
  }

  async openTerminal(cols = 80, rows = 24): Promise<TmuxTerminal> {
    const terminal = new TmuxTerminal(this.box, `tmux${this.#terminals.length}`);
    this.#terminals.push(terminal);
    await terminal.open(cols, rows);
    return terminal;
  }

  async openAttachedTerminal(args?: string, cols?: number, rows?: number): Promise<TmuxTerminal> {
    const terminal = await this.openTerminal(cols, rows);
    await terminal.attachClient(args);
    return terminal;
  }

  async waitForSize(target: string, cols: number, rows: number): Promise<void> {
    await waitUntil(async () =>
      expect(await this.phux.call("snapshot", { target })).toMatchObject({ cols, rows }),
    );
  }

  async waitForFocus(terminal: string): Promise<void> {
    await waitUntil(async () =>
      expect(await this.phux.call("pane.resolve", {})).toMatchObject({ terminal }),
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const terminal of this.#terminals) terminal.close();
    await this.box[Symbol.asyncDispose]();
  }
}
