// OSC 4 and 10 to 12, which set and query the palette and the default colours, and their resets.
import type { Emulator } from "./xterm/Emulator.ts";

export interface DefaultColors {
  /** `#rrggbb` */
  readonly foreground: string;
  readonly background: string;
}

export interface ColorSettings {
  colors: DefaultColors;
  /** The colours that the program has set, as `rgb:rrrr/gggg/bbbb`, by `4;INDEX` or OSC code. */
  colorOverrides: Record<string, string>;
}

const MAX_PAYLOAD_LENGTH = 65_536;
/** xterm's first 16 colours. */
const BASE_PALETTE = (
  "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 " +
  "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
).split(" ");

function getPaletteColor(index: number): string {
  if (index < 16) return BASE_PALETTE[index]!;
  const levels =
    index >= 232
      ? Array.from({ length: 3 }, () => 8 + (index - 232) * 10)
      : [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6).map((n) => n && 55 + n * 40);
  return Buffer.from(levels).toString("hex");
}

const formatColor = (rrggbb: string): string =>
  `rgb:${[0, 2, 4].map((offset) => rrggbb.slice(offset, offset + 2).repeat(2)).join("/")}`;

/** Parses X11's `rgb:R/G/B`, whose digits are scaled, and `#RGB`, whose digits are the high ones. */
function parseColor(specification: string): string | undefined {
  const scaled = /^rgb:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})$/i.exec(specification);
  const digitCount = (specification.length - 1) / 3;
  const channels = /^#(?:[\da-f]{3}){1,4}$/i.test(specification)
    ? [0, 1, 2].map(
        (index) => specification.slice(1 + index * digitCount).slice(0, digitCount) + "0",
      )
    : scaled?.slice(1).map((digits) => digits.repeat(2));
  return (
    channels &&
    formatColor(
      channels
        .map((digits) => digits.slice(0, 2))
        .join("")
        .toLowerCase(),
    )
  );
}

export function resetPalette({ colorOverrides }: ColorSettings): void {
  for (const key of Object.keys(colorOverrides))
    if (key.startsWith("4;")) delete colorOverrides[key];
}

export function registerColorHandlers(
  emulator: Emulator,
  settings: ColorSettings,
  sendReply: (text: string) => void,
): void {
  const handleField = (key: string, field: string, defaultColor: string, terminator: string) => {
    const overrides = settings.colorOverrides;
    const color = parseColor(field);
    if (color) overrides[key] = color;
    if (field !== "?") return;
    sendReply(`\x1b]${key};${overrides[key] ?? formatColor(defaultColor)}${terminator}`);
  };

  emulator.registerOscHandler(4, MAX_PAYLOAD_LENGTH, (payload, terminator) => {
    for (const [, digits, field] of payload.matchAll(/(\d+);([^;]*)(?:;|$)/gy)) {
      const index = Number(digits);
      if (index < 256) handleField(`4;${index}`, field!, getPaletteColor(index), terminator);
    }
  });
  emulator.registerOscHandler(104, MAX_PAYLOAD_LENGTH, (payload) => {
    if (payload === "") return resetPalette(settings);
    for (const index of payload.split(";")) delete settings.colorOverrides[`4;${Number(index)}`];
  });

  // The foreground, background and cursor colour. Each extra field is for the next code.
  for (const firstCode of [10, 11, 12]) {
    emulator.registerOscHandler(firstCode, MAX_PAYLOAD_LENGTH, (payload, terminator) => {
      payload.split(";", 13 - firstCode).forEach((field, index) => {
        const code = firstCode + index;
        const defaultColor = code === 11 ? settings.colors.background : settings.colors.foreground;
        handleField(`${code}`, field, defaultColor.slice(1), terminator);
      });
    });
    emulator.registerOscHandler(100 + firstCode, MAX_PAYLOAD_LENGTH, () => {
      delete settings.colorOverrides[firstCode];
    });
  }
}
