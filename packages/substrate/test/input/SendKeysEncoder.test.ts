import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { hasProgram } from "../../../../test/support/programs.ts";
import { encodePaste, PASTE_END, PASTE_START } from "../../src/input/PasteEncoder.ts";
import { encodeKeys } from "../../src/input/SendKeysEncoder.ts";
import { createHome, openTerminal } from "../shell/TestTerminal.ts";

const promptModes = {
  alternateScreen: false,
  applicationCursor: false,
  bracketedPaste: true,
  kittyKeyboardFlags: 0,
  modifyOtherKeys: 0 as const,
};
const fullScreenModes = { ...promptModes, alternateScreen: true };
const bracketPaste = (text) => PASTE_START + text + PASTE_END;

it.each([
  [["a", "b", "Enter", "c"], promptModes, `${bracketPaste("ab")}\rc`],
  [["Enter"], promptModes, "\r"],
  [["a", "Tab", "b", "S-Enter"], promptModes, "a\tb\r"],
  [["a\x01b", "Enter"], promptModes, "a\x01b\r"],
  [["ls", "Enter"], { ...promptModes, applicationCursor: true }, `${bracketPaste("ls")}\r`],
  [["a\nb", "Enter"], { ...promptModes, bracketedPaste: false }, "a\rb\r"],
  [["fix it", "Enter"], fullScreenModes, `${bracketPaste("fix it")}\r`],
  [["/help", "Enter"], fullScreenModes, `${bracketPaste("/help")}\r`],
  [[":wq", "Enter"], fullScreenModes, ":wq\r"],
  [["Escape", "/word", "Enter"], fullScreenModes, "\x1b/word\r"],
])("pastes text only before an Enter at a prompt: %j", (words, modes, data) => {
  expect(encodeKeys(words, {}, modes).data).toBe(data);
});

it("types key names as text when literal", () => {
  expect(encodeKeys(["C-c", "Enter"], { literal: true }, promptModes)).toEqual({
    data: "C-cEnter",
    typed: "C-cEnter",
    interrupts: false,
  });
});

it("reports the text that may be echoed", () => {
  expect(encodeKeys(["C-u", "a", "Space", "b", "Enter", "c"], {}, promptModes).typed).toBe(
    "a b\nc",
  );
});

it("counts only signal keys as interrupts", () => {
  const lists = [["C-c"], ["C-Z", "C-\\"], ["C-c", "x"], ["C-M-c"], ["C-d"], []];
  const interrupts = lists.map((words) => encodeKeys(words, {}, promptModes).interrupts);
  expect(interrupts).toEqual([true, true, false, false, false, false]);
});

describe("on a real terminal", () => {
  function startProgram(argv, files = {}) {
    const { home, env } = createHome(files);
    const terminal = openTerminal({ argv, env });
    const sendKeys = (...words) => terminal.pty.write(encodeKeys(words, {}, terminal.modes).data);
    return { home, terminal, sendKeys };
  }

  it.skipIf(!hasProgram("vim")).each([
    [["ihello ", "Escape", ":wq", "Enter"], "hello one\ntwo\n"],
    [["dd", "Escape", ":wq", "Enter"], "two\n"],
    [["/two", "Enter", "dd", ":wq", "Enter"], "one\n"],
    [["inew", "Enter", "Escape", "Down", "x", "ZZ"], "new\none\nwo\n"],
  ])("edits in vim with %j", async (words, expected) => {
    const { home, terminal, sendKeys } = startProgram(["vim", "-u", "NONE", "-N", "f"], {
      f: "one\ntwo\n",
    });
    await terminal.waitForOutput(/two/);
    expect(terminal.modes.bracketedPaste).toBe(true);
    sendKeys(...words);
    await terminal.exited;
    expect(readFileSync(join(home, "f"), "utf8")).toBe(expected);
  });

  it.skipIf(!hasProgram("less"))("searches in less", async () => {
    const { terminal, sendKeys } = startProgram(["less", "f"], {
      f: `${"hay\n".repeat(99)}needle\nfound\n`,
    });
    await terminal.waitForOutput(/hay/);
    sendKeys("/needle", "Enter");
    expect(await terminal.waitForOutput(/found/)).toContain("needle");
  });

  it("pastes into bash, where a typed tab would complete", async () => {
    const { terminal, sendKeys } = startProgram(["bash", "--norc"]);
    await terminal.waitForOutput(/[$#] $/);
    sendKeys("printf '<%q>' 'a\tb'", "Enter");
    expect(await terminal.waitForOutput(/<[^%]+>/)).toContain("<$'a\\tb'>");
  });

  it.skipIf(!hasProgram("python3"))("defines and calls a function in python", async () => {
    const { terminal, sendKeys } = startProgram(["python3", "-q"]);
    await terminal.waitForOutput(/>>> /);
    terminal.pty.write(encodePaste("def f(x):\r\n    return x * 2\r\n", terminal.modes));
    sendKeys("Enter", "print('got', f(21))", "Enter");
    expect(await terminal.waitForOutput(/got \d+|Error/)).toContain("got 42");
  });
});
