import type { Split, Tree } from "./Layout.ts";

/** The path from a window's root to one of its splits. */
export type SplitPath = readonly ("first" | "second")[];

/** Returns the leaves of `tree`, starting at the top left. */
export function listLeaves<Leaf extends { readonly kind: "pane" }>(
  tree: Tree<Leaf>,
  leaves: Leaf[] = [],
): Leaf[] {
  if (tree.kind === "pane") leaves.push(tree);
  else listLeaves(tree.second, listLeaves(tree.first, leaves));
  return leaves;
}

/** Copies `tree` with `ratio` set on the split at the path. Returns undefined if there is none. */
export function replaceRatio<Leaf extends { readonly kind: "pane" }>(
  tree: Tree<Leaf>,
  [child, ...rest]: SplitPath,
  ratio: number,
): Split<Leaf> | undefined {
  if (tree.kind === "pane") return undefined;
  const changed = child && replaceRatio(tree[child], rest, ratio);
  return child ? changed && { ...tree, [child]: changed } : { ...tree, ratio };
}

/** A split's ratio is the first child's fraction of the space, so neither child may be empty. */
export const isValidRatio = (ratio: number): boolean => ratio > 0 && ratio < 1;
