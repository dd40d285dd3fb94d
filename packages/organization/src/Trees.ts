import type { Tree } from "@phux/protocol/Layout";
import { listLeaves } from "@phux/protocol/Splits";
import type { Entry, Session, Window } from "./Records.ts";

export type EntryTree = Tree<Entry>;

export const listEntries = listLeaves<Entry>;

export const getTreeDepth = (tree: EntryTree): number =>
  tree.kind === "pane" ? 0 : 1 + Math.max(getTreeDepth(tree.first), getTreeDepth(tree.second));

/** Maps each leaf through `replace`. A split that loses one child collapses to the other. */
export function mapEntries(
  tree: EntryTree,
  replace: (entry: Entry) => EntryTree | undefined,
): EntryTree | undefined {
  if (tree.kind === "pane") return replace(tree);
  const first = mapEntries(tree.first, replace);
  const second = mapEntries(tree.second, replace);
  if (!first || !second) return first ?? second;
  return first === tree.first && second === tree.second ? tree : { ...tree, first, second };
}

export interface EntryLocation {
  readonly window: Window;
  readonly windowIndex: number;
  readonly entry: Entry;
  /** The index among the window's panes, from the top left. */
  readonly index: number;
}

const locationsBySession = new WeakMap<Session, ReadonlyMap<string, EntryLocation>>();

/** Returns the location of each resource of `session`, by resource key, in layout order. */
export function getEntryLocations(session: Session): ReadonlyMap<string, EntryLocation> {
  let locations = locationsBySession.get(session);
  if (locations) return locations;
  locations = new Map(
    session.windows.flatMap((window, windowIndex) =>
      listEntries(window.root).map((entry, index) => [
        entry.resource,
        { window, windowIndex, entry, index },
      ]),
    ),
  );
  locationsBySession.set(session, locations);
  return locations;
}
