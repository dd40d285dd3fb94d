import { Config, defaultConfig, loadConfig } from "@phux/config/Config";
import { listConfigWarnings } from "@phux/config/ConfigCheck";
import { describeProblem } from "@phux/config/Problem";
import { getErrorMessage, type PhuxError } from "@phux/protocol/PhuxError";
import { Emitter } from "@phux/runtime/Emitter";
import type { Logger } from "@phux/runtime/Logger";
import { LoggerService } from "@phux/runtime/Services";
import { HostStateStore, type StateSlot } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

/** The last valid configuration. Decoding gives a newly added key its default value. */
export const configFormat = defineStateFormat({
  key: "config",
  version: 1,
  encoding: "json",
  schema: Config,
});

/** The configuration in effect. */
export class ConfigStore {
  static readonly Service = Context.Service<ConfigStore>("@phux/server/ConfigStore");
  static readonly layer = Layer.effect(
    ConfigStore.Service,
    Effect.gen(function* () {
      const slot = (yield* HostStateStore.Service).openSlot(configFormat);
      const logger = yield* LoggerService;
      return yield* Effect.try({
        try: () => new ConfigStore(slot, logger),
        catch: (error) => error as PhuxError,
      });
    }),
  );

  readonly #reloaded = new Emitter();
  /** An error that a listener throws fails the reload, so that its caller is informed. */
  readonly onReload = this.#reloaded.subscribe;
  readonly #slot: StateSlot<Config>;
  #config!: Config;

  constructor(slot: StateSlot<Config>, logger: Logger) {
    this.#slot = slot;
    try {
      this.reloadConfig();
      for (const warning of listConfigWarnings()) logger.log("warn", describeProblem(warning));
    } catch (cause) {
      // An invalid config.toml must not stop a restarted server from recovering running panes.
      if (!slot.exists()) throw cause;
      const previousConfig = slot.read();
      const action = previousConfig ? "keeping the previous settings" : "using the defaults";
      logger.log("warn", `${action}: ${getErrorMessage(cause)}`);
      this.#config = previousConfig ?? defaultConfig;
      slot.set(this.#config);
    }
  }

  getConfig(): Config {
    return this.#config;
  }

  /** Reads config.toml again. If the file is invalid, throws and keeps the current values. */
  reloadConfig(): void {
    this.#config = loadConfig();
    this.#slot.set(this.#config);
    this.#reloaded.emit();
  }
}
