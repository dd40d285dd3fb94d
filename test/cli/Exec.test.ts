import { createHash, randomBytes } from "node:crypto";
import { describe, expect, it } from "vitest";
import { waitForExit } from "../support/Process.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const getShellArguments = (script: string) => ["--", "sh", "-c", script];

it("starts a server, streams LF lines, and exits with the command's status while stdin is open", async () => {
  const result = await sandbox.runCli(
    "exec",
    ...getShellArguments("echo out; echo err >&2; test -t 1 && exit 3"),
  );
  expect(result).toMatchObject({ code: 3, stdout: "out\nerr\n", stderr: "" });
  expect((await sandbox.runJson("ls")).terminals).toEqual([]);
});

it("prints one document with --json, and nothing with -q", async () => {
  const { code, stdout } = await sandbox.runCli(
    "exec",
    "--json",
    ...getShellArguments("echo hi; kill -9 $$"),
  );
  expect(code).toBe(137);
  expect(JSON.parse(stdout)).toEqual({
    schema_version: 1,
    terminal: expect.stringMatching(/^@\d+$/),
    terminal_id: expect.any(Number),
    exit_code: 137,
    signal: 9,
    kept: false,
    output: "hi\n",
    truncated: false,
  });
  expect(await sandbox.runCli("exec", "-q", ...getShellArguments("echo hi; exit 2"))).toMatchObject(
    {
      code: 2,
      stdout: "",
    },
  );
});

it("forwards piped input byte for byte, without echo", async () => {
  expect(await sandbox.runOk("exec", "--", "wc", "-c", { stdin: `${"x".repeat(6000)}\n` })).toMatch(
    /^ *6001$/,
  );
  const stdin = randomBytes(1 << 20);
  expect(await sandbox.runOk("exec", "--", "openssl", "sha256", "-r", { stdin })).toContain(
    createHash("sha256").update(stdin).digest("hex"),
  );
  expect(await sandbox.runScript("phux exec -- cat </dev/null")).toMatchObject({
    code: 0,
    stdout: "",
  });
  expect(await sandbox.runScript("yes | phux exec -- head -1")).toMatchObject({
    code: 0,
    stdout: "y\n",
  });
});

it("delivers a large output completely to a slow reader", async () => {
  const { stdout } = await sandbox.runScript(
    "phux exec -- seq 300000 | (sleep 0.5; cksum); seq 300000 | cksum",
  );
  const [throughPhux, direct] = stdout.split("\n");
  expect(throughPhux).toBe(direct);
});

it("uses the caller's directory and environment, unless flags override them", async () => {
  sandbox.writeFile("sub/file", "");
  const report = getShellArguments('echo "$PWD $A $B $(stty size </dev/tty)"');
  expect(await sandbox.runOk("exec", ...report, { env: { A: "a" } })).toBe(
    `${sandbox.home} a  24 80`,
  );
  expect(await sandbox.runOk("exec", "-c", "sub", "-e", "B=b", "--size=30x7", ...report)).toBe(
    `${sandbox.home}/sub  b 7 30`,
  );
});

it("starts no pager when its output is piped", async () => {
  const git = "git -c user.name=n -c user.email=n@example.com";
  await sandbox.runScript(
    `git init -q repo && ${git} -C repo commit -q --allow-empty -m "$(seq 100)"`,
  );
  expect(await sandbox.runOk("exec", "-c", "repo", "--", "git", "log", "--format=%B")).toContain(
    "\n100",
  );
});

it("distinguishes a launch failure from a program's exit status", async () => {
  for (const words of [["/no/such"], ["-c", "/no/such", "true"]]) {
    expect(await sandbox.runFailing("exec", ...words)).toMatchObject({
      code: "spawn_failed",
      exit_code: 1,
    });
  }
});

it.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
  ["SIGKILL", null],
] as const)("terminates its pane on %s", async (signal, code) => {
  const exec = sandbox.startCli("exec", ...getShellArguments("echo $$; exec sleep 99"));
  await exec.waitForOutput("\n");
  expect((await exec.kill(signal)).code).toBe(code);
  await waitForExit(Number(exec.stdout), 45_000);
});

it("exits 141 and terminates its pane when stdout is closed", async () => {
  const { stdout } = await sandbox.runScript(
    "phux exec -- sh -c 'echo $$; exec yes' | head -1; echo ${PIPESTATUS[0]}",
  );
  const [pid, code] = stdout.split("\n").map(Number);
  expect(code).toBe(141);
  await waitForExit(pid!);
});

it("keeps the pane readable with --keep", async () => {
  await sandbox.runJson("new", "-s", "kept", "--empty");
  const { terminal_id, kept } = await sandbox.runJson(
    "exec",
    "--keep",
    "-s",
    "kept",
    "echo",
    "still here",
  );
  expect(kept).toBe(true);
  expect(await sandbox.runOk("snapshot", "--plain", `@${terminal_id}`)).toBe("still here");
  expect((await sandbox.runJson("pane", "ls", "kept")).panes).toMatchObject([
    { terminal_id, state: "completed" },
  ]);
});

describe("in a terminal", () => {
  const waitForPattern = (pane: string, pattern: string) =>
    sandbox.runOk("wait", pane, "--regex", pattern, "--timeout=20");

  it("forwards keys, Ctrl-C and size changes, then restores the terminal mode", async () => {
    sandbox.writeFile(
      "ask.sh",
      `trap 'echo "now $(stty size)"' WINCH; trap 'exit 9' INT
       echo "size $(stty size)"; read line; echo "got $line"; while :; do sleep 0.05; done`,
    );
    const pane = await sandbox.createPane();
    await sandbox.runOk("resize", pane, "90x30");
    await sandbox.runOk(
      "send-keys",
      pane,
      `sh -c 'a=$(stty -g); phux exec sh ask.sh; echo "code $?"; [ $a = $(stty -g) ] && echo restored'`,
      "Enter",
    );
    await waitForPattern(pane, "^size 30 90$");
    await sandbox.runOk("send-keys", pane, "hello", "Enter");
    await waitForPattern(pane, "^got hello$");
    await sandbox.runOk("resize", pane, "100x35");
    await waitForPattern(pane, "^now 35 100$");
    await sandbox.runOk("send-keys", pane, "C-c");
    expect(await waitForPattern(pane, "code \\d+$")).toMatch(/code 9$/);
    await waitForPattern(pane, "^restored$");
  });

  it("does not translate LF to CRLF", async () => {
    const pane = await sandbox.createPane();
    sandbox.writeFile("draw.sh", "stty -opost; printf 'ab\\ncd\\r\\n'");
    await sandbox.runOk("send-keys", pane, "phux exec sh draw.sh", "Enter");
    expect(await waitForPattern(pane, "cd$")).toBe("  cd");
  });

  it("forwards piped input", async () => {
    expect(
      await sandbox.runOk("run", await sandbox.createPane(), "echo abc | phux exec tr a-z A-Z"),
    ).toBe("ABC");
  });
});
