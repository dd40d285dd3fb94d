import { spawnSync } from "node:child_process";
import { spawn } from "node-pty";
import { expect, it, onTestFinished } from "vitest";
import { formatShellLine } from "../src/ShellLine.ts";
import { captureError, createSandbox } from "./support.ts";

const words = [
  "",
  "a b",
  "it''s",
  '"$HOME" `x` $(y)',
  "!!",
  "\\",
  "*",
  "~",
  "=ls",
  "%self",
  "{a,b}",
];
const controls = [
  "a\tb",
  "\x03\x04\x15",
  "\x1b[201~",
  "one\n!two\n",
  "\r\x7f",
  "é'😀\u0085",
  "#;&",
];

const shells = { bash: ["--norc"], zsh: ["-f"], dash: [], fish: ["--no-config"] };
const installed = Object.keys(shells).filter((shell) => !spawnSync(shell, ["-c", ""]).error);

it.each(installed)("gives a program its exact arguments when typed into %s", async (shell) => {
  const box = createSandbox();
  const argv = [...words, ...controls];
  box.writeFile("sub/show", 'printf "%s\\0" "$X" "$@" > seen; echo finished-$((1+1))');
  const env = { HOME: box.home, PATH: process.env.PATH, TERM: "dumb", LANG: "C.UTF-8" };
  const pty = spawn(shell, [...shells[shell], "-i"], { cwd: box.home, env });
  const exited = new Promise((resolve) => pty.onExit(resolve));
  onTestFinished(() => (pty.kill("SIGKILL"), exited));
  let screen = "";
  pty.onData((data) => (screen += data));
  await expect.poll(() => screen, { timeout: 20_000 }).toMatch(/[$#%>] /);

  const options = { env: { X: "a 'b'" }, cwd: box.resolvePath("sub") };
  pty.write(`${formatShellLine(["sh", "show", ...argv], shell, options)}\r`);
  await expect.poll(() => screen, { timeout: 20_000 }).toContain("finished-2");
  expect(box.readFile("sub/seen").split("\0")).toEqual(["a 'b'", ...argv, ""]);
});

it("leaves plain words bare, and refuses a shell whose quoting it does not know", () => {
  expect(formatShellLine(["claude", "--model", "a b"], "-zsh")).toBe("claude --model 'a b'");
  expect(() => formatShellLine(["x"], "/bin/tcsh")).toThrow(
    captureError("invalid_launch_argv", "tcsh"),
  );
  expect(() => formatShellLine(["x\0"], "sh")).toThrow(captureError("invalid_launch_argv", "NUL"));
});
