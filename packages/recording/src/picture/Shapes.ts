// Box, block, Braille and Powerline characters, which must join adjacent cells without gaps. Font
// glyphs do not reach the cell's edges, so these are drawn geometrically.
import type { SKRSContext2D as Pen } from "@napi-rs/canvas";

export const CELL_WIDTH = 10;
export const CELL_HEIGHT = 20;
/** The pixel at which light lines cross. */
const MIDDLE_X = 4;
const MIDDLE_Y = 9;

/** From U+2500: the left, upper, right and lower arm, each light (1), heavy (2) or double (3). */
const ARMS = `
  1010 2020 0101 0202 1010 2020 0101 0202 1010 2020 0101 0202 0011 0021 0012 0022
  1001 2001 1002 2002 0110 0120 0210 0220 1100 2100 1200 2200 0111 0121 0211 0112
  0212 0221 0122 0222 1101 2101 1201 1102 1202 2201 2102 2202 1011 2011 1021 2021
  1012 2012 1022 2022 1110 2110 1120 2120 1210 2210 1220 2220 1111 2111 1121 2121
  1211 1112 1212 2211 1221 2112 1122 2221 2122 2212 1222 2222 1010 2020 0101 0202
  3030 0303 0031 0013 0033 3001 1003 3003 0130 0310 0330 3100 1300 3300 0131 0313
  0333 3101 1303 3303 3031 1013 3033 3130 1310 3330 3131 1313 3333 0011 1001 1100
  0110 0000 0000 0000 1000 0100 0010 0001 2000 0200 0020 0002 1020 0102 2010 0201`
  .trim()
  .split(/\s+/);
const DOUBLE = 3;
const DASHES = { "┄┅┆┇": 3, "┈┉┊┋": 4, "╌╍╎╏": 2 };

type Rectangle = [x: number, y: number, width: number, height: number];

/**
 * Returns the rectangle from `side` to `overlap` pixels past the centre, `halfWidth * 2 + 1` thick.
 */
function getArmRectangle(side: number, halfWidth: number, overlap: number): Rectangle {
  const [along, across] = side % 2 ? [MIDDLE_Y, MIDDLE_X] : [MIDDLE_X, MIDDLE_Y];
  const [start, length] = side < 2 ? [0, along + overlap + 1] : [along - overlap, CELL_HEIGHT];
  return side % 2
    ? [across - halfWidth, start, halfWidth * 2 + 1, length]
    : [start, across - halfWidth, length, halfWidth * 2 + 1];
}

function drawLines(context: Pen, weights: readonly number[]): void {
  const arms = weights
    .map((weight, side) => ({
      side,
      weight,
      isContinuous: weights[side ^ 2] === weight,
      overlap: Math.max(weights[side ^ 1]!, weights[side ^ 3]!, 1) - 1,
    }))
    .filter(({ weight }) => weight > 0);
  for (const { side, weight, overlap } of arms)
    context.fillRect(...getArmRectangle(side, weight - 1, overlap));
  // A double line is a thick line with its interior cleared.
  for (const { side, weight, overlap, isContinuous } of arms) {
    if (weight === DOUBLE)
      context.clearRect(...getArmRectangle(side, 1, isContinuous ? 0 : overlap - 1));
  }
  for (const { side, weight, isContinuous } of arms) {
    if (weight === 1 && isContinuous) context.fillRect(...getArmRectangle(side, 0, 0));
  }
}

function cutDashes(context: Pen, count: number, isVertical: boolean): void {
  for (let dash = 1; dash <= count; dash++) {
    const end = Math.round(((isVertical ? CELL_HEIGHT : CELL_WIDTH) * dash) / count);
    if (isVertical) context.clearRect(0, end - 2, CELL_WIDTH, 2);
    else context.clearRect(end - 1, 0, 1, CELL_HEIGHT);
  }
}

