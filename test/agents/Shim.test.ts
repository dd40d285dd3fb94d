import { existsSync, lstatSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { getAgentEntry, StandIns, installStandIns } from "./StandIns.ts";

const rcFiles = { bash: ".bashrc", zsh: ".zshrc", fish: ".config/fish/config.fish" };

describe("agent install-claude", () => {
  for (const [shell, rc] of Object.entries(rcFiles)) {
    it.skipIf(!hasProgram(shell))(`puts the shim on the PATH of ${shell}, once`, async () => {
      await using box = new Sandbox();
      installStandIns(box);
      box.env.XDG_DATA_HOME = join(box.root, "my données' $folder");
      box.writeFile(rc, "# mine\n");
      const installShim = () => box.runJson("agent", "install-claude", "--shell", shell);
      const { status, shim } = await installShim();
      const written = box.readFile(rc);
      expect([status, (await installShim()).status]).toEqual(["installed", "reinstalled"]);
      expect(box.readFile(rc)).toBe(written);
      const found = await box.spawn(shell, "-c", `source ~/${rc}; command -v claude`).finished;
      expect(found.stdout.trim()).toBe(shim);
    });
  }

  it.each([
    ["no final newline", "alias a=b"],
    ["CRLF, a byte-order mark and Latin-1", "\xef\xbb\xbf# caf\xe9\r\n\r\n"],
    ["nothing", ""],
  ])("restores a linked rc file with %s byte for byte", async (_, text) => {
    await using box = new Sandbox();
    installStandIns(box);
    const bytes = Buffer.from(text, "latin1");
    const rc = join(box.home, ".bashrc");
    symlinkSync(box.writeFile("dotfiles/bashrc", bytes), rc);
    const { shim } = await box.runJson("agent", "install-claude");
    await box.runOk("agent", "install-claude");
    await box.runOk("agent", "uninstall-claude");
    expect(readFileSync(rc)).toEqual(bytes);
    expect([lstatSync(rc).isSymbolicLink(), existsSync(shim)]).toEqual([true, false]);
    expect(await box.runOk("agent", "uninstall-claude")).toBe("nothing was installed");
  });

  it("keeps a link to an rc file that does not exist yet", async () => {
    await using box = new Sandbox();
    installStandIns(box);
    const [rc, linked] = [join(box.home, ".bashrc"), join(box.home, "dotfiles/bashrc")];
    symlinkSync(linked, rc);
    await box.runOk("agent", "install-claude");
    expect([lstatSync(rc).isSymbolicLink(), existsSync(linked)]).toEqual([true, true]);
    await box.runOk("agent", "uninstall-claude");
    expect([lstatSync(rc).isSymbolicLink(), existsSync(linked)]).toEqual([true, false]);
  });

  it("upgrades an old shim, and removes an rc file that it made", async () => {
    await using box = new Sandbox();
    installStandIns(box);
    const { shim, rc } = await box.runJson("agent", "install-claude");
    writeFileSync(shim, "#!/bin/sh\n# phux-shim-schema: 2\n");
    expect(await box.runOk("agent", "install-claude")).toContain("(schema 2 -> 4)");
    expect((await box.runFailing("agent", "install-claude", "--real", shim)).exit_code).toBe(2);
    await box.runOk("agent", "uninstall-claude");
    expect(existsSync(rc)).toBe(false);
  });
});

describe("the shim", () => {
  const agents = new StandIns();
  const { sandbox } = agents;

  it("feeds an agent session through its hooks, without the prompt's text", async () => {
    await sandbox.runOk("agent", "install-claude");
    const pane = await agents.startAgent();
    const { turn, question } = await pane.agent.prompt("ask 0", { wait: true });
    await expect.poll(async () => (await getAgentEntry(pane)).question).not.toBeNull();
    await pane.agent.answer({
      id: (question ?? (await getAgentEntry(pane)).question)!.id,
      choice: 1,
    });
    expect((await pane.agent.wait({ turn })).outcome).toBe("finished");
    await expect
      .poll(() => pane.agent.log(), { timeout: 10_000 })
      .toMatchObject({
        native_id: "first",
        records: [
          { type: "session_start" },
          { type: "prompt", data: { length: 5 } },
          { type: "ask", data: { tool: "Bash" } },
          { type: "stop" },
        ],
      });
  });

  it("runs the real program directly for scripts, opens a session outside phux, and runs once if phux fails", async () => {
    const real = sandbox.writeFile(
      "real",
      '#!/bin/sh\necho "ran in ${PHUX_TERMINAL_ID:-no pane}: $1" >>ran\n',
      0o755,
    );
    const { shim } = await sandbox.runJson("agent", "install-claude", "--real", real);
    const shell = await agents.createPane();
    const outside = `env -u PHUX_TERMINAL_ID -u PHUX_SOCKET`;
    await sandbox.spawn(shim, "piped").finished;
    await shell.run(`${outside} ${shim} --version; ${outside} ${shim} mcp list`);
    await shell.run(`${outside} XDG_RUNTIME_DIR=/dev/null ${shim}`);
    await shell.run(`${outside} ${shim}`);
    expect(sandbox.readFile("ran").trim().split("\n")).toEqual([
      "ran in no pane: piped",
      "ran in no pane: --version",
      "ran in no pane: mcp",
      "ran in no pane: --settings",
      expect.stringMatching(/^ran in \d+: --settings$/),
    ]);
  });

  it("has a hook that is silent and succeeds with bad input or a stopped server", async () => {
    const pane = await agents.createPane();
    const env = { PHUX_TERMINAL_ID: pane.terminal.slice(1), PHUX_SOCKET: sandbox.socket };
    const runHook = (stdin: string) => sandbox.runCli("agent", "hook", "claude", { env, stdin });
    const silent = { code: 0, stdout: "", stderr: "" };
    expect(await runHook("not JSON")).toMatchObject(silent);
    const { pid } = await sandbox.getPids();
    process.kill(pid, "SIGSTOP");
    const stalled = await runHook('{"hook_event_name":"Stop"}').finally(() =>
      process.kill(pid, "SIGCONT"),
    );
    expect(stalled).toMatchObject(silent);
  });
});
