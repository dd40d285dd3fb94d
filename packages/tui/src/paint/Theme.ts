import { type Pen, getPen, defaultPen } from "./Pen.ts";

export type Rgb = readonly [number, number, number];

export type Theme = Readonly<
  Record<
    | "bar"
    | "selected"
    | "badge"
    | "error"
    | "bold"
    | "dim"
    | "border"
    | "accent"
    | "selection"
    | "match"
    | "blocked"
    | "working"
    | "done",
    Pen
  >
>;

const bold = getPen(";1");
const inverse = getPen(";7");

const monochrome: Theme = {
  bar: defaultPen,
  selected: inverse,
  badge: getPen(";1;7"),
  error: getPen(";1;7"),
  bold,
  dim: getPen(";2"),
  border: getPen(";2"),
  accent: bold,
  selection: inverse,
  match: getPen(";1;4"),
  blocked: bold,
  working: defaultPen,
  done: defaultPen,
};

/** 256-colour palette indices. The `unknown` palette is legible on both black and white. */
const palettes = {
  dark: { accent: 75, dim: 246, border: 240, blocked: 203, working: 179, done: 114, badgeText: 16 },
  light: {
    accent: 25,
    dim: 242,
    border: 249,
    blocked: 160,
    working: 130,
    done: 28,
    badgeText: 231,
  },
  unknown: {
    accent: 32,
    dim: 244,
    border: 244,
    blocked: 167,
    working: 172,
    done: 35,
    badgeText: 231,
  },
};

/**
 * Returns the chrome's pens for the terminal's `background`, which is undefined if not reported.
 */
export function createTheme(background: Rgb | undefined, hasColor: boolean): Theme {
  if (!hasColor) return monochrome;
  const isLight =
    background && background[0] * 0.3 + background[1] * 0.59 + background[2] * 0.11 > 128;
  const palette = palettes[background ? (isLight ? "light" : "dark") : "unknown"];
  const getColorPen = (name: keyof typeof palette) => getPen(`;38;5;${palette[name]}`);
  const getBadgeSgr = (name: keyof typeof palette) =>
    `;38;5;${palette.badgeText};48;5;${palette[name]}`;
  const getTintPen = (fraction: number): Pen | undefined => {
    const mixed = background?.map((channel) =>
      Math.round(channel + ((isLight ? 0 : 255) - channel) * fraction),
    );
    return mixed && getPen(`;48;2;${mixed.join(";")}`);
  };
  return {
    bar: getTintPen(0.07) ?? defaultPen,
    selected: getTintPen(0.16) ?? getPen(";38;5;231;48;5;237"),
    badge: getPen(`;1${getBadgeSgr("accent")}`),
    error: getPen(`;1${getBadgeSgr("blocked")}`),
    bold,
    dim: getColorPen("dim"),
    border: getColorPen("border"),
    accent: getColorPen("accent"),
    selection: getPen(getBadgeSgr("accent")),
    match: getPen(getBadgeSgr("working")),
    blocked: getColorPen("blocked"),
    working: getColorPen("working"),
    done: getColorPen("done"),
  };
}
