// The actions that move this client's focus.
import type { ScreenLayout } from "../screen/ScreenLayout.ts";
import type { StatusMessages } from "../StatusMessages.ts";
import type { Attention } from "../view-model/Attention.ts";
import type { Focus } from "../view-model/Focus.ts";
import { type Direction, findAdjacentTiles } from "../view-model/Geometry.ts";
import type { SessionCache } from "../view-model/SessionCache.ts";

export interface Dependencies {
  readonly attention: Attention;
  readonly focus: Focus;
  readonly layout: ScreenLayout;
  readonly messages: StatusMessages;
  readonly sessions: SessionCache;
}

/** Wraps around. If `index` is -1, a `step` of 1 returns the first item, and -1 the last. */
function getCyclicItem<Item>(
  items: readonly Item[],
  index: number,
  step: 1 | -1,
): Item | undefined {
  return items.at(index < 0 ? Math.min(0, step) : (index + step) % items.length);
}

export function focusAdjacentPane({ focus, layout }: Dependencies, direction: Direction): void {
  const focused = layout.findFocusedTile();
  const tiles = focused ? findAdjacentTiles(focused.geometry, focused.tile, direction) : [];
  focus.selectPreferredPane(tiles.map(({ pane }) => pane.terminal));
}

export function cyclePanes(focus: Focus, step: 1 | -1): void {
  const panes = focus.location?.window.panes ?? [];
  focus.selectPane(getCyclicItem(panes, panes.indexOf(focus.terminal!), step));
}

export function cycleWindows(focus: Focus, step: 1 | -1): void {
  const { session, location } = focus;
  const window = getCyclicItem(session?.windows ?? [], location?.window.index ?? -1, step);
  if (window) focus.selectPreferredPane(window.panes);
}

export function selectWindow({ focus, messages }: Dependencies, index: number): void {
  const window = focus.session?.windows[index];
  if (window) focus.selectPreferredPane(window.panes);
  else messages.showMessage(`there is no window ${index}`);
}

export function focusNextWaitingAgent({ attention, focus, messages }: Dependencies): void {
  const waitingPanes = attention.waitingAgents.map(({ terminal }) => terminal);
  const nextPane = getCyclicItem(waitingPanes, waitingPanes.indexOf(focus.terminal!), 1);
  if (nextPane) focus.selectWaitingPane(nextPane);
  else messages.showMessage("no agent is waiting");
}

export function focusAttentionOrigin({ focus, messages, sessions }: Dependencies): void {
  if (sessions.findPane(focus.attentionOrigin)) focus.selectPane(focus.attentionOrigin);
  else messages.showMessage("there is no pane to return to");
}
