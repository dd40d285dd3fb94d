// Computes the positions of a window's panes. In a split window, each pane has a header row above
// it, which is also the divider between stacked panes.
import type { Split, Tree } from "@phux/protocol/Layout";
import type { PaneLeaf, PaneSummary } from "@phux/protocol/Inventory";
import { listLeaves, type SplitPath } from "@phux/protocol/Splits";
import type { Point, Rect } from "./Rect.ts";

export type Direction = "left" | "right" | "up" | "down";

export interface Tile extends Rect {
  readonly pane: PaneSummary;
  readonly path: SplitPath;
}

export interface Divider extends Rect {
  readonly split: Split<PaneLeaf>;
  readonly path: SplitPath;
  /** The rectangle of the whole split: both children and the divider. */
  readonly area: Rect;
}

export interface WindowGeometry {
  readonly tiles: Tile[];
  readonly dividers: Divider[];
}

export const minPaneSize = { cols: 2, rows: 1 };

export const listPanes = (tree: Tree<PaneLeaf>): PaneSummary[] =>
  listLeaves(tree).map(({ pane }) => pane);

const getSplitAxis = ({ orientation }: Split<PaneLeaf>) =>
  orientation === "stacked" ? (["y", "rows"] as const) : (["x", "cols"] as const);

function getMinLength(tree: Tree<PaneLeaf>, dimension: "cols" | "rows"): number {
  if (tree.kind === "pane") return minPaneSize[dimension];
  const [first, second] = [
    getMinLength(tree.first, dimension),
    getMinLength(tree.second, dimension),
  ];
  return getSplitAxis(tree)[1] === dimension ? first + 1 + second : Math.max(first, second);
}

/** Clamps `requestedLength` for the first child, so that both children keep their minimum size. */
function clampFirstLength(split: Split<PaneLeaf>, area: Rect, requestedLength: number): number {
  const [, dimension] = getSplitAxis(split);
  const maxLength = area[dimension] - 1 - getMinLength(split.second, dimension);
  return Math.max(
    getMinLength(split.first, dimension),
    Math.min(maxLength, Math.round(requestedLength)),
  );
}

/** Returns undefined if the panes do not all fit in `bounds`. */
export function computeGeometry(root: Tree<PaneLeaf>, bounds: Rect): WindowGeometry | undefined {
  if (bounds.cols < getMinLength(root, "cols") || bounds.rows < getMinLength(root, "rows"))
    return undefined;
  const geometry: WindowGeometry = { tiles: [], dividers: [] };
  const addSubtree = (tree: Tree<PaneLeaf>, area: Rect, path: SplitPath): void => {
    if (tree.kind === "pane") return void geometry.tiles.push({ ...area, pane: tree.pane, path });
    const [start, dimension] = getSplitAxis(tree);
    const first = clampFirstLength(tree, area, (area[dimension] - 1) * tree.ratio);
    const edge = area[start] + first;
    geometry.dividers.push({ ...area, [start]: edge, [dimension]: 1, split: tree, path, area });
    addSubtree(tree.first, { ...area, [dimension]: first }, [...path, "first"]);
    addSubtree(
      tree.second,
      { ...area, [start]: edge + 1, [dimension]: area[dimension] - first - 1 },
      [...path, "second"],
    );
  };
  addSubtree(root, bounds, []);
  return geometry;
}

/** Returns the split ratio that puts the divider nearest to `point`. */
export function getRatioAt({ split, area }: Divider, point: Point): number {
  const [start, dimension] = getSplitAxis(split);
  return clampFirstLength(split, area, point[start] - area[start]) / (area[dimension] - 1);
}

export const getDirectionOffset = (direction: Direction, cellCount: number): Point => ({
  x: direction === "left" ? -cellCount : direction === "right" ? cellCount : 0,
  y: direction === "up" ? -cellCount : direction === "down" ? cellCount : 0,
});

/** Returns the divider of the innermost split that contains `tile` and can move in `direction`. */
export function findDivider(
  { dividers }: WindowGeometry,
  tile: Tile,
  direction: Direction,
): Divider | undefined {
  const isStacked = direction === "up" || direction === "down";
  return dividers.findLast(
    ({ split, path }) =>
      (split.orientation === "stacked") === isStacked &&
      path.every((half, depth) => half === tile.path[depth]),
  );
}

/** Returns the tiles across the border on the `direction` side of `tile`. */
export function findAdjacentTiles(
  { tiles }: WindowGeometry,
  tile: Tile,
  direction: Direction,
): Tile[] {
  const { x, y } = getDirectionOffset(direction, 2);
  return tiles.filter(
    (other) =>
      other !== tile &&
      other.x < tile.x + x + tile.cols &&
      other.x + other.cols > tile.x + x &&
      other.y < tile.y + y + tile.rows &&
      other.y + other.rows > tile.y + y,
  );
}
