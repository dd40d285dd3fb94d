// Decodes terminal input: legacy keys, xterm's modifyOtherKeys, the kitty keyboard protocol, SGR
// mouse reports, focus events, bracketed paste, and replies to queries.
import type { Gesture } from "@phux/protocol/View";
import { formatChord, isCharacter } from "./Chords.ts";

export type TerminalEvent = Gesture | { readonly answer: string };

const pasteStart = "\x1b[200~";
const pasteEnd = "\x1b[201~";

const textPattern = /[^\x00-\x1f\x7f]+/y;
const csiPattern = /\x1b\[(\[?[0-?]*)[ -/]*([@-~])/y;
const ss3Pattern = /\x1bO(\d?)([A-Z])/y;
const replyPattern = /\x1b(?:\]\d+;|P[01]\$r)[^\x07\x1b]*(?:\x07|\x1b\\)/y;
const incompletePattern =
  /\x1b(?:\x1b?(?:\[\[?[0-?]*[ -/]*|O\d?)?|\]\d*|P[01]?\$?|(?:\]\d+;|P[01]\$r)[^\x07\x1b]{0,256}\x1b?)$/y;

const parseKeyTable = (list: string): Map<string, string> =>
  new Map(list.split(" ").map((pair) => pair.split("→") as [string, string]));

const keysByFinalByte = parseKeyTable(
  "A→Up B→Down C→Right D→Left H→Home F→End P→F1 Q→F2 R→F3 S→F4 M→Enter",
);
const keysByTildeNumber = parseKeyTable(
  "1→Home 2→Insert 3→Delete 4→End 5→PageUp 6→PageDown 7→Home 8→End 11→F1 12→F2 13→F3 14→F4 " +
    "15→F5 17→F6 18→F7 19→F8 20→F9 21→F10 23→F11 24→F12",
);
const keysByCodePoint = parseKeyTable("9→Tab 13→Enter 27→Escape 32→Space 127→Backspace");
const firstKeypadCode = 57399;
const keypadKeys =
  "0 1 2 3 4 5 6 7 8 9 . / * - + Enter = , Left Right Up Down PageUp PageDown Home End Insert Delete".split(
    " ",
  );

const [shiftBit, altBit, ctrlBit] = [1, 2, 4];
/** Super, Hyper and Meta, which cannot be forwarded to a pane. */
const unsupportedModifierBits = 8 | 16 | 32;

function createKeyGesture(name: string | undefined, modifierBits: number): Gesture | undefined {
  if (name === undefined || modifierBits & unsupportedModifierBits) return undefined;
  const modifiers = {
    ctrl: !!(modifierBits & ctrlBit),
    alt: !!(modifierBits & altBit),
    shift: !!(modifierBits & shiftBit),
  };
  const normalizedName = modifiers.ctrl && isCharacter(name) ? name.toLowerCase() : name;
  const key = formatChord({ name: normalizedName, ...modifiers });
  if (key === "Space") return { text: " " };
  if (isCharacter(key)) return { text: key };
  // A Ctrl chord can name only an ASCII character.
  return modifiers.ctrl && name > "~" ? undefined : { key };
}

function getKeyName(code: number): string | undefined {
  if (code >= 0xe000 && code <= 0xf8ff) return keypadKeys[code - firstKeypadCode];
  if (code === 8) return "Backspace";
  return (
    keysByCodePoint.get(String(code)) ??
    (code > 32 && code < 0x110000 ? String.fromCodePoint(code) : undefined)
  );
}

/** For a key reported as its shifted character. Drops Shift from a symbol, which implies it. */
const createShiftedKeyGesture = (
  name: string | undefined,
  modifierBits: number,
): Gesture | undefined =>
  createKeyGesture(name, name && /^\P{L}$/u.test(name) ? modifierBits & ~shiftBit : modifierBits);

function decodeLegacyKey(character: string, modifierBits: number): Gesture | undefined {
  const code = character.codePointAt(0)!;
  if (code >= 32 || keysByCodePoint.has(String(code)))
    return createKeyGesture(getKeyName(code), modifierBits);
  return createKeyGesture(
    code === 0 ? "Space" : String.fromCharCode(code + 64),
    modifierBits | ctrlBit,
  );
}

function decodeCsi(parameters: string, final: string): Gesture | undefined {
  if (parameters[0] === "<") {
    const [code = 0, x = 1, y = 1] = parameters.slice(1).split(";").map(Number);
    const action = final === "m" ? "release" : code & 32 ? "move" : "press";
    return { mouse: { action, button: code & ~32, x: x - 1, y: y - 1 } };
  }
  // The Linux console's F1 to F5.
  if (parameters === "[") return createKeyGesture(`F${final.charCodeAt(0) - 64}`, 0);
  if (final === "I" || final === "O") return { focus: final === "I" };
  const [first = "", modifiers = "", third] = parameters.split(";");
  const modifierBits = (Number.parseInt(modifiers) || 1) - 1;
  if (final === "Z") return createKeyGesture("Tab", modifierBits | shiftBit);
  if (final === "~") {
    if (first === "27") return createShiftedKeyGesture(getKeyName(Number(third)), modifierBits);
    return createKeyGesture(keysByTildeNumber.get(first), modifierBits);
  }
  if (final !== "u") return createKeyGesture(keysByFinalByte.get(final), modifierBits);
  const [code = 0, shiftedCode, baseLayoutCode] = first.split(":").map(Number);
  if (modifierBits & ctrlBit && code > 127 && baseLayoutCode)
    return createKeyGesture(getKeyName(baseLayoutCode), modifierBits);
  return shiftedCode
    ? createShiftedKeyGesture(getKeyName(shiftedCode), modifierBits)
    : createKeyGesture(getKeyName(code), modifierBits);
}

export class InputDecoder {
  #pendingInput = "";
  #pasteChunks: string[] | undefined;

  /**
   * How long to wait for more input before calling `flush`. Undefined if no input is incomplete.
   */
  get flushDelayMs(): number | undefined {
    if (this.#pasteChunks) return 5000;
    // Escape and Alt+letter are complete keys as well as sequence prefixes, so their delay is
    // short.
    return this.#pendingInput === "" ? undefined : this.#pendingInput.length <= 2 ? 10 : 500;
  }

  decodeChunk(chunk: string): TerminalEvent[] {
    return this.#decodeInput(this.#pendingInput + chunk, false);
  }

  /** Decodes the incomplete input as if it were complete. */
  flush(): TerminalEvent[] {
    return this.#decodeInput(this.#pendingInput + (this.#pasteChunks ? pasteEnd : ""), true);
  }

  #decodeInput(input: string, isFinal: boolean): TerminalEvent[] {
    const events: TerminalEvent[] = [];
    let offset = 0;
    const consumePattern = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = offset;
      const match = pattern.exec(input);
      if (match) offset = pattern.lastIndex;
      return match;
    };
    const decodeKey = (modifierBits: number): Gesture | undefined => {
      let match;
      if ((match = consumePattern(csiPattern)))
        return addAltModifier(decodeCsi(match[1]!, match[2]!), modifierBits);
      if ((match = consumePattern(ss3Pattern))) {
        return createKeyGesture(
          keysByFinalByte.get(match[2]!),
          modifierBits | ((Number(match[1]) || 1) - 1),
        );
      }
      const character = consumePattern(/./suy)![0];
      const isAltPrefix = character === "\x1b" && modifierBits === 0 && offset < input.length;
      return isAltPrefix ? decodeKey(altBit) : decodeLegacyKey(character, modifierBits);
    };

    this.#pendingInput = "";
    while (offset < input.length) {
      let match;
      if (this.#pasteChunks) {
        const end = input.indexOf(pasteEnd, offset);
        const contentEnd = end < 0 ? Math.max(offset, input.length - pasteEnd.length + 1) : end;
        this.#pasteChunks.push(input.slice(offset, contentEnd));
        if (end < 0) {
          this.#pendingInput = input.slice(contentEnd);
          break;
        }
        events.push({ paste: this.#pasteChunks.join("") });
        this.#pasteChunks = undefined;
        offset = end + pasteEnd.length;
      } else if ((match = consumePattern(textPattern))) events.push({ text: match[0] });
      else if (input.startsWith(pasteStart, offset)) {
        this.#pasteChunks = [];
        offset += pasteStart.length;
      } else if ((match = consumePattern(replyPattern) ?? consumePattern(/\x1b\[\?[\d;]*c/y)))
        events.push({ answer: match[0] });
      else if (!isFinal && (match = consumePattern(incompletePattern)))
        this.#pendingInput = match[0];
      else {
        const event = decodeKey(0);
        if (event) events.push(event);
      }
    }
    return events;
  }
}

/** An ESC byte before a key's sequence means Alt. */
function addAltModifier(gesture: Gesture | undefined, modifierBits: number): Gesture | undefined {
  if (modifierBits === 0 || !gesture || !("key" in gesture)) return gesture;
  return { key: gesture.key.replace(/^(C-)?(M-)?/, "$1M-") };
}
