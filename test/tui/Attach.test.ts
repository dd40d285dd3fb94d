import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { parseJsonLines } from "../support/Sandbox.ts";
import { TuiFixture, waitUntil } from "./TuiFixture.ts";

describe.skipIf(!hasProgram("tmux"))("attaching", () => {
  it("creates a session, detaches, and reattaches to the same pane", async () => {
    await using fixture = await TuiFixture.open();
    const outer = await fixture.openAttachedTerminal("");
    await outer.enterLine("echo $((6 * 7))");
    await outer.waitForText(/^42$/m);
    await outer.waitForPaneContent(fixture.phux, "@1");
    await fixture.waitForSize("@1", 80, 23);
    await outer.pressKeys("C-a", "c", "echo typed$((1 + 1))ahead", "Enter");
    await outer.waitForText("typed2ahead");
    await fixture.waitForFocus("@2");
    expect((await fixture.phux.ls()).sessions).toMatchObject([
      { name: "home", attached_clients: 1 },
    ]);

    await outer.pressKeys("C-a", "d");
    await outer.waitForText("[detached from home]\nstatus=0");
    expect((await fixture.phux.ls()).sessions).toMatchObject([{ attached_clients: 0 }]);
    await fixture.createSession("newer");
    await outer.attachClient();
    await outer.waitForText("typed2ahead");
    await outer.waitForPaneContent(fixture.phux, "@2");
  });

  it("`new` runs its command at the terminal's size, and exits when the command ends", async () => {
    await using fixture = await TuiFixture.open();
    fixture.box.writeFile("project/file", "");
    const outer = await fixture.openAttachedTerminal(
      "new -s job -c project -- sh -c 'stty size; ls; read _'",
      100,
      30,
    );
    await outer.waitForText("29 100\nfile");
    await outer.pressKeys("Enter");
    await outer.waitForText("[no pane is left in job]\nstatus=0");
    await outer.enterLine("clear; phux new -s job; echo status=$?");
    await outer.waitForText(/already exists[^]*status=1/);
    await outer.enterLine("clear; phux new -- true; echo status=$?");
    await outer.waitForText("status=0");
    expect((await fixture.phux.ls()).terminals).toEqual([]);
  });

  it("`phux DIR` opens a window there, and from inside a pane does not attach again", async () => {
    await using fixture = await TuiFixture.open();
    fixture.box.writeFile("api/file", "");
    await fixture.createSession("work");
    const outer = await fixture.openAttachedTerminal("api");
    await outer.waitForText(/work +0 home +1 api/);
    await fixture.waitForFocus("@2");
    await outer.enterLine("phux attach; echo inner=$?; phux ..");
    await outer.waitForText(/already a pane[^]*inner=2\nopened window 2/);
    await outer.waitForText(/2 home/);
    await fixture.waitForFocus("@2");
    expect(await fixture.box.runFailing("attach")).toMatchObject({ code: "not_a_terminal" });
  });

  it("two clients keep their own focus, and a shared pane gets the smaller size", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createSession("work");
    const large = await fixture.openAttachedTerminal("attach work", 100, 30);
    await fixture.waitForSize("@1", 100, 29);
    const small = await fixture.openAttachedTerminal("attach work", 70, 20);
    await fixture.waitForSize("@1", 70, 19);
    await large.waitForText(/^\$ {69}·{30}$/m);
    const refused = await fixture.box.runFailing("resize", "@1", "120x40");
    expect(refused.document).toMatchObject({ held: false, applied: { cols: 70, rows: 19 } });

    await small.pressKeys("C-a", "c");
    await fixture.waitForFocus("@2");
    await fixture.waitForSize("@1", 100, 29);
    await large.enterLine("echo large");
    await fixture.waitForFocus("@1");
    await large.waitForText(/^large$/m);
    await small.waitForPaneContent(fixture.phux, "@2");

    expect(await fixture.box.runJson("detach", "work")).toMatchObject({
      detached: 2,
      session: "work",
    });
    await Promise.all([large, small].map((outer) => outer.waitForText("status=0")));
    expect(await fixture.box.runJson("detach")).toMatchObject({ detached: 0 });
    expect(await fixture.box.runJson("resize", "@1", "120x40")).toMatchObject({ held: true });
  });

  it.for([
    ["largest", [100, 29], [100, 29]],
    ["latest", [70, 19], [100, 29]],
    ["manual", [80, 24], [80, 24]],
  ] as const)("window-size %s", async ([policy, sizeAfterAttach, sizeAfterInput]) => {
    await using fixture = await TuiFixture.open(`defaults.window-size = "${policy}"`);
    await fixture.createSession("work");
    const large = await fixture.openAttachedTerminal("attach", 100, 30);
    const small = await fixture.openAttachedTerminal("attach", 70, 20);
    await fixture.waitForSize("@1", ...sizeAfterAttach);
    await large.enterLine("seq 100");
    await fixture.waitForSize("@1", ...sizeAfterInput);
    // The small client pans an oversized pane to its cursor.
    await waitUntil(async () =>
      expect((await small.captureRows()).slice(17, 19)).toEqual(["100", "$"]),
    );
  });

  it("--takeover detaches the others, and --read-only changes nothing", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createSession("work");
    const first = await fixture.openAttachedTerminal();
    const readOnlyClient = await fixture.openAttachedTerminal("attach --read-only", 60, 15);
    await readOnlyClient.pressKeys("stray", "C-a", "c");
    await readOnlyClient.waitForText("read-only");
    await first.enterLine("echo mine");
    await readOnlyClient.waitForText(/^\$ echo mine\nmine/m);
    await fixture.waitForSize("@1", 80, 23);
    expect((await fixture.phux.ls()).terminals).toEqual(["@1"]);

    await fixture.openAttachedTerminal("attach --takeover");
    await first.waitForText("[another client took over work]");
    await readOnlyClient.waitForText("took over");
  });

  it("stays attached through a crash and a restart of the server", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createSession("work");
    const outer = await fixture.openAttachedTerminal();
    await outer.pressKeys("C-a", "|");
    await fixture.waitForFocus("@2");
    await outer.pressKeys("C-a", "h");
    await fixture.waitForFocus("@1");
    const { pid } = await fixture.box.getPids();
    process.kill(pid, "SIGKILL");
    await waitUntil(async () => expect((await fixture.box.getPids()).pid).not.toBe(pid));
    await outer.enterLine("echo after$((1))");
    await outer.waitForText("after1");
    await fixture.box.runOk("server", "restart");
    await outer.enterLine("echo after$((2))");
    await outer.waitForText("after2");
    await outer.waitForPaneContent(fixture.phux, "@1", 0, 1);
    await fixture.waitForFocus("@1");
    expect((await fixture.phux.ls()).sessions).toMatchObject([{ attached_clients: 1 }]);
  });

  it.for(["detach", "SIGTERM", "SIGINT", "SIGQUIT", "server stop", "host killed"])(
    "restores the terminal's modes, whatever modes the pane had set: %s",
    async (exitMethod) => {
      await using fixture = await TuiFixture.open();
      const modes = String.raw`\e[>31u\e[?1003h\e[?1006h\e[?1h\e=\e[5 q\e[?25l\e]2;inner\a`;
      await fixture.createSession("work", "bash", "-c", `printf '${modes}ready'; sleep 999`);
      const outer = await fixture.openTerminal();
      const flags =
        "#{alternate_on} #{mouse_any_flag} #{cursor_flag} #{keypad_cursor_flag} #{keypad_flag} #{wrap_flag} #{pane_title}";
      const before = await outer.expandFormat(flags);
      await outer.enterLine("stty -g > before");
      await outer.attachClient();
      await waitUntil(async () =>
        expect(await outer.expandFormat("#{mouse_all_flag} #{cursor_flag} #{pane_title}")).toBe(
          "1 0 work: inner",
        ),
      );

      if (exitMethod === "detach") await outer.pressKeys("C-a", "d");
      else if (exitMethod === "server stop") await fixture.box.runOk("server", "stop");
      else if (exitMethod === "host killed")
        process.kill((await fixture.box.getPids()).host_pid, "SIGKILL");
      else process.kill(await outer.getClientPid(), exitMethod);
      await outer.waitForText(/status=\d/);
      expect(await outer.expandFormat(flags)).toBe(before);
      await outer.enterLine("stty -g | cmp - before && echo same$((1))");
      await outer.waitForText("same1");
      const keyboardModes = outer.output.match(/\x1b\[[<>=][\d;]*[um]/g);
      expect(keyboardModes).toEqual(["\x1b[>4;2m", "\x1b[>5u", "\x1b[<u", "\x1b[>4m"]);
      expect(outer.output.match(/\x1b\[\d q/g)!.at(-1)).toBe("\x1b[0 q");
    },
  );

  it("a blocked client does not delay a pane, and later shows its current screen", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createSession("work");
    const outer = await fixture.openAttachedTerminal();
    const pane = await fixture.phux.pane("@1");
    // Stop tmux, not the client: stopping the client would return the terminal to its shell.
    const tmux = Number(await outer.expandFormat("#{pid}"));
    process.kill(tmux, "SIGSTOP");
    try {
      expect(await pane.run("seq -f '%70g' 400000; echo end")).toMatchObject({ exit_code: 0 });
    } finally {
      process.kill(tmux, "SIGCONT");
    }
    await outer.waitForText(/400000\nend/);
    await outer.waitForPaneContent(fixture.phux, "@1");
  });

  it("--rec records what was shown", async () => {
    await using fixture = await TuiFixture.open();
    const outer = await fixture.openTerminal();
    await outer.enterLine("phux attach --rec missing/seen.cast; echo status=$?");
    await outer.waitForText(/phux: .*missing.seen.cast[^]*status=1/);
    expect(await outer.expandFormat("#{alternate_on}")).toBe("0");
    await outer.attachClient("attach --rec seen.cast");
    await outer.resizeWindow(90, 20);
    await fixture.waitForSize("@1", 90, 19);
    // Print one character, since longer text may be split across recorded events.
    await outer.enterLine("printf '\\342\\230\\202'");
    await outer.waitForText("☂");
    await outer.pressKeys("C-a", "d");
    await outer.waitForText("status=0");
    const [header, ...events] = parseJsonLines(fixture.box.readFile("seen.cast"));
    expect(header).toMatchObject({ width: 80, height: 24 });
    expect(events).toContainEqual([expect.any(Number), "r", "90x20"]);
    expect(events).toContainEqual([expect.any(Number), "o", expect.stringContaining("☂")]);
  });

  it("runs the attach, focus and detach hooks", async () => {
    const formatHook = (event: string, key: string) =>
      `[[hooks.${event}]]\naction = { kind = "run", command = 'echo "$PHUX_${key}" > "$HOME/${event}"' }\n`;
    await using fixture = await TuiFixture.open(
      formatHook("client-attached", "SESSION") +
        formatHook("focus-changed", "TERMINAL_ID") +
        formatHook("client-detached", "SESSION"),
    );
    await fixture.createSession("work");
    await (await fixture.openAttachedTerminal()).pressKeys("C-a", "d");
    await waitUntil(() =>
      expect(
        ["client-attached", "focus-changed", "client-detached"].map((name) =>
          fixture.box.readFile(name),
        ),
      ).toEqual(["work\n", "1\n", "work\n"]),
    );
  });
});
