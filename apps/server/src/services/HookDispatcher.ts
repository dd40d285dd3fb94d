import type { HookContext, HookEvent } from "@phux/config/HookEvents";
import { HookRunner } from "@phux/config/Hooks";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import { toExitCode } from "@phux/protocol/ExitCode";
import { LoggerService } from "@phux/runtime/Services";
import { EventJournal } from "@phux/substrate/events/EventJournal";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { ConfigStore } from "./ConfigStore.ts";
import { ServerInstance } from "./ServerInstance.ts";

/** Runs the configured hooks. It fires `after-new-pane` and `pane-exit` itself, from the journal. */
export class HookDispatcher {
  static readonly Service = Context.Service<HookDispatcher>("@phux/server/HookDispatcher");
  static readonly layer = Layer.effect(
    HookDispatcher.Service,
    Effect.gen(function* () {
      const configStore = yield* ConfigStore.Service;
      const logger = yield* LoggerService;
      const { socket } = (yield* ServerInstance.Service).options;
      const runner = new HookRunner({ socket, log: (message) => logger.log("warn", message) });
      yield* Effect.addFinalizer(() => Effect.promise(() => runner.close()));
      runner.applyConfig(configStore.getConfig());
      configStore.onReload(() => runner.applyConfig(configStore.getConfig()));
      return new HookDispatcher(
        runner,
        yield* EventJournal.Service,
        yield* OrganizationRepository.Service,
      );
    }),
  );

  readonly #runner: HookRunner;

  constructor(runner: HookRunner, journal: EventJournal, repository: OrganizationRepository) {
    this.#runner = runner;
    journal.onAppend(({ event, subject }) => {
      if (subject.satellite) return;
      if (event.event === "pane_spawned") {
        this.fireHook("after-new-pane", {
          "terminal-id": event.terminal.slice(1),
          session: repository.sessions.get(subject.session ?? "")?.name,
        });
      } else if (event.event === "pane_closed") {
        this.fireHook("pane-exit", {
          "terminal-id": event.terminal.slice(1),
          "exit-code": toExitCode(event.exit_status, event.signal),
        });
      }
    });
  }

  /** The reason that each invalid plugin was skipped at the last reload. */
  get skippedPlugins(): readonly string[] {
    return this.#runner.skipped;
  }

  /** Starts or queues the matching hooks. Returns immediately, and never throws. */
  fireHook<Event extends HookEvent>(event: Event, context: HookContext<Event>): void {
    this.#runner.fireEvent(event, context);
  }
}
