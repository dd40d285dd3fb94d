// The actions that change sessions, windows and splits. They use the same operations as scripts.
import type { Size } from "@phux/protocol/Fields";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import type { SplitPath } from "@phux/protocol/Splits";
import { openConfirmation, openTextPrompt } from "../modes/Dialogs.ts";
import type { OverlayManager } from "../modes/Overlay.ts";
import { clampPaneSize } from "../screen/PaneView.ts";
import type { ScreenLayout } from "../screen/ScreenLayout.ts";
import type { Settings } from "../Settings.ts";
import type { StatusMessages } from "../StatusMessages.ts";
import type { Focus } from "../view-model/Focus.ts";
import {
  type Direction,
  findDivider,
  getDirectionOffset,
  getRatioAt,
  listPanes,
  minPaneSize,
} from "../view-model/Geometry.ts";
import type { PaneLocation, SessionCache } from "../view-model/SessionCache.ts";
import type { ViewClient } from "../ViewClient.ts";

export interface Dependencies {
  readonly client: ViewClient;
  readonly focus: Focus;
  readonly layout: ScreenLayout;
  readonly messages: StatusMessages;
  readonly overlays: OverlayManager;
  readonly sessions: SessionCache;
  readonly settings: Settings;
  /** The server's socket path. Undefined for a server on another machine. */
  readonly socket: string | undefined;
}

function requireLocation({ location, terminal }: Focus): PaneLocation {
  if (location) return location;
  throw new PhuxError("pane_not_in_layout", `${terminal} is in no session of this server`);
}

/** Returns a new pane's working directory, according to `defaults.cwd-inheritance`. */
async function resolveCwd({
  focus,
  sessions,
  settings,
  socket,
}: Dependencies): Promise<string | undefined> {
  const policy = settings.config.defaults["cwd-inheritance"];
  if (policy === "home") return socket && process.env.HOME;
  // The cache may not yet reflect a `cd` that ran just before the key.
  await sessions.refreshSessions();
  const { location, session } = focus;
  const oldestPane = (session?.windows ?? [])
    .flatMap(({ root }) => listPanes(root))
    .sort((a, b) => a.terminal_id - b.terminal_id)[0];
  return (policy === "session-root" ? oldestPane : location?.pane)?.cwd ?? undefined;
}

async function startAndFocusPane(
  dependencies: Dependencies,
  size: Size,
  startPane: (input: Size & { cwd?: string }) => Promise<{ terminal_id: number | null }>,
): Promise<void> {
  const { focus, sessions } = dependencies;
  const { terminal_id } = await startPane({
    ...clampPaneSize(size),
    cwd: await resolveCwd(dependencies),
  });
  await sessions.refreshSessions();
  // The pane may have exited already, in which case the focus does not move.
  focus.selectPane(sessions.findPane(formatPaneId(terminal_id!))?.pane.terminal);
}

export function splitPane(
  dependencies: Dependencies,
  direction: "right" | "down",
): Promise<void> | void {
  const { client, focus, layout, messages } = dependencies;
  const { pane, window } = requireLocation(focus);
  const { cols, rows } = layout.findFocusedTile()?.tile ?? { cols: 0, rows: 0 };
  // A window's first split adds a header row.
  const contentRows = rows - (window.root.kind === "pane" ? 1 : 0);
  const size =
    direction === "right"
      ? { cols: (cols - 1) >> 1, rows: contentRows }
      : { cols, rows: (contentRows - 1) >> 1 };
  if (size.cols < minPaneSize.cols || size.rows < minPaneSize.rows) {
    return messages.showMessage(`${pane.terminal} is too small to split ${direction}`);
  }
  return startAndFocusPane(dependencies, size, (input) =>
    client.phux.call("split", { ...input, target: pane.terminal, direction }),
  );
}

export function createWindow(dependencies: Dependencies, sessionKey: string): Promise<void> {
  const { client, layout } = dependencies;
  return startAndFocusPane(dependencies, layout.regions.panes, (input) =>
    client.phux.window.new({ ...input, session: `^${sessionKey}` }),
  );
}

export function createSession(dependencies: Dependencies): void {
  const { client, layout, overlays } = dependencies;
  openTextPrompt(overlays, "New session's name (optional)", "", (name) =>
    startAndFocusPane(dependencies, layout.regions.panes, (input) =>
      client.phux.new({ ...input, name: name.trim() || undefined }),
    ),
  );
}

export async function resizePane(
  dependencies: Dependencies,
  direction: Direction,
  cellCount: number,
): Promise<void> {
  const focused = dependencies.layout.findFocusedTile();
  const divider = focused && findDivider(focused.geometry, focused.tile, direction);
  if (!divider) return;
  const offset = getDirectionOffset(direction, cellCount);
  const ratio = getRatioAt(divider, { x: divider.x + offset.x, y: divider.y + offset.y });
  dependencies.focus.setZoomed(false);
  await setSplitRatio(dependencies, divider.path, ratio);
}

/** `path` identifies a split in the focused pane's window. */
export async function setSplitRatio(
  { client, focus, sessions }: Pick<Dependencies, "client" | "focus" | "sessions">,
  path: SplitPath,
  ratio: number,
): Promise<void> {
  const target = requireLocation(focus).pane.terminal;
  await client.phux.call("view.divide", { target, path, ratio });
  await sessions.refreshSessions();
}

export function renameWindow({ client, focus, overlays }: Dependencies): void {
  const { window, pane } = requireLocation(focus);
  openTextPrompt(
    overlays,
    "Rename window",
    window.name ?? "",
    (name) => name.trim() && client.phux.window.rename({ target: pane.terminal, name }),
  );
}

export function renameSession({ client, focus, overlays }: Dependencies): void {
  const { key, name } = requireLocation(focus).session;
  openTextPrompt(overlays, "Rename session", name, (new_name) =>
    client.phux.rename({ session: `^${key}`, new_name }),
  );
}

export function killPane({ client, focus, overlays, sessions }: Dependencies): void {
  const target = focus.terminal!;
  const question = `End ${target} ${sessions.getPaneName(target)} and its processes?`;
  openConfirmation(overlays, "Close pane", question, async () => {
    await client.phux.kill(target);
    // A durable pane stays in the layout after it ends, so it must also be removed.
    await sessions.refreshSessions();
    if (sessions.findPane(target)) await client.phux.rm(target);
  });
}

export function killWindow({ client, focus, overlays }: Dependencies): void {
  const { window, pane } = requireLocation(focus);
  const question = `End window ${window.index} ${focus.getWindowLabel(window)} and its processes?`;
  openConfirmation(overlays, "Close window", question, () =>
    client.phux.window.close({ target: pane.terminal }),
  );
}
