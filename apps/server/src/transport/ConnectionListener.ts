import type { Duplex } from "node:stream";
import type { Clock } from "@phux/runtime/Clock";
import { ClockService } from "@phux/runtime/Services";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { ServerInstance } from "../services/ServerInstance.ts";
import type { RequestDispatcher } from "./Exchange.ts";
import { Peer } from "./Peer.ts";

/** Accepts the sockets that the host passes over IPC, and enforces `exitAfterIdleSecs`. */
export class ConnectionListener {
  static readonly Service = Context.Service<ConnectionListener>("@phux/server/ConnectionListener");
  static readonly layer = Layer.effect(
    ConnectionListener.Service,
    Effect.gen(function* () {
      return new ConnectionListener(yield* ServerInstance.Service, yield* ClockService);
    }),
  );

  readonly #instance: ServerInstance;
  readonly #clock: Clock;
  #connectionCount = 0;
  #lastPeerId = 0;
  #cancelIdleTimer: (() => void) | undefined;

  constructor(instance: ServerInstance, clock: Clock) {
    this.#instance = instance;
    this.#clock = clock;
  }

  get connectionCount(): number {
    return this.#connectionCount;
  }

  acceptConnections(dispatcher: RequestDispatcher): void {
    this.#resetIdleTimer();
    process.on("message", (_, handle) => {
      const socket = handle as Duplex | undefined;
      if (!socket) return;
      this.#connectionCount++;
      this.#resetIdleTimer();
      socket.on("close", () => {
        this.#connectionCount--;
        this.#resetIdleTimer();
      });
      new Peer(++this.#lastPeerId, socket, dispatcher, this.#clock);
    });
  }

  #resetIdleTimer(): void {
    this.#cancelIdleTimer?.();
    const { exitAfterIdleSecs } = this.#instance.options;
    if (exitAfterIdleSecs === undefined || this.#connectionCount > 0) return;
    this.#cancelIdleTimer = this.#clock.startTimer(exitAfterIdleSecs * 1000, () =>
      this.#instance.requestExit("stop"),
    );
  }
}
