import * as Schema from "effect/Schema";

/** The arrangement of a split's children. Each verb converts its own axis names to these. */
export const Orientation = Schema.Literals(["side_by_side", "stacked"]);
export type Orientation = typeof Orientation.Type;

export type Tree<Leaf> = Leaf | Split<Leaf>;

export interface Split<Leaf> {
  readonly kind: "split";
  readonly orientation: Orientation;
  /** The fraction of the space that `first` gets. */
  readonly ratio: number;
  readonly first: Tree<Leaf>;
  readonly second: Tree<Leaf>;
}

export function createTreeSchema<Leaf>(
  leaf: Schema.Codec<Leaf>,
  identifier: string,
): Schema.Codec<Tree<Leaf>> {
  const child = Schema.suspend((): Schema.Codec<Tree<Leaf>> => tree);
  const tree: Schema.Codec<Tree<Leaf>> = Schema.Union([
    leaf,
    Schema.Struct({
      kind: Schema.Literal("split"),
      orientation: Orientation,
      ratio: Schema.Finite,
      first: child,
      second: child,
    }),
  ]).annotate({ identifier });
  return tree;
}
