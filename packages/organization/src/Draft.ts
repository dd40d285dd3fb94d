import type { Orientation } from "@phux/protocol/Layout";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { isValidRatio } from "@phux/protocol/Splits";
import { checkSessionName } from "@phux/protocol/Selector";
import { createHexId } from "@phux/runtime/Ids";
import { createDurableKey } from "./Keys.ts";
import type {
  Activation,
  Counters,
  Entry,
  Resource,
  Session,
  OrganizationState,
  StoredReceipt,
  Window,
} from "./Records.ts";
import { getTreeDepth, type EntryTree, mapEntries } from "./Trees.ts";

export interface SplitPosition {
  readonly beside: string;
  readonly orientation: Orientation;
  /** The fraction of the space that the `beside` resource keeps. */
  readonly ratio: number;
}

export type LayoutPosition = SplitPosition | { readonly newWindow: string | null };

export function checkRatio(ratio: number): void {
  if (isValidRatio(ratio)) return;
  throw new PhuxError("invalid_ratio", `the ratio ${ratio} is not strictly between 0 and 1`);
}

/** Uncommitted edits to a base state. They are committed atomically. */
export class Draft {
  /** The edited records, by key. Undefined marks a deletion. */
  readonly sessions = new Map<string, Session | undefined>();
  readonly resources = new Map<string, Resource | undefined>();
  counters: Counters;
  receipt: StoredReceipt | undefined;
  readonly #base: OrganizationState;

  constructor(base: OrganizationState) {
    this.#base = base;
    this.counters = base.counters;
  }

