// Builds the pane and window objects that the results of several operations share.
import { getTags } from "@phux/metadata/Tags";
import type { Resource, Session, Window } from "@phux/organization/Records";
import { listEntries, getEntryLocations } from "@phux/organization/Trees";
import type { AgentSession } from "@phux/protocol/Agent";
import type { Execution } from "@phux/protocol/Durable";
import type { Exit } from "@phux/protocol/Fields";
import type { PaneSummary, WindowSummary } from "@phux/protocol/Inventory";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { Json } from "effect/Schema";
import type { PaneInventory, Target } from "./PaneInventory.ts";
import type { PaneLifecycle } from "./PaneLifecycle.ts";

/** Parses the value of `key` in the metadata of pane `id`. Returns null if it is not JSON. */
export function readJsonMetadata({ metadata }: PaneInventory, id: number, key: string): Json {
  try {
    return JSON.parse(metadata.get(`terminal:${id}`, key) ?? "null") as Json;
  } catch {
    return null;
  }
}

export function describeAgentSession(
  inventory: PaneInventory,
  paneId: number,
): AgentSession | null {
  const session = inventory.getAgentSession(paneId);
  if (!session) return null;
  const { id, provider, native_id } = session;
  return { resource: formatPaneId(id), provider, native_id };
}

export function describeExit(lifecycle: PaneLifecycle, pane: Pane | undefined): Exit | null {
  if (!pane?.exit) return null;
  const { status, signal, at } = pane.exit;
  return {
    status,
    signal,
    reason: signal === null ? "exited" : "signaled",
    exited_at_ms: at,
    retained_until_ms: lifecycle.getRetainedUntilMs(pane) ?? null,
  };
}

export const getLifecycleState = (pane: Pane | undefined): "running" | "frozen" | "exited" =>
  !pane || pane.hasExited ? "exited" : pane.getForegroundProcess()?.stopped ? "frozen" : "running";

export function describeExecution(
  lifecycle: PaneLifecycle,
  { key, activation }: Resource,
): Execution {
  const { number, instance, state, outcome, diagnostic } = activation;
  const persistence_pending = lifecycle.hasPendingWrites(key);
  return { activation: number, instance, state, outcome, diagnostic, persistence_pending };
}

export function describePane(inventory: PaneInventory, target: Target): PaneSummary {
  const { id, resource, pane } = target;
  const session = inventory.getSession(target);
  const location = session && getEntryLocations(session).get(resource!.key);
  return {
    terminal: formatPaneId(id),
    terminal_id: id,
    resource: resource?.key ?? null,
    name: resource?.name ?? null,
    session: session?.name ?? null,
    window: location?.windowIndex ?? null,
    index: location?.index ?? null,
    state: resource?.activation.state ?? (pane!.hasExited ? "completed" : "running"),
    readable: pane !== undefined,
    cols: pane?.grid.cols ?? null,
    rows: pane?.grid.rows ?? null,
    title: pane?.grid.title || null,
    cwd: pane?.getCwd() ?? resource?.recipe.cwd ?? null,
    foreground: pane?.getForegroundProcess()?.name ?? null,
    pid: pane && !pane.hasExited ? pane.pid : null,
    tags: getTags(inventory.metadata, id),
  };
}

export const describeWindow = (
  inventory: PaneInventory,
  session: Session,
  window: Window,
): WindowSummary => ({
  id: window.id,
  index: session.windows.findIndex(({ id }) => id === window.id),
  name: window.name,
  panes: listEntries(window.root).map(({ resource }) =>
    formatPaneId(inventory.getResourceTarget(resource).id),
  ),
});

/** The result fields that name the pane that an operation started or resolved. */
export const describeTerminal = (id: number): { terminal: string; terminal_id: number } => ({
  terminal: formatPaneId(id),
  terminal_id: id,
});
