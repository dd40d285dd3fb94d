/** A cell's zero-based column and row. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle of cells. `x` and `y` are its top left corner. */
export interface Rect extends Point {
  readonly cols: number;
  readonly rows: number;
}

export const containsPoint = (rect: Rect, { x, y }: Point): boolean =>
  x >= rect.x && x < rect.x + rect.cols && y >= rect.y && y < rect.y + rect.rows;
