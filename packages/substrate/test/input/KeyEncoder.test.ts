import { keyNames, parseKey } from "@phux/protocol/KeyNames";
import { expect, it } from "vitest";
import { encodeKey } from "../../src/input/KeyEncoder.ts";

const encodeWord = (word, modes = {}) =>
  encodeKey(parseKey(word)!, {
    applicationCursor: false,
    kittyKeyboardFlags: 0,
    modifyOtherKeys: 0,
    ...modes,
  });

it.each([
  ["Enter", {}, "\r"],
  ["S-Enter", {}, "\r"],
  ["BSpace", {}, "\x7f"],
  ["BackTab", {}, "\x1b[Z"],
  ["C-c", {}, "\x03"],
  ["C-Space", {}, "\0"],
  ["C-M-a", {}, "\x1b\x01"],
  ["M-Word", {}, "\x1bWord"],
  ["S-a", {}, "A"],
  ["Up", {}, "\x1b[A"],
  ["F1", {}, "\x1bOP"],
  ["S-F5", {}, "\x1b[15;2~"],
  ["Home", { applicationCursor: true }, "\x1bOH"],
  ["C-Left", { applicationCursor: true }, "\x1b[1;5D"],
  ["S-Enter", { kittyKeyboardFlags: 1 }, "\x1b[13;2u"],
  ["Enter", { kittyKeyboardFlags: 1 }, "\r"],
  ["Space", { kittyKeyboardFlags: 1 }, " "],
  ["Escape", { kittyKeyboardFlags: 1 }, "\x1b[27u"],
  ["C-c", { kittyKeyboardFlags: 1 }, "\x1b[99;5u"],
  ["BackTab", { kittyKeyboardFlags: 1 }, "\x1b[9;2u"],
  ["F3", { kittyKeyboardFlags: 1 }, "\x1b[13~"],
  ["Up", { kittyKeyboardFlags: 1, applicationCursor: true }, "\x1b[A"],
  ["M-A", { kittyKeyboardFlags: 5 }, "\x1b[97:65;4u"],
  ["Enter", { kittyKeyboardFlags: 8 }, "\x1b[13u"],
  ["S-a", { kittyKeyboardFlags: 24 }, "\x1b[97;2;65u"],
  ["C-c", { modifyOtherKeys: 1 }, "\x03"],
  ["C-Enter", { modifyOtherKeys: 1 }, "\x1b[27;5;13~"],
  ["C-c", { modifyOtherKeys: 2 }, "\x1b[27;5;99~"],
  ["S-Enter", { modifyOtherKeys: 2 }, "\x1b[27;2;13~"],
  ["BackTab", { modifyOtherKeys: 2 }, "\x1b[Z"],
  ["Escape", { modifyOtherKeys: 2 }, "\x1b"],
])("encodes %s under %j", (word, modes, data) => {
  expect(encodeWord(word, modes)).toBe(data);
});

it("encodes every named key distinctly, and never as its name", () => {
  const encodings = keyNames.map((name) => encodeWord(name));
  expect(new Set(encodings).size).toBe(keyNames.length);
  expect(encodings.filter((data) => /^\w/.test(data))).toEqual([]);
});

it.each([
  ["2@`", "\0\0\0"],
  ["3[{4\\|5]}6^~", "\x1b\x1b\x1b\x1c\x1c\x1c\x1d\x1d\x1d\x1e\x1e\x1e"],
  ["7_/-", "\x1f\x1f\x1f\x1f"],
  ["8?", "\x7f\x7f"],
  ["019!\"#$%&'()*+,.:;<=>", "019!\"#$%&'()*+,.:;<=>"],
])("encodes Ctrl with each of %s", (characters, expected) => {
  const encodeEach = (prefix) => characters.split("").map((key) => encodeWord(prefix + key));
  expect(encodeEach("C-").join("")).toBe(expected);
  expect(encodeEach("C-M-")).toEqual(expected.split("").map((data) => `\x1b${data}`));
});
