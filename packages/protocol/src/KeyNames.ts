export interface Key {
  /** One of `keyNames`, or the text that the key types: one character, or several after `M-`. */
  readonly name: string;
  readonly ctrl: boolean;
  readonly alt: boolean;
  readonly shift: boolean;
}

export const keyNames: readonly string[] = [
  ..."Enter Tab BackTab Escape Space Backspace Delete Insert".split(" "),
  ..."Up Down Left Right Home End PageUp PageDown".split(" "),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];

const canonicalNames = new Map<string, string>([
  ...keyNames.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({
    return: "Enter",
    cr: "Enter",
    esc: "Escape",
    bspace: "Backspace",
    bs: "Backspace",
    del: "Delete",
    btab: "BackTab",
    "shift-tab": "BackTab",
    pgup: "PageUp",
    ppage: "PageUp",
    pgdn: "PageDown",
    pgdown: "PageDown",
    npage: "PageDown",
  }),
]);

/** The characters outside `@` to `~` that xterm or tmux turn into a control character with Ctrl. */
const controlAliases = new Map(
  Object.entries({
    " ": 0,
    2: 0,
    3: 27,
    4: 28,
    5: 29,
    6: 30,
    7: 31,
    "/": 31,
    "-": 31,
    8: 127,
    "?": 127,
  }),
);

/** The code that a legacy terminal sends for Ctrl with `character`, if Ctrl changes it at all. */
export const getControlCode = (character: string): number | undefined =>
  /^[@-~]$/.test(character) ? character.charCodeAt(0) & 0x1f : controlAliases.get(character);

const modifierPattern = /^(?:[CMS]-){1,3}/i;

/** The key that a word names, or undefined if the word is literal text. */
export function parseKey(word: string): Key | undefined {
  const prefix = modifierPattern.exec(word)?.[0].toUpperCase() ?? "";
  const rest = word.slice(prefix.length);
  const ctrl = prefix.includes("C");
  const alt = prefix.includes("M");
  const shift = prefix.includes("S");

  const name = canonicalNames.get(rest.toLowerCase());
  if (name === "BackTab") return { name: "Tab", ctrl, alt, shift: true };
  if (name !== undefined) return { name, ctrl, alt, shift };
  if (prefix === "" || rest === "") return undefined;
  if ((ctrl || shift) && !/^[ -~]$/.test(rest)) return undefined;
  if (rest === " ") return { name: "Space", ctrl, alt, shift };
  return { name: ctrl || shift ? rest.toLowerCase() : rest, ctrl, alt, shift };
}

/** A word that starts like a chord but names no key, such as `C-cc` or a bare `M-`. */
export const isMalformedChord = (word: string): boolean =>
  modifierPattern.test(word) && parseKey(word) === undefined;
