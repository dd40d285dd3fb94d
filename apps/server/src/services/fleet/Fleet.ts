import type { Clock } from "@phux/runtime/Clock";
import type { Logger } from "@phux/runtime/Logger";
import { ClockService, LoggerService } from "@phux/runtime/Services";
import { limitTimeout, waitForEvent } from "@phux/runtime/WaitOptions";
import { EventJournal } from "@phux/substrate/events/EventJournal";
import { HostStateStore, type StateSlot } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { ConfigStore } from "../ConfigStore.ts";
import { Satellite, satelliteTimeoutMs } from "./Satellite.ts";

/** The entry exists while the server is a hub. Its bytes have no meaning. */
export const hubFormat = defineStateFormat({
  key: "hub",
  version: 1,
  encoding: "bytes",
  schema: Schema.Uint8Array,
});

interface Dependencies {
  readonly clock: Clock;
  readonly logger: Logger;
  readonly journal: EventJournal;
  readonly configStore: ConfigStore;
  readonly hubSlot: StateSlot<Uint8Array>;
}

/** Whether this server is a hub, and its links to satellites if it is. */
export class Fleet {
  static readonly Service = Context.Service<Fleet>("@phux/server/Fleet");
  static readonly layer = Layer.effect(
    Fleet.Service,
    Effect.gen(function* () {
      return new Fleet({
        clock: yield* ClockService,
        logger: yield* LoggerService,
        journal: yield* EventJournal.Service,
        configStore: yield* ConfigStore.Service,
        hubSlot: (yield* HostStateStore.Service).openSlot(hubFormat),
      });
    }),
  );

  readonly #dependencies: Dependencies;
  #isHub: boolean;
  #satellites: readonly Satellite[] = [];

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.#isHub = dependencies.hubSlot.read() !== undefined;
    dependencies.configStore.onReload(() => this.#syncSatellites());
    this.#syncSatellites();
  }

  get isHub(): boolean {
    return this.#isHub;
  }

  get satellites(): readonly Satellite[] {
    return this.#satellites;
  }

  /** Makes this server a hub until the host exits, and waits briefly for each link to connect. */
  async startHub(): Promise<void> {
    const { clock, hubSlot } = this.#dependencies;
    this.#isHub = true;
    hubSlot.set(Uint8Array.of(1));
    this.#syncSatellites();
    await waitForEvent(clock, limitTimeout(clock, {}, satelliteTimeoutMs), (settle) => {
      void Promise.all(this.#satellites.map((satellite) => satellite.connectLink())).then(settle);
      return () => {};
    });
  }

  /** Opens a link for each enabled satellite in the config, and closes the other links. */
  #syncSatellites(): void {
    if (!this.#isHub) return;
    const previous = this.#satellites;
    this.#satellites = this.#dependencies.configStore
      .getConfig()
      .satellites.filter(({ enabled }) => enabled)
      .map(
        ({ name, endpoint }) =>
          previous.find((other) => other.name === name && other.endpoint === endpoint) ??
          new Satellite(name, endpoint, this.#dependencies),
      );
    for (const satellite of previous) if (!this.#satellites.includes(satellite)) satellite.close();
  }
}
