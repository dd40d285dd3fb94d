import { readAgentRecord } from "@phux/detector";
import { getTags } from "@phux/metadata/Tags";
import type { Resource, Session, Window } from "@phux/organization/Records";
import { getEntryLocations, listEntries } from "@phux/organization/Trees";
import { agentKeys } from "@phux/protocol/AgentNames";
import { PhuxError } from "@phux/protocol/PhuxError";
import { parseSelector, type Selector, formatPaneId } from "@phux/protocol/Selector";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { FocusTracker } from "../services/FocusTracker.ts";
import { readJsonMetadata } from "../services/PaneDocuments.ts";
import type { AgentSessionEntry, PaneInventory, Target } from "../services/PaneInventory.ts";
import type { KillSelection } from "../services/PaneLifecycle.ts";
import type { Access } from "./Access.ts";

type SelectorWithKind<Kind> = Extract<Selector, { kind: Kind }>;

const fullKeyLength = 26;

const isRunning = ({ pane }: Target): boolean => pane !== undefined && !pane.hasExited;

/** Resolves selectors for one request. A target outside its grant is treated as nonexistent. */
export class TargetResolver {
  readonly #inventory: PaneInventory;
  readonly #focus: FocusTracker;
  readonly #access: Access;
  readonly #callerPaneId: number | undefined;

  constructor(
    inventory: PaneInventory,
    focus: FocusTracker,
    access: Access,
    callerPaneId: number | undefined,
  ) {
    this.#inventory = inventory;
    this.#focus = focus;
    this.#access = access;
    this.#callerPaneId = callerPaneId;
  }

