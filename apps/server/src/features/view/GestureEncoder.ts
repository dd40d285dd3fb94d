// Encodes a client's keys, pastes, mouse and focus events as a terminal would, in a pane's modes.
import { type Key, parseKey } from "@phux/protocol/KeyNames";
import type { Gesture, MouseAction } from "@phux/protocol/View";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Modes } from "@phux/substrate/grid/GridTypes";
import { CELL_PIXELS } from "@phux/substrate/grid/Sequences";
import { encodeKey } from "@phux/substrate/input/KeyEncoder";
import { encodePaste } from "@phux/substrate/input/PasteEncoder";
import { type EncodedKeys, isInterruptKey } from "@phux/substrate/input/SendKeysEncoder";

const kittyAllKeysFlag = 8;
const noButton = 3;
const modifierBits = 4 | 8 | 16;
const motionBit = 32;

export function encodeGestures(gestures: readonly Gesture[], modes: Modes): EncodedKeys {
  let data = "";
  let typed = "";
  for (const gesture of gestures) {
    if ("text" in gesture) {
      data += encodeText(gesture.text, modes);
      typed += gesture.text;
    } else if ("key" in gesture) {
      data += encodeChord(gesture.key, modes);
      if (gesture.key === "Enter") typed += "\n";
    } else if ("paste" in gesture) {
      data += encodePaste(gesture.paste, modes);
      typed += gesture.paste.replace(/\r\n?/g, "\n");
    } else if ("mouse" in gesture) data += encodeMouse(gesture.mouse, modes);
    else if (modes.focusEvents) data += gesture.focus ? "\x1b[I" : "\x1b[O";
  }
  const interrupts = gestures.every(
    (gesture) => "key" in gesture && isInterruptKey(parseKey(gesture.key)),
  );
  return { data, typed, interrupts };
}

function encodeText(text: string, modes: Modes): string {
  if (!(modes.kittyKeyboardFlags & kittyAllKeysFlag)) return text;
  const noModifiers = { ctrl: false, alt: false, shift: false };
  return Array.from(text, (name) => encodeKey({ name, ...noModifiers }, modes)).join("");
}

/** With Ctrl, xterm sends the same control character for both keys of each pair. */
const controlAliases = new Map(
  ["2@", "3[", "4\\", "5]", "6^", "7_", "/_", "-_", "`@", "~^"].map((pair) => [pair[0], pair[1]]),
);

function encodeChord(chord: string, modes: Modes): string {
  const key: Key | undefined = parseKey(chord);
  if (!key)
    throw new PhuxError("invalid_key_spec", `'${chord.slice(0, 40)}' is not a valid key name`);
  const isLegacyEncoding = modes.kittyKeyboardFlags === 0 && modes.modifyOtherKeys === 0;
  if (!isLegacyEncoding || !key.ctrl || !/^[^@-_a-z]$/.test(key.name)) return encodeKey(key, modes);
  const alias = controlAliases.get(key.name);
  return encodeKey(alias ? { ...key, name: alias } : { ...key, ctrl: false }, modes);
}

function encodeMouse({ action, button, x, y }: MouseAction, modes: Modes): string {
  const { mouseTracking: tracking, mouseEncoding: encoding } = modes;
  const isDragging = (button & ~modifierBits) !== noButton;
  const isReported = {
    press: tracking !== "none",
    release: tracking !== "none" && tracking !== "x10",
    move: tracking === "any" || (tracking === "drag" && isDragging),
  };
  if (!isReported[action]) return "";
  const code = action === "move" ? button | motionBit : button;
  if (encoding !== "default") {
    const { width, height } = encoding === "sgr" ? { width: 1, height: 1 } : CELL_PIXELS;
    return `\x1b[<${code};${x * width + 1};${y * height + 1}${action === "release" ? "m" : "M"}`;
  }
  const bytes = [action === "release" ? (code & modifierBits) | noButton : code, x + 1, y + 1];
  // Input is sent as UTF-8, so each value plus 32 must be ASCII.
  if (bytes.some((byte) => byte > 95)) return "";
  return `\x1b[M${String.fromCharCode(...bytes.map((byte) => byte + 32))}`;
}
