import { getControlCode, type Key, parseKey } from "@phux/protocol/KeyNames";
import type { Modes } from "../grid/GridTypes.ts";
import { encodeKey, type KeyModes } from "./KeyEncoder.ts";
import { encodePaste, findReplacedControl } from "./PasteEncoder.ts";

export interface EncodedKeys {
  readonly data: string;
  /** The text that the pane may echo, with "\n" for each Enter. */
  readonly typed: string;
  /** Whether the input is only keys that signal the foreground job. */
  readonly interrupts: boolean;
}

type SendModes = KeyModes & Pick<Modes, "alternateScreen" | "bracketedPaste">;

const isUnmodifiedKey = (key: Key | undefined, name: string): boolean =>
  key?.name === name && !key.ctrl && !key.alt && !key.shift;

const signalCodes = new Set<number | undefined>([0x03, 0x1a, 0x1c]);

/** Whether the terminal driver turns `key` into SIGINT, SIGTSTP or SIGQUIT. */
export const isInterruptKey = (key: Key | undefined): boolean =>
  key !== undefined &&
  key.ctrl &&
  !key.alt &&
  !key.shift &&
  signalCodes.has(getControlCode(key.name));

/**
 * Text before Enter is sent as a paste, so that a program does not treat the Enter as part of the
 * pasted burst. Editors and pagers are the exception: they read letters as commands, and would
 * insert a pasted `:wq` into the file. They are recognised by the alternate screen together with
 * application cursor keys, since shells and REPLs use the main screen, and full-screen agents use
 * normal cursor keys. For an editor with normal cursor keys, a colon or a preceding Escape
 * identifies a command.
 */
function shouldPaste(text: string, previous: Key | undefined, modes: SendModes): boolean {
  // A paste would replace control characters, which the caller intends as keys, with spaces.
  if (text === "" || findReplacedControl(text)) return false;
  if (!modes.alternateScreen) return true;
  return !modes.applicationCursor && !text.startsWith(":") && !isUnmodifiedKey(previous, "Escape");
}

/** Encodes the arguments of `send-keys`. With `literal`, key names are sent as text. */
export function encodeKeys(
  words: readonly string[],
  { literal = false }: { readonly literal?: boolean | undefined },
  modes: SendModes,
): EncodedKeys {
  const keys = words.map((word) => (literal ? undefined : parseKey(word)));
  let data = "";
  let typed = "";
  let text = "";
  let previous: Key | undefined;

  for (const [index, word] of words.entries()) {
    const key = keys[index];
    if (key === undefined) {
      text += word;
      continue;
    }
    const isEnter = isUnmodifiedKey(key, "Enter");
    data += isEnter && shouldPaste(text, previous, modes) ? encodePaste(text, modes) : text;
    data += encodeKey(key, modes);
    typed += text + (isEnter ? "\n" : isUnmodifiedKey(key, "Space") ? " " : "");
    text = "";
    previous = key;
  }
  return {
    data: data + text,
    typed: typed + text,
    interrupts: keys.length > 0 && keys.every(isInterruptKey),
  };
}
