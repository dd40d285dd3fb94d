import { expect, it } from "vitest";
import {
  encodePaste,
  PASTE_END,
  PASTE_START,
  findPasteHazard,
} from "../../src/input/PasteEncoder.ts";

it("keeps tabs and Unicode, and sends each kind of line break once", () => {
  const text = "\ufeffa\r\n\té\u00a0\n語\r🙂";
  expect(encodePaste(text, { bracketedPaste: false })).toBe("\ufeffa\r\té\u00a0\r語\r🙂");
  expect(encodePaste(text, { bracketedPaste: true })).toBe(
    `${PASTE_START}\ufeffa\n\té\u00a0\n語\n🙂${PASTE_END}`,
  );
});

it("replaces control characters, so that a paste cannot end early or send a key", () => {
  expect(encodePaste(`a${PASTE_END}\x03\0\x7f\x9bb`, { bracketedPaste: true })).toBe(
    `${PASTE_START}a [201~    b${PASTE_END}`,
  );
});

it("encodes 16 MB of line breaks without loss", () => {
  const encoded = encodePaste("\r\n".repeat(2 ** 23), { bracketedPaste: false });
  expect(encoded === "\r".repeat(2 ** 23)).toBe(true);
});

it.each([
  ["a\nb", /line break/],
  ["a\rb", /line break/],
  [`a${PASTE_END}`, /ends a bracketed paste/],
  ["a\x03", /U\+0003/],
  ["a\x9b", /U\+009B/],
  ["a\ud800", /UTF-8/],
])("reports the reason why %j is unsafe", (text, reason) => {
  expect(findPasteHazard(text)).toMatch(reason);
});

it("accepts a single line with tabs", () => {
  expect(findPasteHazard("a\tb 語🙂")).toBeUndefined();
});
