/** A cell's style. `getPen` interns pens, so cells are compared by identity. */
export interface Pen {
  /** SGR parameters that follow a reset, each with its leading semicolon. */
  readonly sgr: string;
  /** OSC 8's `params;uri`, or empty. */
  readonly link: string;
}

const maxCachedPens = 8192;
const penCache = new Map<string, Pen>();

export const defaultPen: Pen = { sgr: "", link: "" };

export function getPen(sgr: string, link = ""): Pen {
  if (sgr === "" && link === "") return defaultPen;
  const key = link === "" ? sgr : `${sgr} ${link}`;
  let pen = penCache.get(key);
  if (pen) return pen;
  if (penCache.size >= maxCachedPens) penCache.clear();
  penCache.set(key, (pen = { sgr, link }));
  return pen;
}

/** Returns `base` with the attributes that `top` sets overridden. */
export const mergePens = (base: Pen, top: Pen): Pen => getPen(base.sgr + top.sgr, base.link);

const cubeLevels = [0, 95, 135, 175, 215, 255];

/** Returns the nearest 256-colour palette index, excluding the first 16, which themes redefine. */
function findPaletteIndex(rgb: readonly number[]): number {
  const getDistance = (other: readonly number[]) =>
    Math.hypot(...rgb.map((channel, channelIndex) => channel - other[channelIndex]!));
  const steps = rgb.map((channel) =>
    channel < 48 ? 0 : channel < 115 ? 1 : Math.floor((channel - 35) / 40),
  );
  const mean = (rgb[0]! + rgb[1]! + rgb[2]!) / 3;
  const greyStep = Math.max(0, Math.min(23, Math.round((mean - 8) / 10)));
  const grey = 8 + greyStep * 10;
  return getDistance([grey, grey, grey]) < getDistance(steps.map((step) => cubeLevels[step]!))
    ? 232 + greyStep
    : 16 + steps[0]! * 36 + steps[1]! * 6 + steps[2]!;
}

const extendedSgrPattern = /;([345]8);(?:2;(\d+);(\d+);(\d+)|5;(\d+))|;4:\d/g;

/**
 * Converts RGB colours to the palette, and removes underline shapes and colours, which a 256-colour
 * terminal would misread.
 */
export const convertTo256Colors = (sgr: string): string =>
  sgr.replace(
    extendedSgrPattern,
    (_, parameter?: string, r?: string, g?: string, b?: string, index?: string) => {
      if (parameter === undefined) return ";4";
      return parameter === "58"
        ? ""
        : `;${parameter};5;${index ?? findPaletteIndex([r, g, b].map(Number))}`;
    },
  );

/**
 * Writes underline colours with colons, so that a terminal without SGR 58 does not read the values
 * as other attributes.
 */
export const convertUnderlineColor = (sgr: string): string =>
  sgr.replace(
    extendedSgrPattern,
    (match, parameter?: string, r?: string, g?: string, b?: string, index?: string) =>
      parameter !== "58" ? match : index ? `;58:5:${index}` : `;58:2::${r}:${g}:${b}`,
  );