  getSession(key: string): Session {
    return (
      (this.sessions.has(key) ? this.sessions : this.#base.sessions).get(key) ??
      throwMissingTarget(`session ^${key}`)
    );
  }

  getResource(key: string): Resource {
    return (
      (this.resources.has(key) ? this.resources : this.#base.resources).get(key) ??
      throwMissingTarget(`pane ^${key}`)
    );
  }

  hasSessionNamed(name: string): boolean {
    for (const session of this.sessions.values()) if (session?.name === name) return true;
    for (const session of this.#base.sessions.values()) {
      if (session.name === name && !this.sessions.has(session.key)) return true;
    }
    return false;
  }

  allocateTerminalId(): number {
    this.counters = { ...this.counters, terminal: this.counters.terminal + 1 };
    return this.counters.terminal;
  }

  createSession(name: string, keepEmpty: boolean, key = createDurableKey()): Session {
    checkSessionName(name);
    if (this.hasSessionNamed(name)) {
      throw new PhuxError("session_exists", `a session named '${name}' already exists`);
    }
    const id = this.counters.session + 1;
    this.counters = { ...this.counters, session: id };
    const session = {
      key,
      id,
      name,
      keepEmpty,
      arrangement: createDurableKey(),
      revision: 0,
      windows: [],
    };
    this.sessions.set(key, session);
    return session;
  }

  /** Also sets `keepEmpty`, because a session that a user has named should outlive its panes. */
  renameSession(key: string, name: string): void {
    checkSessionName(name);
    if (this.getSession(key).name !== name && this.hasSessionNamed(name)) {
      throw new PhuxError("name_taken", `a session named '${name}' already exists`);
    }
    this.#updateSession(key, { name, keepEmpty: true });
  }

  deleteSession(key: string): void {
    const { name, windows } = this.getSession(key);
    if (windows.length > 0) throw new PhuxError("not_empty", `session '${name}' still has panes`);
    this.sessions.set(key, undefined);
  }

  addResource(
    fields: Omit<Resource, "key">,
    position: LayoutPosition,
    key = createDurableKey(),
  ): Entry {
    this.resources.set(key, { key, ...fields });
    const entry: Entry = { kind: "pane", entry: createHexId(), resource: key };
    this.#insertEntry(fields.session, entry, position);
    return entry;
  }

  updateActivation(key: string, change: Partial<Activation>): void {
    const resource = this.getResource(key);
    this.resources.set(key, { ...resource, activation: { ...resource.activation, ...change } });
  }

  removeResource(key: string): void {
    const { session } = this.getResource(key);
    this.#removeEntry(session, key);
    this.resources.set(key, undefined);
    this.#deleteSessionIfEmpty(session);
  }

  moveResource(key: string, position: SplitPosition): void {
    if (key === position.beside) throw createSamePaneError(key);
    const resource = this.getResource(key);
    const { session } = this.getResource(position.beside);
    this.#insertEntry(session, this.#removeEntry(resource.session, key), position);
    if (session === resource.session) return;
    this.resources.set(key, { ...resource, session });
    this.#deleteSessionIfEmpty(resource.session);
  }

  swapResources(first: string, second: string): void {
    if (first === second) throw createSamePaneError(first);
    const { session } = this.getResource(first);
    if (this.getResource(second).session !== session) {
      throw new PhuxError(
        "cross_session",
        `panes ^${first} and ^${second} are in different sessions`,
      );
    }
    const entries = new Map<string, Entry>();
    this.#mapEntries(session, (entry) => (entries.set(entry.resource, entry), entry));
    const replacements = { [first]: entries.get(second), [second]: entries.get(first) };
    this.#mapEntries(session, (entry) => replacements[entry.resource] ?? entry);
  }

  updateWindow(session: string, id: string, change: Partial<Omit<Window, "id">>): void {
    const { windows } = this.getSession(session);
    const updated = windows.map((window) => (window.id === id ? { ...window, ...change } : window));
    this.#setWindows(session, updated);
  }

  moveWindow(session: string, id: string, index: number): void {
    const { windows } = this.getSession(session);
    if (index >= windows.length) {
      const message = `window index ${index} is out of range: the maximum is ${windows.length - 1}`;
      throw new PhuxError("layout_rejected", message);
    }
    const moved = windows.find((window) => window.id === id) ?? throwMissingTarget(`window ${id}`);
    this.#setWindows(
      session,
      windows.filter((other) => other !== moved).toSpliced(index, 0, moved),
    );
  }

  #insertEntry(session: string, entry: Entry, position: LayoutPosition): void {
    if ("newWindow" in position) {
      const window = { id: createHexId(), name: position.newWindow, root: entry };
      return this.#setWindows(session, [...this.getSession(session).windows, window]);
    }
    const { beside, orientation, ratio } = position;
    checkRatio(ratio);
    if (this.getResource(beside).session !== session) {
      throwMissingTarget(`pane ^${beside} of session ^${session}`);
    }
    this.#mapEntries(session, (first) =>
      first.resource === beside
        ? { kind: "split", orientation, ratio, first, second: entry }
        : first,
    );
  }

  #removeEntry(session: string, resource: string): Entry {
    let removed!: Entry;
    this.#mapEntries(session, (entry) =>
      entry.resource === resource ? void (removed = entry) : entry,
    );
    return removed;
  }

  #mapEntries(session: string, replace: (entry: Entry) => EntryTree | undefined): void {
    const windows = this.getSession(session).windows.flatMap((window) => {
      const root = mapEntries(window.root, replace);
      if (!root) return [];
      if (root === window.root) return [window];
      if (getTreeDepth(root) <= limits.layoutDepth) return [{ ...window, root }];
      throw new PhuxError("layout_rejected", `splits nest at most ${limits.layoutDepth} deep`);
    });
    this.#setWindows(session, windows);
  }

  #setWindows(session: string, windows: readonly Window[]): void {
    this.#updateSession(session, { windows });
  }

  #updateSession(key: string, change: Partial<Session>): void {
    const revision = (this.#base.sessions.get(key)?.revision ?? 0) + 1;
    this.sessions.set(key, { ...this.getSession(key), ...change, revision });
  }

  #deleteSessionIfEmpty(key: string): void {
    const { keepEmpty, windows } = this.getSession(key);
    if (!keepEmpty && windows.length === 0) this.deleteSession(key);
  }
}

const createSamePaneError = (key: string): PhuxError =>
  new PhuxError("same_pane", `both selectors name the same pane (^${key})`);

function throwMissingTarget(description: string): never {
  throw new PhuxError("no_such_target", `${description} no longer exists`);
}