function drawBox(context: Pen, char: string, code: number): void {
  const weights = Array.from(ARMS[code - 0x2500]!, Number);
  if ("╭╮╯╰".includes(char)) {
    const [x, y] = [MIDDLE_X + 0.5, MIDDLE_Y + 0.5];
    const edge = weights[0] ? -1 : CELL_WIDTH + 1;
    context.moveTo(x, weights[1] ? 0 : CELL_HEIGHT);
    context.arcTo(x, y, edge, y, MIDDLE_X);
    context.lineTo(edge, y);
  } else drawLines(context, weights);
  for (const [chars, top] of [["╲╳", 0] as const, ["╱╳", CELL_WIDTH] as const]) {
    if (!chars.includes(char)) continue;
    context.moveTo(top, 0);
    context.lineTo(CELL_WIDTH - top, CELL_HEIGHT);
  }
  context.stroke();
  for (const [chars, count] of Object.entries(DASHES)) {
    if (chars.includes(char)) cutDashes(context, count, weights[1]! > 0);
  }
}

/** From U+2596, as bits: upper left, upper right, lower left, lower right. */
const QUADRANTS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

function drawBlock(context: Pen, code: number): void {
  const fillEighths = (left: number, top: number, right: number, bottom: number): void => {
    const [x, toX] = [left, right].map((part) => Math.round((CELL_WIDTH * part) / 8));
    const [y, toY] = [top, bottom].map((part) => Math.round((CELL_HEIGHT * part) / 8));
    context.fillRect(x!, y!, toX! - x!, toY! - y!);
  };
  if (code === 0x2580) fillEighths(0, 0, 8, 4);
  else if (code <= 0x2588) fillEighths(0, 0x2588 - code, 8, 8);
  else if (code <= 0x258f) fillEighths(0, 0, 0x2590 - code, 8);
  else if (code === 0x2590) fillEighths(4, 0, 8, 8);
  else if (code <= 0x2593) {
    context.globalAlpha = (code - 0x2590) / 4;
    fillEighths(0, 0, 8, 8);
  } else if (code === 0x2594) fillEighths(0, 0, 8, 1);
  else if (code === 0x2595) fillEighths(7, 0, 8, 8);
  else {
    for (let bit = 0; bit < 4; bit++) {
      const [x, y] = [(bit & 1) * 4, (bit >> 1) * 4];
      if (QUADRANTS[code - 0x2596]! & (1 << bit)) fillEighths(x, y, x + 4, y + 4);
    }
  }
}

function drawBraille(context: Pen, dots: number): void {
  for (let dot = 0; dot < 8; dot++) {
    const [column, row] = dot < 6 ? [Math.floor(dot / 3), dot % 3] : [dot - 6, 3];
    if (dots & (1 << dot)) context.fillRect(1 + column * 5, 1 + row * 5, 3, 3);
  }
}

/** U+E0B0 to U+E0B7: an arrow or a half circle, to the right or the left, filled or outlined. */
function drawPowerline(context: Pen, variant: number): void {
  const [base, tip] = variant & 2 ? [CELL_WIDTH, 0] : [0, CELL_WIDTH];
  const half = CELL_HEIGHT / 2;
  context.moveTo(base, 0);
  if (variant & 4) context.arc(base, half, half, -Math.PI / 2, Math.PI / 2, tip === 0);
  else context.lineTo(tip, half);
  context.lineTo(base, CELL_HEIGHT);
  if (variant & 1) context.stroke();
  else context.fill();
}

/** Returns false if `char` has no geometric shape and must be drawn from a font. */
export function drawShape(context: Pen, char: string): boolean {
  const code = char.length === 1 ? char.charCodeAt(0) : 0;
  context.beginPath();
  if (code >= 0x2500 && code <= 0x257f) drawBox(context, char, code);
  else if (code >= 0x2580 && code <= 0x259f) drawBlock(context, code);
  else if (code >= 0x2800 && code <= 0x28ff) drawBraille(context, code - 0x2800);
  else if (code >= 0xe0b0 && code <= 0xe0b7) drawPowerline(context, code - 0xe0b0);
  else if (char === "⎿") drawLines(context, [0, 1, 1, 0]);
  else return false;
  return true;
}