  /** For listings, which omit a forbidden target instead of failing. */
  filterAllowed(targets: readonly Target[] = this.#inventory.listTargets()): Target[] {
    return targets.filter((target) => this.#access.isAllowed(this.#inventory.getSubject(target)));
  }

  /** Returns the targets of the session that `selector` names or, without one, all allowed ones. */
  listTargets(selector: string | undefined): Target[] {
    if (selector === undefined) return this.filterAllowed();
    return this.#inventory.listSessionTargets(this.resolveSession(selector));
  }

  listAllowedSessions(): Session[] {
    return this.#inventory
      .listSessions()
      .filter(({ key }) => this.#access.isAllowed({ session: key }));
  }

  /** Returns the allowed targets in the focus history, most recent first. */
  listRecentTargets(): Target[] {
    return this.filterAllowed(
      this.#focus.recentPaneIds.flatMap((id) => this.#inventory.findTarget(id) ?? []),
    );
  }

  /** Returns every match. Throws if there is none. */
  resolveAllTargets(selector = "."): Target[] {
    return this.#findMatches(selector).map((target) => this.#checkTarget(target));
  }

  /** Of several matches, prefers the caller's pane, the focused pane, then a running pane. */
  resolveTarget(selector = ".", include?: "lingering"): Target {
    const matches = this.#findMatches(selector, include);
    const findById = (id: number | undefined) => matches.find((target) => target.id === id);
    const { id } = this.#checkTarget(
      findById(this.#callerPaneId) ??
        findById(this.#focus.focusedPaneId) ??
        matches.find(isRunning) ??
        matches.find(({ pane }) => pane) ??
        matches[0]!,
    );
    return this.#inventory.findTarget(id, include)!;
  }

  resolveUniqueTarget(selector: string): Target {
    const matches = this.#findMatches(selector);
    if (matches.length === 1) return this.#checkTarget(matches[0]!);
    const message = `target '${selector}' matches ${matches.length} panes, expected one`;
    throw new PhuxError("selector_not_single", message);
  }

  /** Resolves exactly one target, which must be in a session. */
  resolveResource(selector: string): Target & { readonly resource: Resource } {
    const target = this.resolveUniqueTarget(selector);
    if (target.resource) return { ...target, resource: target.resource };
    throw new PhuxError("pane_not_in_layout", `@${target.id} is in no session`);
  }

  /** Resolves a pane whose screen can be read. Its program may have exited. */
  resolvePane(selector?: string, include?: "lingering"): Pane {
    const { id, pane } = this.resolveTarget(selector, include);
    if (pane) return pane;
    throw new PhuxError("pane_ended", `@${id} has ended`);
  }

  resolveRunningPane(selector?: string): Pane {
    const pane = this.resolvePane(selector);
    if (!pane.hasExited) return pane;
    throw new PhuxError("pane_ended", `@${pane.id} has ended`);
  }

  /** Returns the agent session whose own id is `selector`, if its pane is visible. */
  findAgentSession(selector = "."): AgentSessionEntry | undefined {
    const sessions = this.#inventory.listAgentSessions();
    const session = sessions.find(({ id }) => formatPaneId(id) === selector);
    const parent = session && this.#inventory.findTarget(session.parent);
    return parent && this.#filterVisible([parent]).length > 0 ? session : undefined;
  }

  /** For destructive operations: throws if `selector` is `.` and could mean several panes. */
  rejectAmbiguousCurrent(selector: string): void {
    if (selector !== "." || (this.#callerPaneId ?? this.#focus.focusedPaneId) !== undefined) return;
    const paneCount = this.#filterVisible(this.#inventory.listTargets()).filter(isRunning).length;
    if (paneCount < 2) return;
    const message = `target '.' is ambiguous: ${paneCount} panes are running and none is focused`;
    throw new PhuxError("selector_not_single", message);
  }

  /** Returns the session if `selector` is its name or key, with no window or pane. */
  findWholeSession(selector: string): Session | undefined {
    const parsed = parseSelector(selector);
    const session =
      parsed.kind === "session" && parsed.window === undefined
        ? this.#findSessionByName(parsed.name)
        : parsed.kind === "key"
          ? this.#findByKey(parsed).session
          : undefined;
    if (session) this.#access.checkAllowed({ session: session.key });
    return session;
  }

  /** A selector that names a whole session also closes it, if the grant has `terminate` on it. */
  resolveKillSelection(selector: string): KillSelection {
    this.rejectAmbiguousCurrent(selector);
    const session = this.findWholeSession(selector);
    if (!session) return { targets: this.resolveAllTargets(selector) };
    const canDelete = this.#access.withRights("terminate").isAllowed({ session: session.key });
    const container = canDelete ? { sessionKey: session.key } : undefined;
    return { targets: this.#inventory.listSessionTargets(session), container };
  }

  /** Resolves a session by its name or key, or by one of its panes. */
  resolveSession(selector = "."): Session {
    const session = this.findWholeSession(selector) ?? this.#resolveContainingSession(selector);
    this.#access.checkAllowed({ session: session.key });
    return session;
  }

  resolveWindow(selector: string): { session: Session; window: Window } {
    const matches = this.#findMatches(selector);
    const session = this.#inventory.getSession(matches[0]!);
    if (!session) throw new PhuxError("pane_not_in_layout", `${selector} is in no session`);
    this.#access.checkAllowed({ session: session.key });
    const windows = new Set(
      matches.map(({ resource }) => getEntryLocations(session).get(resource?.key ?? "")?.window),
    );
    if (windows.size === 1) return { session, window: [...windows][0]! };
    const message = `target '${selector}' matches ${windows.size} windows, expected one`;
    throw new PhuxError("selector_not_single", message, {
      remedy: "select one window, as SESSION:WINDOW",
    });
  }

  #resolveContainingSession(selector: string): Session {
    const inventory = this.#inventory;
    if (selector !== ".") {
      return inventory.getSession(this.#findMatches(selector)[0]!) ?? throwNoSuchTarget(selector);
    }
    const current = this.#filterVisible(this.#selectCurrent()).find(({ resource }) => resource);
    const newestSession = inventory
      .listSessions()
      .filter(({ key }) => this.#access.canSee({ session: key }))
      .sort((a, b) => a.id - b.id)
      .at(-1);
    const session = (current && inventory.getSession(current)) ?? newestSession;
    if (session) return session;
    throw new PhuxError("no_such_target", "cannot resolve target '.': there is no session", {
      remedy: "create one with `phux new`",
    });
  }

  #findMatches(selector: string, include?: "lingering"): Target[] {
    const parsed = parseSelector(selector);
    const matches = this.#filterVisible(this.#selectTargets(parsed, include));
    if (parsed.kind === "agent" && matches.length > 1) {
      throw new PhuxError("selector_not_single", `${matches.length} agents are named ${selector}`);
    }
    return matches.length > 0 ? matches : throwNoSuchTarget(selector);
  }

  #selectTargets(selector: Selector, include?: "lingering"): Target[] {
    const inventory = this.#inventory;
    switch (selector.kind) {
      case "current":
        return this.#selectCurrent();
      case "id":
        if (this.findAgentSession(formatPaneId(selector.id))) {
          const message = `@${selector.id} is an agent session, expected a pane`;
          throw new PhuxError("wrong_resource_kind", message);
        }
        return [inventory.findTarget(selector.id, include) ?? []].flat();
      case "remote":
        throw new PhuxError("no_such_target", `this server has no satellite '${selector.host}'`);
      case "tag":
        return inventory
          .listTargets()
          .filter(({ id }) => getTags(inventory.metadata, id).includes(selector.tag));
      case "agent":
        return this.#selectByAgentName(selector.name);
      case "key": {
        const { session, resource } = this.#findByKey(selector);
        if (resource) return [inventory.getResourceTarget(resource.key)];
        return session ? inventory.listSessionTargets(session) : [];
      }
      case "session":
        return this.#selectByLocation(selector);
    }
  }

  #selectCurrent(): Target[] {
    const inventory = this.#inventory;
    // If the caller's own pane no longer exists, `.` must not fall back to another pane.
    if (this.#callerPaneId !== undefined) {
      return [inventory.findTarget(this.#callerPaneId) ?? []].flat();
    }
    const newestFirst = this.#filterVisible(inventory.listTargets()).sort((a, b) => b.id - a.id);
    const current =
      newestFirst.find(({ id }) => id === this.#focus.focusedPaneId) ??
      newestFirst.find((target) => target.resource && isRunning(target)) ??
      newestFirst.find(({ pane }) => pane) ??
      newestFirst[0];
    return current ? [current] : [];
  }

  #selectByAgentName(name: string): Target[] {
    const inventory = this.#inventory;
    return this.#filterVisible(inventory.listTargets()).filter(({ id }) => {
      const record = readAgentRecord(readJsonMetadata(inventory, id, agentKeys.record));
      if (record?.name !== name) return false;
      if (record.kind !== name) return true;
      throw new PhuxError("invalid_selector", `'${name}' is an agent kind, not an agent name`, {
        remedy: "use the pane's @N, or name the agent with `phux agent set --name`",
      });
    });
  }

  #findByKey({ prefix }: SelectorWithKind<"key">): { session?: Session; resource?: Resource } {
    const { sessions, resources } = this.#inventory.repository;
    const filterByPrefix = <Item extends { key: string }>(items: ReadonlyMap<string, Item>) =>
      prefix.length === fullKeyLength
        ? [items.get(prefix)].filter((item) => item !== undefined)
        : [...items.values()].filter(({ key }) => key.startsWith(prefix));
    const access = this.#access;
    const matches = [
      ...filterByPrefix(sessions).flatMap((session) =>
        access.canSee({ session: session.key }) ? { session } : [],
      ),
      ...filterByPrefix(resources).flatMap((resource) =>
        access.canSee({ session: resource.session, resource: resource.key }) ? { resource } : [],
      ),
    ];
    if (matches.length < 2) return matches[0] ?? {};
    throw new PhuxError("selector_not_single", `${matches.length} keys start with ${prefix}`, {
      remedy: "use a longer prefix of the key",
    });
  }

  #selectByLocation(selector: SelectorWithKind<"session">): Target[] {
    const { window: windowSelector, pane: paneIndex } = selector;
    const session = this.#findSessionByName(selector.name);
    if (!session) return [];
    if (windowSelector === undefined) return this.#inventory.listSessionTargets(session);
    const window =
      (/^\d+$/.test(windowSelector) ? session.windows[Number(windowSelector)] : undefined) ??
      session.windows.find(({ name }) => name === windowSelector);
    const entries = window ? listEntries(window.root) : [];
    const selected = paneIndex === undefined ? entries : entries.slice(paneIndex, paneIndex + 1);
    return selected.map(({ resource }) => this.#inventory.getResourceTarget(resource));
  }

  #findSessionByName(name: string): Session | undefined {
    const { sessions } = this.#inventory.repository;
    const session = sessions.values().find((candidate) => candidate.name === name);
    return session && this.#access.canSee({ session: session.key }) ? session : undefined;
  }

  #filterVisible(targets: readonly Target[]): Target[] {
    return targets.filter((target) => this.#access.canSee(this.#inventory.getSubject(target)));
  }

  #checkTarget(target: Target): Target {
    this.#access.checkAllowed(this.#inventory.getSubject(target));
    return target;
  }
}

function throwNoSuchTarget(selector: string): never {
  throw new PhuxError("no_such_target", `no such target: ${selector.slice(0, 200)}`);
}
