// Each chord has one canonical spelling, so that a binding and a key press compare as strings.
import { getControlCode, type Key, parseKey } from "@phux/protocol/KeyNames";

export const isCharacter = (text: string): boolean => /^.$/su.test(text);

export function formatChord({ name, ctrl, alt, shift }: Key): string {
  const isShiftedCharacter = shift && !ctrl && isCharacter(name);
  const modifiers = `${ctrl ? "C-" : ""}${alt ? "M-" : ""}${shift && !isShiftedCharacter ? "S-" : ""}`;
  return modifiers + (isShiftedCharacter ? name.toUpperCase() : name);
}

/** The names by which `InputDecoder` reports the control codes 0 and 28 to 31. */
const legacyControlNames = new Map(
  ["Space", "\\", "]", "^", "_"].map((name) => [
    getControlCode(name === "Space" ? " " : name),
    name,
  ]),
);

/** Returns the chord that a legacy terminal reports when `chord` is pressed: `C-_` for `C-/`. */
export function getLegacyChord(chord: string): string {
  const key = parseKey(chord);
  const name = key?.ctrl && legacyControlNames.get(getControlCode(key.name));
  return name ? formatChord({ ...key, name }) : chord;
}

/** Returns the canonical spelling of `word`, or undefined if `word` is not a chord. */
export function parseChord(word: string): string | undefined {
  if (isCharacter(word)) return word === " " ? "Space" : word;
  // `A-` is another spelling of `M-`.
  const key = parseKey(word.replace(/^((?:[CS]-)*)A-(?=.)/, "$1M-"));
  return key && (isCharacter(key.name) || parseKey(key.name)) ? formatChord(key) : undefined;
}
