import { getControlCode, type Key } from "@phux/protocol/KeyNames";
import type { Modes } from "../grid/GridTypes.ts";

export type KeyModes = Pick<Modes, "applicationCursor" | "kittyKeyboardFlags" | "modifyOtherKeys">;

const ESC = "\x1b";
const CSI = "\x1b[";
const SS3 = "\x1bO";

const kittyFlags = { disambiguate: 1, alternateKeys: 4, allKeys: 8, text: 16 };

const createKeyMap = <T>(entries: Record<string, T>) => new Map(Object.entries(entries));

/** Keys sent as `CSI 1 ; modifiers LETTER`. */
const letterKeys = createKeyMap({
  Up: "A",
  Down: "B",
  Right: "C",
  Left: "D",
  Home: "H",
  End: "F",
  F1: "P",
  F2: "Q",
  F3: "R",
  F4: "S",
});
/** Keys sent as `CSI NUMBER ; modifiers ~`. */
const tildeKeys = createKeyMap({
  Insert: 2,
  Delete: 3,
  PageUp: 5,
  PageDown: 6,
  F5: 15,
  F6: 17,
  F7: 18,
  F8: 19,
  F9: 20,
  F10: 21,
  F11: 23,
  F12: 24,
});
const characterKeys = createKeyMap({
  Enter: "\r",
  Tab: "\t",
  Escape: ESC,
  Backspace: "\x7f",
  Space: " ",
});

const getModifierCode = ({ shift, alt, ctrl }: Key): number =>
  1 + (shift ? 1 : 0) + (alt ? 2 : 0) + (ctrl ? 4 : 0);

const formatModifierField = (key: Key): string =>
  getModifierCode(key) > 1 ? `;${getModifierCode(key)}` : "";

const isControl = (character: string): boolean => character < " " || character === "\x7f";

/** Returns the sequence that a terminal in `modes` sends for one press of `key`. */
export function encodeKey(key: Key, modes: KeyModes): string {
  const isKittyProtocol =
    (modes.kittyKeyboardFlags & (kittyFlags.disambiguate | kittyFlags.allKeys)) !== 0;
  const field = formatModifierField(key);

  // The kitty protocol encodes F3 as `CSI 13 ~`, since `CSI R` is also a cursor position report.
  const number = isKittyProtocol && key.name === "F3" ? 13 : tildeKeys.get(key.name);
  if (number !== undefined) return `${CSI}${number}${field}~`;

  const letter = letterKeys.get(key.name);
  if (letter !== undefined) {
    if (field) return `${CSI}1${field}${letter}`;
    const isApplicationMode = modes.applicationCursor || key.name.startsWith("F");
    return (isApplicationMode && !isKittyProtocol ? SS3 : CSI) + letter;
  }

  // Only the first character of `M-text` is pressed with Alt.
  const text = characterKeys.get(key.name) ?? key.name;
  const [first = ""] = text;
  const character = key.shift ? first.toUpperCase() : first;
  const encoded = isKittyProtocol
    ? encodeKittyCharacter(key, character, modes.kittyKeyboardFlags)
    : encodeXtermCharacter(key, character, modes.modifyOtherKeys);
  return encoded + text.slice(first.length);
}

function encodeKittyCharacter(key: Key, character: string, flags: number): string {
  const isControlCharacter = isControl(character);
  const isText = !isControlCharacter && !key.ctrl && !key.alt;
  const isLegacyEncoded = isText || (getModifierCode(key) === 1 && character !== ESC);
  if (isLegacyEncoded && !(flags & kittyFlags.allKeys)) return character;

  const code = character.codePointAt(0);
  const base = character.toLowerCase().codePointAt(0);
  const effectiveKey = { ...key, shift: key.shift || base !== code };
  const codes = flags & kittyFlags.alternateKeys && base !== code ? `${base}:${code}` : base;
  if (isText && flags & kittyFlags.text)
    return `${CSI}${codes};${getModifierCode(effectiveKey)};${code}u`;
  return `${CSI}${codes}${formatModifierField(effectiveKey)}u`;
}

function encodeXtermCharacter(key: Key, character: string, modifyOtherKeys: number): string {
  const isBackTab = key.shift && character === "\t";
  const isModified = key.ctrl || key.alt || (key.shift && isControl(character) && !isBackTab);
  const controlCode = getControlCode(character);
  // modifyOtherKeys level 1 applies only to chords that have no legacy encoding.
  const hasLegacyEncoding = key.ctrl
    ? controlCode !== undefined || character === "\x7f"
    : !(key.shift && character === "\r");
  if (isModified && (modifyOtherKeys === 2 || (modifyOtherKeys === 1 && !hasLegacyEncoding))) {
    return `${CSI}27;${getModifierCode(key)};${character.codePointAt(0)}~`;
  }

  const prefix = key.alt ? ESC : "";
  if (isBackTab) return `${prefix}${CSI}Z`;
  if (!key.ctrl) return prefix + character;
  if (character === "\x7f") return `${prefix}\b`;
  return prefix + (controlCode === undefined ? character : String.fromCharCode(controlCode));
}
