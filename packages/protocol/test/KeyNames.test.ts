import { expect, it } from "vitest";
import { isMalformedChord, keyNames, parseKey } from "../src/KeyNames.ts";

const plain = { ctrl: false, alt: false, shift: false };

it("reads every listed name in any case", () => {
  for (const name of keyNames.filter((name) => name !== "BackTab")) {
    expect(parseKey(name.toUpperCase())).toEqual({ ...plain, name });
  }
});

it.each([
  ["return", { name: "Enter" }],
  ["cr", { name: "Enter" }],
  ["Esc", { name: "Escape" }],
  ["BSpace", { name: "Backspace" }],
  ["bs", { name: "Backspace" }],
  ["del", { name: "Delete" }],
  ["pgup", { name: "PageUp" }],
  ["pgdn", { name: "PageDown" }],
  ["pgdown", { name: "PageDown" }],
  ["backtab", { name: "Tab", shift: true }],
  ["shift-tab", { name: "Tab", shift: true }],
  ["c-C", { name: "c", ctrl: true }],
  ["C--", { name: "-", ctrl: true }],
  ["M-X", { name: "X", alt: true }],
  ["M-Word", { name: "Word", alt: true }],
  ["S-M-C-f5", { name: "F5", ctrl: true, alt: true, shift: true }],
])("reads %s", (word, key) => {
  expect(parseKey(word)).toEqual({ ...plain, ...key });
  expect(isMalformedChord(word)).toBe(false);
});

it.each(["", "a", "F13", "constructor", "Enter ", "-C"])("takes %j for text", (word) => {
  expect([parseKey(word), isMalformedChord(word)]).toEqual([undefined, false]);
});

it.each(["C-cc", "M-", "C-", "C-é", "C-M-", "S-Entr"])("finds %s malformed", (word) => {
  expect([parseKey(word), isMalformedChord(word)]).toEqual([undefined, true]);
});
