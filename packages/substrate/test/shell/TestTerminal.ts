import xterm from "@xterm/headless";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { spawn } from "node-pty";
import { onTestFinished } from "vitest";

/** Creates a temporary HOME that contains `files`, and a minimal environment for it. */
export function createHome(files: Record<string, string> = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "phux-pty-")));
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  const env = { HOME: home, PATH: process.env.PATH!, TERM: "xterm-256color", LANG: "C.UTF-8" };
  return { home, env };
}

/** Starts a program on a real PTY, with an emulator that answers queries and tracks modes. */
export function openTerminal(launch: { argv: readonly string[]; env: Record<string, string> }) {
  const size = { cols: 120, rows: 24 };
  const { argv, env } = launch;
  const pty = spawn(argv[0]!, argv.slice(1), { ...size, env, cwd: env.HOME });
  const screen = new xterm.Terminal({ ...size, allowProposedApi: true });
  let output = "";
  let onChange = () => {};
  let isRunning = true;
  screen.onData((reply) => isRunning && pty.write(reply));
  pty.onData((data) =>
    screen.write(data, () => {
      output += data;
      onChange();
    }),
  );
  const exited = new Promise((resolve) => pty.onExit(resolve)).then(() => (isRunning = false));
  onTestFinished(async () => {
    if (isRunning) pty.kill("SIGKILL");
    await exited;
  });

  return {
    pty,
    exited,
    get modes() {
      return {
        alternateScreen: screen.buffer.active.type === "alternate",
        applicationCursor: screen.modes.applicationCursorKeysMode,
        bracketedPaste: screen.modes.bracketedPasteMode,
        kittyKeyboardFlags: 0,
        modifyOtherKeys: 0 as const,
      };
    },
    /** Consumes and returns the output through the next match. */
    waitForOutput: (pattern: RegExp) =>
      new Promise<string>((resolve, reject) => {
        const rejectOnTimeout = () =>
          reject(new Error(`no ${pattern} in ${JSON.stringify(output)}`));
        const timer = setTimeout(rejectOnTimeout, 15_000);
        onChange = () => {
          const match = pattern.exec(output);
          if (!match) return;
          onChange = () => {};
          clearTimeout(timer);
          const end = match.index + match[0].length;
          resolve(output.slice(0, end));
          output = output.slice(end);
        };
        onChange();
      }),
  };
}
