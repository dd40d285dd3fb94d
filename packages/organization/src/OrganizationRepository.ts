import type { PhuxError } from "@phux/protocol/PhuxError";
import { Emitter } from "@phux/runtime/Emitter";
import { logError, type Logger } from "@phux/runtime/Logger";
import { LoggerService } from "@phux/runtime/Services";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Draft } from "./Draft.ts";
import type { Counters, Resource, Session, OrganizationState } from "./Records.ts";
import { Store } from "./Store.ts";

export interface Change<Record> {
  readonly before: Record | undefined;
  readonly after: Record | undefined;
}

export interface Commit {
  readonly sessions: readonly Change<Session>[];
  readonly resources: readonly Change<Resource>[];
}

/** The order in which listeners receive a commit. */
const commitPhases = [
  // Updates indexes that the later phases read.
  "state",
  // Deletes what belonged to the removed records, such as their metadata.
  "dependents",
  // Appends journal events.
  "events",
  // Cancels open requests that the commit has invalidated.
  "requests",
] as const;
export type CommitPhase = (typeof commitPhases)[number];

/** The committed records, cached in memory and written through to the store. */
export class OrganizationRepository implements OrganizationState {
  static readonly Service = Context.Service<OrganizationRepository>(
    "@phux/organization/OrganizationRepository",
  );
  static readonly layer = (path: string) =>
    Layer.effect(
      OrganizationRepository.Service,
      Effect.gen(function* () {
        const { store, state } = yield* Effect.acquireRelease(
          Effect.tryPromise({ try: () => Store.open(path), catch: (error) => error as PhuxError }),
          ({ store }) => Effect.sync(() => store.close()),
        );
        return new OrganizationRepository(store, state, yield* LoggerService);
      }),
    );

  readonly store: Store;
  /** Subscribes to commits. An error that a listener throws is logged, since the commit stands. */
  readonly onCommit: Emitter<[Commit], CommitPhase>["subscribe"];
  readonly #sessions: Map<string, Session>;
  readonly #resources: Map<string, Resource>;
  readonly #resourcesByTerminal = new Map<number, Resource>();
  readonly #committed: Emitter<[Commit], CommitPhase>;
  #counters: Counters;

  constructor(store: Store, state: OrganizationState, logger: Logger) {
    this.store = store;
    this.#sessions = new Map(state.sessions);
    this.#resources = new Map(state.resources);
    this.#counters = state.counters;
    this.#committed = new Emitter({
      phases: commitPhases,
      onListenerError: (cause) => logError(logger, "a commit listener failed", cause),
    });
    this.onCommit = this.#committed.subscribe;
    for (const resource of state.resources.values()) {
      this.#resourcesByTerminal.set(resource.activation.terminalId, resource);
    }
  }

  get sessions(): ReadonlyMap<string, Session> {
    return this.#sessions;
  }

  get resources(): ReadonlyMap<string, Resource> {
    return this.#resources;
  }

  get counters(): Counters {
    return this.#counters;
  }

  /** Returns the resource whose latest activation has the terminal id `id`. */
  getResourceByTerminal(id: number): Resource | undefined {
    return this.#resourcesByTerminal.get(id);
  }

  /** Commits the changes that `edit` makes. If this method throws, nothing has changed. */
  transact<Result>(edit: (draft: Draft) => Result): Result {
    const draft = new Draft(this);
    const result = edit(draft);
    this.store.commit(draft);

    this.#counters = draft.counters;
    const commit = {
      sessions: applyChanges(draft.sessions, this.#sessions),
      resources: applyChanges(draft.resources, this.#resources),
    };
    for (const { before, after } of commit.resources) {
      if (before) this.#resourcesByTerminal.delete(before.activation.terminalId);
      if (after) this.#resourcesByTerminal.set(after.activation.terminalId, after);
    }
    if (commit.resources.some(removesEnvironment)) this.store.truncateWriteAheadLog();
    this.#committed.emit(commit);
    return result;
  }
}

const removesEnvironment = ({ before, after }: Change<Resource>): boolean =>
  !after && Object.keys(before?.recipe.env ?? {}).length > 0;

function applyChanges<Record>(
  edits: ReadonlyMap<string, Record | undefined>,
  records: Map<string, Record>,
): Change<Record>[] {
  return Array.from(edits, ([key, after]) => {
    const before = records.get(key);
    if (after) records.set(key, after);
    else records.delete(key);
    return { before, after };
  });
}
