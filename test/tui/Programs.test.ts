import { describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { TuiFixture, waitUntil } from "./TuiFixture.ts";

const numberedLines = Array.from({ length: 300 }, (_, index) => `line ${index + 1}\n`).join("");

describe.skipIf(!hasProgram("tmux"))("programs in an attached pane", () => {
  it.skipIf(!hasProgram("vim") || !hasProgram("less"))(
    "vim, less and a blocked agent match their snapshots, before and after a resize",
    async () => {
      await using fixture = await TuiFixture.open();
      const { phux, box } = fixture;
      box.writeFile("text", numberedLines);
      await fixture.createSession("work", "vim", "-u", "DEFAULTS", "-n", "text");
      await phux.call("split", { target: "@1", direction: "right" });
      await phux.call("split", { target: "@1", direction: "down", command: ["less", "text"] });
      const outer = await fixture.openAttachedTerminal("attach", 150, 40);
      const agent = await phux.pane("@2");
      await agent.agent.start({ name: "builder", kind: "claude" });
      await agent.agent.prompt("ask");
      await outer.waitForText(/● builder +blocked/);
      const { question } = (await agent.agent.show()).agents[0];
      await outer.waitForText(new RegExp(`^   ${question.question.slice(0, 10)}`, "m"));

      await outer.pressKeys("G", "o", "typed in vim", "Escape");
      await outer.waitForText("typed in vim");
      await outer.waitForNoText("INSERT");
      await outer.pressKeys("C-a", "j", "G");
      await outer.waitForText("(END)");
      await outer.waitForPaneContent(phux, "@1", 30, 1);
      await outer.waitForPaneContent(phux, "@3", 30, 21);
      await outer.waitForPaneContent(phux, "@2", 91, 1);

      await outer.resizeWindow(121, 31);
      await fixture.waitForSize("@1", 48, 14);
      await outer.waitForPaneContent(phux, "@1", 24, 1);
      await outer.waitForPaneContent(phux, "@3", 24, 16);
      await outer.waitForPaneContent(phux, "@2", 73, 1);

      await outer.pressKeys("C-a", "q", "Enter");
      await outer.waitForNoText("blocked");
      await outer.pressKeys("C-a", "Q", "C-a", "k", ":wq", "Enter");
      await waitUntil(() => expect(box.readFile("text")).toBe(`${numberedLines}typed in vim\n`));
    },
  );

  const styledOutput =
    "\x1b[38;2;255;135;0;4:3;58;5;9mcurly\x1b[0m \x1b]8;;https://example.com/\x1b\\link\x1b]8;;\x1b\\ 日本語|\x1b[5 q\r\n";

  it("keeps true colour, underlines, links, wide characters and the cursor", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createInputRecorder("work", styledOutput);
    const outer = await fixture.openAttachedTerminal();
    await outer.waitForText("curly link 日本語|\nlistening");
    const cells = await outer.runTmux("capture-pane", "-pe");
    for (const style of ["38;2;255;135;0", "4:3", "58;5;9"]) expect(cells).toContain(style);
    expect(await outer.expandFormat("#{cursor_x},#{cursor_y}")).toBe("9,1");
    await waitUntil(() =>
      expect(outer.output).toContain("\x1b]8;;https://example.com/\x1b\\link\x1b]8;;\x1b\\"),
    );
    expect(outer.output).toContain("\x1b[5 q");
  });

  it("with 256 colours and NO_COLOR, gives the pane the nearest colour and the chrome none", async () => {
    await using fixture = await TuiFixture.open();
    await fixture.createInputRecorder("work", styledOutput);
    const outer = await fixture.openTerminal();
    await outer.attachClient("attach", "env -u TMUX -u COLORTERM TERM=xterm-256color NO_COLOR=1");
    await waitUntil(() => expect(outer.output).toContain("\x1b[0;4;38;5;208mcurly"));
    expect((await outer.runTmux("capture-pane", "-pe")).match(/[345]8;[\d;]+/g)).toEqual([
      "38;5;208",
    ]);
  });

  it.for([
    ["nothing", "", "\r\x1bOP\x1b[Aé\x01a\rb\x1f"],
    ["the kitty keyboard", "\x1b[>1u", "\x1b[13;2u\x1b[P\x1b[Aé\x1b[97;5ua\rb\x1b[47;5u"],
    [
      "focus, paste, cursor keys and the mouse",
      "\x1b[?1004;2004;1;1002;1006h",
      "\x1b[I\r\x1bOP\x1bOAé\x01\x1b[200~a\nb\x1b[201~\x1b[O\x1b[<0;3;2M\x1b[<32;5;2M\x1b[<0;5;2m\x1f",
    ],
  ])("encodes input for a program that enabled %s", async ([, modes, expected]) => {
    await using fixture = await TuiFixture.open("status.position = 'top'");
    const readInput = await fixture.createInputRecorder("work", modes);
    const outer = await fixture.openAttachedTerminal();
    await outer.sendBytes("\x1b[27;2;13~\x1bOP\x1b[Aé\x01\x01\x1b[200~a\rb\x1b[201~\x1b[O");
    if (modes.includes("1002")) await outer.dragMouse([2, 2], [4, 2]);
    await outer.sendBytes("\x1b[47;5u");
    await waitUntil(() => expect(readInput()).toBe(expected));
  });

  it("answers each query once and in order, with no viewer or two, and not again after a reattach or restart", async () => {
    await using fixture = await TuiFixture.open();
    fixture.box.writeFile(
      "ask",
      "\x1b[H\x1b[c\x1b[6n\x1b[?u\x1b]10;?\x07\x1b]11;?\x07\x1b[>q\x1b[18t",
    );
    const formatReplies = (foreground: string, background: string, rows: number) =>
      `\x1b[?62;22c\x1b[1;1R\x1b[?0u\x1b]10;rgb:${foreground}\x07\x1b]11;rgb:${background}\x07\x1bP>|phux\x1b\\\x1b[8;${rows};80t`;
    const script = "stty raw -echo; mkfifo go; (cat ask; cat go ask) & exec cat > input";
    const pane = await fixture.createSession("work", "sh", "-c", script);
    let expected = formatReplies("ffff/ffff/ffff", "0000/0000/0000", 24);
    const waitForExpectedInput = () =>
      waitUntil(() => expect(fixture.box.readFile("input")).toBe(expected));
    await waitForExpectedInput();

    const outers = [await fixture.openTerminal(), await fixture.openTerminal()];
    for (const outer of outers) {
      await outer.runTmux("set", "-g", "window-style", "fg=#102030,bg=#fdf6e3");
      await outer.attachClient();
    }
    await fixture.waitForSize(pane, 80, 23);
    await fixture.box.runScript(": > go");
    expected += formatReplies("1010/2020/3030", "fdfd/f6f6/e3e3", 23);
    await waitForExpectedInput();

    await outers[0].pressKeys("C-a", "d");
    await outers[0].waitForText("status=0");
    await outers[0].attachClient();
    await fixture.box.runOk("server", "restart");
    await outers[0].pressKeys("!");
    expected += "!";
    await waitForExpectedInput();
  });

  it("never shows half of a synchronized update, even between consecutive updates", async () => {
    await using fixture = await TuiFixture.open();
    // Every write ends inside an update, with the two rows differing.
    const loop = String.raw`for n in $(seq 100 130); do printf '\e[2H%s\e[?2026l\e[?2026h\e[H%s' $((n - 1)) $n; read -rs; done`;
    const pane = await fixture.phux.pane(
      await fixture.createSession("work", "bash", "-c", String.raw`printf '\e[H99'; ${loop}`),
    );
    await pane.wait({ until: "100" });
    const frames = fixture.phux.stream("view.screen", {
      view: "1".repeat(32),
      target: pane.terminal,
    });
    const rowsByIndex = new Map();
    await pane.sendKeys(["Enter"]);
    for await (const { lines } of frames) {
      for (const [y, text] of lines) rowsByIndex.set(y, text);
      expect(rowsByIndex.get(0)).toBe(rowsByIndex.get(1));
      if (Number(rowsByIndex.get(0)) >= 103) break;
      await pane.sendKeys(["Enter"]);
    }
  });

  it("stops sending frames to a client that acknowledges none, and then sends the newest", async () => {
    await using fixture = await TuiFixture.open();
    const pane = await fixture.phux.pane(await fixture.createSession("work"));
    await pane.resize({ cols: 500, rows: 50 });
    const viewTarget = { view: "1".repeat(32), target: pane.terminal };
    const frames = [];
    const stream = fixture.phux.stream("view.screen", viewTarget);
    const reading = (async () => {
      for await (const frame of stream) frames.push(frame);
    })();
    for (let round = 0; round < 8; round++) await pane.run(`seq -f '%400g' ${round}00 ${round}99`);
    await pane.run("echo THE$((0))END");
    expect(frames.filter(({ ack }) => ack)).toHaveLength(4);
    expect(JSON.stringify(frames)).not.toContain("THE0END");
    await fixture.phux.call("view.ack", viewTarget);
    await waitUntil(() => expect(JSON.stringify(frames)).toContain("THE0END"));
    stream.close();
    await reading;
  });

  it.skipIf(process.platform === "darwin").for([
    ["cat > copied", "copied 6 bytes", "日本"],
    ["exit 1", "asked the terminal to copy 6 bytes", ""],
  ])("reports the result of a clipboard tool that runs `%s`", async ([script, message, text]) => {
    await using fixture = await TuiFixture.open();
    fixture.box.writeFile("copied", "");
    fixture.box.writeFile("bin/wl-copy", `#!/bin/sh\n${script}\n`, 0o755);
    const pane = await fixture.phux.pane(await fixture.createSession("work"));
    const outer = await fixture.openTerminal();
    await outer.attachClient("attach", "WAYLAND_DISPLAY=test");
    await pane.run(String.raw`printf '\e]52;c;%s\a' ${Buffer.from("日本").toString("base64")}`);
    await outer.waitForText(message);
    expect(fixture.box.readFile("copied")).toBe(text);
    expect(await outer.runTmux("show-buffer")).toBe("日本");
  });

  it.for(["allow", "ask", "deny"])(
    "clipboard-write = %s applies to the focused pane's live output",
    async (policy) => {
      await using fixture = await TuiFixture.open(`defaults.clipboard-write = "${policy}"`);
      const buildCopyCommand = (text: string) =>
        String.raw`printf '\e]52;c;%s\a' ${btoa(text)}; echo sent-${text}`;
      const focused = await fixture.phux.pane(await fixture.createSession("work"));
      const other = await fixture.phux.pane(
        await fixture.phux.call("split", { target: "@1", direction: "down" }),
      );
      await focused.run(buildCopyCommand("earlier"));
      const outer = await fixture.openAttachedTerminal();
      await other.run(buildCopyCommand("unfocused"));
      await outer.waitForText(/^sent-unfocused/m);
      await focused.run(buildCopyCommand("wanted"));
      if (policy === "ask") {
        await outer.waitForText("wants to put 6 bytes");
        await outer.pressKeys("y");
      }
      await outer.waitForText(/^sent-wanted/m);
      await outer.pressKeys("C-a", "d");
      await outer.waitForText("status=0");
      expect(await outer.runTmux("list-buffers", "-F", "#{buffer_sample}")).toBe(
        policy === "deny" ? "" : "wanted\n",
      );
    },
  );
});
