import { expect, it } from "vitest";
import { InputDecoder } from "../src/terminal/InputDecoder.ts";

const cases = [
  ["\x01", { key: "C-a" }],
  ["\x00", { key: "C-Space" }],
  ["\x1f", { key: "C-_" }],
  ["\x7f", { key: "Backspace" }],
  ["\x1b", { key: "Escape" }],
  ["\x1bX", { key: "M-X" }],
  ["\x1b[", { key: "M-[" }],
  ["\x1b\r", { key: "M-Enter" }],
  ["\x1b\x02", { key: "C-M-b" }],
  ["\x1b\x1b[A", { key: "M-Up" }],
  ["\x1bOA", { key: "Up" }],
  ["\x1b[1;6D", { key: "C-S-Left" }],
  ["\x1b[15~", { key: "F5" }],
  ["\x1b[Z", { key: "S-Tab" }],
  ["\x1b[13;2u", { key: "S-Enter" }],
  ["\x1b[27;2;13~", { key: "S-Enter" }],
  ["\x1b[27;2;65~", { text: "A" }],
  ["\x1b[27;6;95~", { key: "C-_" }],
  ["\x1b[27u", { key: "Escape" }],
  ["\x1b[97;133u", { key: "C-a" }],
  ["\x1b[97:65;6u", { key: "C-S-a" }],
  ["\x1b[46:62;4u", { key: "M->" }],
  ["\x1b[1089::99;5u", { key: "C-c" }],
  ["\x1b[57414u", { key: "Enter" }],
  ["\x1b[<32;10;3M", { mouse: { action: "move", button: 0, x: 9, y: 2 } }],
  ["\x1b[O", { focus: false }],
  ["\x1b[200~\x01d\x1b[A\x1b[201~", { paste: "\x01d\x1b[A" }],
  ["\x1b]11;rgb:00/11/22\x1b\\", { answer: "\x1b]11;rgb:00/11/22\x1b\\" }],
  ["\x1bP1$r0m\x1b\\", { answer: "\x1bP1$r0m\x1b\\" }],
  ["\x1b[?62;22c", { answer: "\x1b[?62;22c" }],
];

it.for(cases)("decodes %j when split at any offset", ([input, event]) => {
  for (let splitOffset = 0; splitOffset < input.length; splitOffset++) {
    const decoder = new InputDecoder();
    const events = [
      ...decoder.decodeChunk(input.slice(0, splitOffset)),
      ...decoder.decodeChunk(input.slice(splitOffset)),
      ...decoder.flush(),
    ];
    expect(events).toEqual([event]);
  }
});

it.for(["\x1b[97;9u", "\x1b[57441;2u", "\x1b[99999999u", "\x1b[?1;2$y"])(
  "drops %j, which cannot be encoded for a pane",
  (input) => {
    expect(new InputDecoder().decodeChunk(`${input}a`)).toEqual([{ text: "a" }]);
  },
);

it("ends an unterminated paste on flush", () => {
  const decoder = new InputDecoder();
  expect([
    ...decoder.decodeChunk("\x1b[200~cut off"),
    ...decoder.flush(),
    ...decoder.decodeChunk("x"),
  ]).toEqual([{ paste: "cut off" }, { text: "x" }]);
});
