import type { Modes } from "../grid/GridTypes.ts";

export const PASTE_START = "\x1b[200~";
export const PASTE_END = "\x1b[201~";

const [TAB, LF, CR, SPACE, DEL] = [0x09, 0x0a, 0x0d, 0x20, 0x7f];

/** Encodes `text` as one paste. Control characters, which could end it early, become spaces. */
export function encodePaste(text: string, modes: Pick<Modes, "bracketedPaste">): string {
  // The bytes are rewritten in place: a regular expression takes seconds over millions of matches.
  const bytes = Buffer.from(text);
  const lineBreak = modes.bracketedPaste ? LF : CR;
  let length = 0;
  for (let index = 0; index < bytes.length; index++) {
    let byte = bytes[index]!;
    if (byte === CR || byte === LF) {
      if (byte === CR && bytes[index + 1] === LF) index++;
      byte = lineBreak;
    } else if ((byte < SPACE && byte !== TAB) || byte === DEL) {
      byte = SPACE;
    } else if (byte === 0xc2 && bytes[index + 1]! < 0xa0) {
      // U+0080 to U+009F, the C1 controls.
      index++;
      byte = SPACE;
    }
    bytes[length++] = byte;
  }
  const body = bytes.toString("utf8", 0, length);
  return modes.bracketedPaste ? PASTE_START + body + PASTE_END : body;
}

const formatCodePoint = (character: string): string =>
  `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

/** Names the first control character that `encodePaste` replaces in `text`, if there is one. */
export function findReplacedControl(text: string): string | undefined {
  const control = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/.exec(text)?.[0];
  return control === undefined ? undefined : formatCodePoint(control);
}

/** Returns the reason why untrusted `text` is unsafe to paste in any mode, if there is one. */
export function findPasteHazard(text: string): string | undefined {
  if (!text.isWellFormed()) return "the text is not valid UTF-8";
  if (text.includes(PASTE_END)) return "the text contains the sequence that ends a bracketed paste";
  const control = /[\x00-\x08\x0a-\x1f\x7f-\x9f]/.exec(text)?.[0];
  if (control === undefined) return undefined;
  if (control === "\n" || control === "\r") return "the text contains a line break";
  return `the text contains the control character ${formatCodePoint(control)}`;
}
