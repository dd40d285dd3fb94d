import { existsSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { TuiFixture, waitUntil, type TmuxTerminal } from "./TuiFixture.ts";

const waitForClipboard = (outer: TmuxTerminal, text: string) =>
  waitUntil(async () => expect(await outer.runTmux("show-buffer")).toBe(text));

describe.skipIf(!hasProgram("tmux"))("interaction with the TUI", () => {
  it("splits, moves, resizes, zooms and closes panes", async () => {
    await using fixture = await TuiFixture.open();
    fixture.box.writeFile("sub/file", "");
    const outer = await fixture.openAttachedTerminal("new -s work");
    await outer.enterLine("cd sub; echo moved$((1))");
    await outer.waitForText("moved1");
    await outer.pressKeys("C-a", "%", "C-a", '"', "ls", "Enter");
    await outer.waitForText(/^─ @1 sub ─+┬─ @2 sub ─+$[^]*├─ @3 sub ─+$[^]*│file$/m);
    await fixture.waitForSize("@3", 39, 10);

    await outer.pressKeys("C-a", "H", "H");
    await fixture.waitForSize("@1", 30, 22);
    await outer.pressKeys("C-a", "z");
    await fixture.waitForSize("@3", 80, 23);
    await outer.waitForText("[zoom]");
    await outer.pressKeys("C-a", "h");
    await fixture.waitForFocus("@1");
    await fixture.waitForSize("@3", 49, 10);
    await outer.pressKeys("C-a", "l");
    await fixture.waitForFocus("@3");

    await outer.pressKeys("C-a", "x", "n", "C-a", ";", "C-a", "x", "y");
    await fixture.waitForFocus("@3");
    await fixture.waitForSize("@3", 49, 22);
    expect((await fixture.phux.ls()).terminals).toEqual(["@1", "@3"]);
  });

  it("renames, and picks windows, sessions and commands", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createSession("other");
    const outer = await fixture.openAttachedTerminal("new -s work");
    await outer.pressKeys(
      "C-a",
      ",",
      "editor",
      "Enter",
      "C-a",
      "c",
      "C-a",
      "$",
      "C-u",
      "other",
      "Enter",
    );
    await outer.waitForText("a session named 'other' already exists");
    await outer.pressKeys("C-a", "$", "Home", "my ", "Enter");
    await outer.waitForText(/^ my work +0 editor/m);
    await outer.pressKeys("C-a", "w", "edi", "Enter");
    await fixture.waitForFocus("@2");
    await outer.pressKeys("C-a", "s", "Down", "Enter");
    await fixture.waitForFocus("@1");
    await outer.pressKeys("C-a", ":", "new session", "Enter", "third", "Enter");
    await fixture.waitForFocus("@4");
    const { sessions } = await fixture.phux.ls();
    expect(sessions.map(({ name, attached }) => [name, attached])).toEqual([
      ["my work", false],
      ["other", false],
      ["third", true],
    ]);
  });

  it("shows a script's changes at once, and the focus stays with its pane", async () => {
    await using fixture = await TuiFixture.open();
    const { phux } = fixture;
    const outer = await fixture.openAttachedTerminal("new -s work");
    await phux.call("split", { target: "@1", direction: "down" });
    await phux.window.new({ session: "work", name: "scripted" });
    await outer.waitForText(/─ @2[^]*1 scripted/);
    await phux.swapPane({ first: "@1", second: "@2" });
    await phux.window.move({ target: "@3", index: 0 });
    await outer.waitForText(/─ @2[^]*─ @1[^]*0 scripted/);
    await phux.movePane({ source: "@1", target: await fixture.createSession("elsewhere") });
    await outer.waitForText(/─ @4[^]*─ @1[^]*elsewhere/);
    await outer.enterLine("echo in=$PHUX_TERMINAL_ID");
    await outer.waitForText("in=1");
    expect(await phux.call("pane.resolve", {})).toMatchObject({ terminal: "@1" });
  });

  it("the mouse focuses, drags a border, scrolls and copies", async () => {
    await using fixture = await TuiFixture.open();
    const outer = await fixture.openAttachedTerminal("new -s work");
    await outer.pressKeys("seq -f 'row %g' 100", "Enter", "C-a", "|");
    await fixture.waitForSize("@2", 39, 22);
    await outer.dragMouse([5, 5]);
    await fixture.waitForFocus("@1");
    await outer.dragMouse([40, 9], [35, 9], [20, 10]);
    await fixture.waitForSize("@2", 59, 22);

    await outer.waitForText(/\nrow 80 [^]*\nrow 100/);
    await outer.dragMouse([4, 1], [5, 2]);
    await waitForClipboard(outer, "80\nrow 81");
    await outer.sendBytes("\x1b[<64;3;3M".repeat(4));
    await outer.waitForText(/─\nrow 68 [^]*COPY 12/);
    await outer.dragMouse([4, 3]);
    await outer.dragMouse([4, 3]);
    await waitForClipboard(outer, "70");
    await outer.sendBytes("\x1b[<65;3;3M".repeat(4));
    await outer.waitForNoText("COPY");
    expect((await outer.captureRows())[1]).toMatch(/^row 80 /);
  });

  it("copies the tabs that the program printed", async () => {
    await using fixture = await TuiFixture.open();
    const outer = await fixture.openAttachedTerminal("new -s work");
    await outer.pressKeys(String.raw`printf '\033[H\033[2Jall:\n\tcc\t-o  x\n'`, "Enter");
    await outer.waitForText(/all: *\n {8}cc/);
    const row = (await outer.captureRows()).findIndex((text) => text.startsWith("all:"));
    expect(row).toBeGreaterThanOrEqual(0);
    await outer.dragMouse([0, row], [30, row + 1]);
    await waitForClipboard(outer, "all:\n\tcc\t-o  x");
  });

  it("copy mode searches all history, and joins wrapped rows", async () => {
    await using fixture = await TuiFixture.open();
    const longLine = `${"x".repeat(76)} NEEDLE 日本 end`;
    fixture.box.writeFile("text", `${longLine}\n${"filler\n".repeat(5000)}`);
    const pane = await fixture.phux.pane(await fixture.createSession("work"));
    await pane.run("cat text");
    const outer = await fixture.openAttachedTerminal();
    await outer.pressKeys("C-a", "[");
    await outer.waitForText("COPY");
    await pane.run("seq 2000");
    await outer.pressKeys("?", "needle", "Enter");
    await outer.waitForText(/NEE\nDLE 日本 end\nfiller/);
    await outer.pressKeys("V", "y");
    await waitForClipboard(outer, longLine);
    await outer.pressKeys("C-a", "[", "/", "日", "Enter", "v", "w", "e", "Enter");
    await waitForClipboard(outer, "日本 end");
    await outer.pressKeys("C-a", "]");
    await outer.waitForText("2000\n$ 日本 end");
    expect((await outer.captureRows()).join()).not.toContain("COPY");
  });

  it("lists agents most urgent first, focuses those that are waiting, and notifies once", async () => {
    await using fixture = await TuiFixture.open();
    const { phux } = fixture;
    const outer = await fixture.openAttachedTerminal("new -s work");
    const states = {
      idler: "idle",
      worker: "working",
      finisher: "working",
      asker: "working",
    } as const;
    for (const [name, state] of Object.entries(states)) {
      await phux.call("agent.set", {
        target: await fixture.createSession(`s-${name}`),
        name,
        state,
      });
    }
    await phux.call("agent.set", { target: "@1", name: "mine", state: "done" });
    await outer.waitForText(/mine +done/);
    await phux.call("ask", { target: "@5", id: "q", question: "Deploy now?" });
    await outer.waitForText("1 waiting");
    await phux.call("agent.set", { target: "@4", name: "finisher", state: "done" });
    await outer.waitForText(
      /asker +blocked[^]*Deploy now\?[^]*finisher +done[^]*worker[^]*idler[^]*2 waiting/,
    );

    for (const [key, pane] of [
      ["q", "@5"],
      ["q", "@4"],
      ["q", "@5"],
      ["Q", "@1"],
    ]) {
      await outer.pressKeys("C-a", key);
      await fixture.waitForFocus(pane);
    }
    await outer.waitForText("1 waiting");
    expect(outer.output.match(/\x1b\]9;[^\x1b]*/g)![0]).toBe(
      "\x1b]9;phux: asker in s-asker: Deploy now?",
    );
    await outer.dragMouse([
      5,
      (await outer.captureRows()).findIndex((row) => row.includes("worker")),
    ]);
    await fixture.waitForFocus("@3");
    await outer.pressKeys("C-a", "b");
    await fixture.waitForSize("@3", 80, 23);
  });

  it("never writes an escape sequence from a title or name to the terminal", async () => {
    await using fixture = await TuiFixture.open();
    const maliciousText = "A\x1b]2;pwned\x07\x9b31m\x1b[2J\u202eZ";
    const outer = await fixture.openAttachedTerminal("new -s work", 120, 24);
    const target = await fixture.createSession("other");
    await fixture.phux.window.rename({ target: "@1", name: maliciousText });
    await fixture.phux.call("agent.set", { target, name: maliciousText, state: "blocked" });
    await outer.waitForText(/● A \]2;pwned[^]*0 A \]2;pwned/);
    await outer.pressKeys("C-a", "w");
    await outer.waitForText(/other:0 A \]2;pwned/);
    await waitUntil(() => expect(outer.output).toContain("\x1b]9;phux: A ]2;pwned"));
    expect(outer.output).not.toMatch(/\x1b\]2;pwned|\x9b|\u202e/);
  });

  it("applies the user's bindings, skips invalid ones, and reloads atomically", async () => {
    const formatConfig = (extraLines: string) =>
      `[keybindings]\nprefix = "C-b"\n[keybindings.prefix-table]\nc = "none"\n${extraLines}`;
    await using fixture = await TuiFixture.open(
      formatConfig(
        't = "new-windoe"\n[keybindings.global]\nM-v = { action = "split-pane", direction = "right" }',
      ),
    );
    const oldLog = fixture.box.writeFile("../state/phux/client-1.log", "long ago\n");
    utimesSync(oldLog, 0, 0);
    const outer = await fixture.openAttachedTerminal("new -s work", 140, 24);
    await outer.waitForText("unknown action 'new-windoe'; did you mean 'new-window'?");
    expect(await fixture.box.runOk("logs", "--client")).toContain("new-windoe");
    expect(existsSync(oldLog)).toBe(false);
    await outer.pressKeys("C-b", "c", "M-v", "C-b", "?", "split");
    await outer.waitForText(/M-v, C-b \|, C-b % +split right/);
    await outer.pressKeys("C-c", "C-b");
    await outer.waitForText(/d detach/);
    await outer.pressKeys("C-c");
    expect((await fixture.phux.ls()).terminals).toEqual(["@1", "@2"]);

    fixture.writeConfig(formatConfig('t = "new-window"'));
    await fixture.box.runOk("config", "reload");
    await outer.waitForText("config reloaded");
    fixture.writeConfig(formatConfig('t = "detach"\nC-nope = "detach"'));
    await fixture.box.runOk("config", "reload");
    await outer.waitForText("not reloaded");
    await outer.pressKeys("C-b", "t");
    await fixture.waitForFocus("@3");
  });

  it("runs a plugin's action by its key", async () => {
    await using fixture = await TuiFixture.open();
    const manifest = `id = "demo"\nname = "Demo"\nversion = "1.0.0"\nmin_phux_version = "0.1.0"\n[[actions]]\nid = "where"\ntitle = "Say where"\nkeys = "e"\ncommand = ["sh", "-c", "echo pane $PHUX_TERMINAL_ID"]`;
    await fixture.box.runOk(
      "plugin",
      "link",
      fixture.box.writeFile("demo/phux-plugin.toml", manifest),
    );
    const outer = await fixture.openAttachedTerminal();
    await outer.pressKeys("C-a", "e");
    await waitUntil(async () =>
      expect((await outer.captureRows()).at(-1)).toContain("where: pane 1"),
    );
  });

  it("keeps an ended pane readable, and Enter starts it again", async () => {
    await using fixture = await TuiFixture.open("defaults.retain-on-exit = true");
    const outer = await fixture.openAttachedTerminal(
      "new -s work -- sh -c 'echo run $PHUX_TERMINAL_ID; read _'",
    );
    await outer.pressKeys("Enter");
    await outer.waitForText(/run 1[^]*ended/);
    await outer.pressKeys("Enter");
    await outer.waitForText("run 2");
    expect((await fixture.phux.ls()).terminals).toEqual(["@2"]);
  });

  it("keeps running when each overlay is opened in a very small terminal", async () => {
    await using fixture = await TuiFixture.open();
    const outer = await fixture.openAttachedTerminal("new -s work");
    await fixture.phux.call("agent.set", { target: "@1", name: "日本", state: "blocked" });
    await outer.pressKeys("C-a", "|", "C-a", "-");
    await fixture.waitForFocus("@3");
    for (const [cols, rows] of [
      [1, 1],
      [3, 2],
      [2, 9],
      [55, 3],
      [9, 5],
    ]) {
      await outer.resizeWindow(cols, rows);
      await waitUntil(async () =>
        expect((await fixture.phux.call("snapshot", { target: "@3" })).rows).toBeLessThanOrEqual(
          rows,
        ),
      );
      for (const key of ["?", "w", ",", "x", "[", "A"]) {
        await outer.pressKeys("C-a", key);
        await outer.pressKeys("C-c");
      }
    }
    await outer.resizeWindow(80, 24);
    await outer.enterLine("clear; echo alive$((1))");
    await outer.waitForText(/─ @3 [^]*│alive1/);
  });
});
