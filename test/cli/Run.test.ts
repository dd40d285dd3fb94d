import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const formatSequence = (count: number) =>
  Array.from({ length: count }, (_, index) => `${index + 1}\n`).join("");

describe.for(["bash", "zsh", "dash", "fish"].filter(hasProgram))("run in %s", (shell) => {
  let started: Promise<string> | undefined;
  const getPane = () => (started ??= sandbox.createPane(shell));
  const runCommand = async (command: string) => {
    const { code, stdout, stderr } = await sandbox.runCli(
      "run",
      "--json",
      "--timeout=20",
      await getPane(),
      command,
    );
    if (stdout === "") throw new Error(stderr);
    const result = JSON.parse(stdout);
    expect(code).toBe(result.exit_code);
    return result;
  };

  it("returns the output and exit status", async () => {
    const command = "echo out; echo err >&2; sh -c 'exit 3'";
    expect(await runCommand(command)).toEqual({
      command,
      exit_code: 3,
      output: "out\nerr",
      duration_ms: expect.any(Number),
      truncated: false,
    });
  });

  it("keeps the shell's state between runs", async () => {
    await runCommand("cd /usr");
    expect((await runCommand("pwd")).output).toBe("/usr");
  });

  it("returns every line of a long output", async () => {
    const { stdout, code } = await sandbox.runCli("run", await getPane(), "seq 100000");
    expect(code).toBe(0);
    expect(stdout === formatSequence(100_000)).toBe(true);
  });

  it("runs a command longer than the canonical line limit, or rejects all of it", async () => {
    const word = "x".repeat(5000);
    const { code, stdout, stderr } = await sandbox.runCli(
      "run",
      "--json",
      await getPane(),
      `echo ${word}`,
    );
    if (code === 0) expect(JSON.parse(stdout).output).toBe(word);
    else expect(stderr).toContain("canonical_limit_exceeded");
    expect((await runCommand("echo usable")).output).toBe("usable");
  });

  it.for([
    ["echo a # comment", "a"],
    ["echo 'a!b' !", "a!b !"],
    ["printf unfinished", "unfinished"],
    ["printf 'a\\tb 中 😀\\n'", "a\tb 中 😀"],
    ["echo one\necho two", "one\ntwo"],
    ["printf '\\033]133;D;7\\007\\033]133;A\\007'; echo after", "after"],
    ["echo before; clear; echo after", expect.stringMatching(/after$/)],
    ...(shell === "fish" ? [] : [["cat <<EOF\n  a\nb\nEOF", "  a\nb"]]),
  ])("reports the exact output of %j", async ([command, output]) => {
    expect(await runCommand(command)).toMatchObject({ exit_code: 0, output });
  });

  it("returns from a trailing &, and is usable after the job's notice", async () => {
    expect((await runCommand("sleep 0.2 &")).exit_code).toBe(0);
    await sandbox.runOk("wait", await getPane(), "--idle", 700);
    expect((await runCommand("echo usable")).output).toMatch(/^usable$/m);
  });

  it("fails on an unclosed quote, and leaves the pane usable", async () => {
    expect((await runCommand("echo 'open")).exit_code).not.toBe(0);
    expect((await runCommand("echo usable")).output).toMatch(/usable$/);
  });

  it("returns the status of a command that exits the shell", async () => {
    expect((await runCommand("exit 3")).exit_code).toBe(3);
  });
});

describe("run", () => {
  it("joins its arguments, prints only the output, and is silent with -q", async () => {
    const pane = await sandbox.createPane();
    expect(await sandbox.runCli("run", pane, "echo", "-n", "a", "--json")).toMatchObject({
      code: 0,
      stdout: "a --json\n",
      stderr: "",
    });
    expect(await sandbox.runCli("run", pane, "true")).toMatchObject({ code: 0, stdout: "" });
    expect(await sandbox.runCli("-q", "run", pane, "echo a; false")).toMatchObject({
      code: 1,
      stdout: "",
    });
  });

  it("queues runs on one pane", async () => {
    const pane = await sandbox.createPane();
    const words = ["a", "b", "c", "d"];
    const outputs = words.map((word) => sandbox.runOk("run", pane, `sleep 0.1; echo ${word}`));
    expect(await Promise.all(outputs)).toEqual(words);
  });

  it("exits 125 on a timeout, and leaves the command running", async () => {
    const pane = await sandbox.createPane();
    await sandbox.runOk("run", pane, "true");
    expect(await sandbox.runFailing("run", "--timeout", 0.5, pane, "sleep 99")).toMatchObject({
      exit_code: 125,
      document: undefined,
    });
    expect(await sandbox.runOk("procs", pane)).toContain("sleep *");
  });

  it("works after the shell replaced itself, and in a nested shell", async () => {
    const pane = await sandbox.createPane();
    for (const line of ["exec bash --norc", "sh"]) {
      await sandbox.runOk("send-keys", pane, line, "Enter");
      await sandbox.runOk("wait", pane, "--idle", 300);
      expect(
        await sandbox.runCli("run", "--timeout=20", pane, "echo inner; (exit 4)"),
      ).toMatchObject({
        code: 4,
        stdout: "inner\n",
      });
    }
  });

  it("refuses a foreground that is not a shell, unless forced", async () => {
    const pane = await sandbox.createPane(
      "sh",
      "-c",
      'cp "$(command -v bash)" relay && exec ./relay --norc',
    );
    await sandbox.runOk("wait", pane, "--regex", "[$#] ?$");
    expect(await sandbox.runFailing("run", pane, "echo hi")).toMatchObject({
      code: "agent_pane_not_available",
      exit_code: 2,
    });
    expect(await sandbox.runOk("run", "--force", "--timeout=20", pane, "echo hi")).toBe("hi");
  });

  it.skipIf(!hasProgram("dash"))(
    "reports no result from a shell that is blocked in `read`",
    async () => {
      const pane = await sandbox.createPane("dash");
      await sandbox.runOk("send-keys", pane, "echo reading; read x", "Enter");
      await sandbox.runOk("wait", pane, "--regex", "^reading");
      const error = await sandbox.runFailing("run", "--timeout=2", pane, "echo hi");
      expect(["agent_pane_not_available", "run_not_started"]).toContain(error.code);
      await sandbox.runOk("send-keys", pane, "C-c");
      await sandbox.runOk("wait", pane, "--idle", 200);
      expect(await sandbox.runOk("run", "--timeout=20", pane, "echo usable")).toBe("usable");
    },
  );

  it("waits for an rc file that sleeps and discards input", async () => {
    await using slow = new Sandbox();
    slow.writeFile(".bashrc", "sleep 2; while read -r -t 0.1 _; do :; done; FROM_RC=yes\n");
    expect(await slow.runOk("run", await slow.createPane("bash"), "echo ok $FROM_RC")).toBe(
      "ok yes",
    );
  });

  it("exits 141 when stdout is closed, and writes all output to a slow reader", async () => {
    const command = `phux run ${await sandbox.createPane()} 'seq 100000'`;
    expect(await sandbox.runScript(`${command} | head -1; echo \${PIPESTATUS[0]}`)).toMatchObject({
      stdout: "1\n141\n",
      stderr: "",
    });
    expect((await sandbox.runScript(`${command} | (sleep 1; tail -1)`)).stdout).toBe("100000\n");
  });
});
