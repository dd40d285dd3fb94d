import { Connection, createSshDialer, type Link } from "@phux/client/transport";
import { heartbeatMs } from "@phux/protocol/Bridge";
import type { LinkStatus } from "@phux/protocol/operations/fleet";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Clock } from "@phux/runtime/Clock";
import { Emitter } from "@phux/runtime/Emitter";
import type { Logger } from "@phux/runtime/Logger";
import { parseEndpoint } from "@phux/runtime/SshEndpoint";
import { waitUntil, type WaitOptions } from "@phux/runtime/WaitOptions";
import type { EventJournal } from "@phux/substrate/events/EventJournal";
import { EventCopier } from "./EventCopier.ts";

/** How long the hub waits for a satellite in a call that is not itself a wait. */
export const satelliteTimeoutMs = 3000;

interface Dependencies {
  readonly clock: Clock;
  readonly logger: Logger;
  readonly journal: EventJournal;
}

/** A hub's link to one satellite. It reconnects until it is closed. */
export class Satellite {
  readonly name: string;
  readonly endpoint: string;
  readonly connection: Connection;
  readonly clock: Clock;
  readonly #logger: Logger;
  readonly #eventCopier: EventCopier;
  readonly #linked = new Emitter();
  readonly #createdAtMs: number;
  /** Undefined until the first connection attempt has ended. */
  #link: Link | PhuxError | undefined;

  constructor(name: string, endpoint: string, { clock, logger, journal }: Dependencies) {
    this.name = name;
    this.endpoint = endpoint;
    this.clock = clock;
    this.#logger = logger;
    this.#createdAtMs = clock.getMonotonicMs();
    // A shared ssh control connection can survive a network failure, and block every new attempt.
    const getOptions = () => ["ControlPath=none"];
    // Parse at each attempt, so that an endpoint that is not ssh:// fails only this link.
    const openStream = async () =>
      createSshDialer(name, parseEndpoint(endpoint), getOptions).openStream();
    const dialer = { address: name, isLocal: false, openStream };
    this.connection = new Connection(dialer, {
      // The `host` scope excludes the satellite's own satellites, so a request is forwarded once.
      hello: { grants: ["*@host"] },
      timeoutMs: 20_000,
      isRelay: true,
      onLinkChange: (link) => this.#handleLinkChange(link),
    });
    this.#eventCopier = new EventCopier(name, this.connection, journal);
    void this.connectLink();
  }

  /** The reason that the satellite cannot take a request now, or undefined if it can. */
  get problem(): PhuxError | undefined {
    if (this.#link instanceof PhuxError) return this.#link;
    const isLate =
      this.#link?.isSilent() ??
      this.clock.getMonotonicMs() - this.#createdAtMs >= satelliteTimeoutMs;
    return isLate ? createUnreachableError(this.name) : undefined;
  }

  /** Resolves when the connection attempt has succeeded or failed. */
  async connectLink(): Promise<void> {
    await this.connection.open().catch(() => {});
  }

  /** Resolves with true once `problem` is undefined, or with undefined at the deadline. */
  waitUntilReachable(options: WaitOptions): Promise<true | undefined> {
    const subscribe = (listener: () => void): (() => void) => {
      // A silent link that resumes emits no event, so check again after each heartbeat interval.
      const schedulePoll = (): (() => void) =>
        this.clock.startTimer(heartbeatMs, () => {
          cancelPoll = schedulePoll();
          listener();
        });
      let cancelPoll = schedulePoll();
      const unsubscribe = this.#linked.subscribe(listener);
      return () => (cancelPoll(), unsubscribe());
    };
    return waitUntil<true>(this.clock, options, subscribe, () => this.problem === undefined);
  }

  getStatus(): LinkStatus {
    const { name, problem } = this;
    const link = this.#link instanceof PhuxError ? undefined : this.#link;
    return {
      name,
      state: link ? (problem ? "silent" : "up") : this.#link ? "down" : "connecting",
      version: link?.welcome.version ?? null,
      problem: problem
        ? { code: problem.code, message: problem.message, remedy: problem.remedy }
        : null,
    };
  }

  close(): void {
    const message = `satellite ${this.name} was removed from the hub`;
    void this.connection.close(new PhuxError("host_unreachable", message));
  }

  #handleLinkChange(link: Link | PhuxError): void {
    const previous = this.#link;
    this.#link = link;
    if (!(link instanceof PhuxError)) {
      this.#logger.log("info", `linked to ${this.name}, which has phux ${link.welcome.version}`);
      this.#linked.emit();
      return this.#eventCopier.handleLinkUp();
    }
    if (previous && !(previous instanceof PhuxError)) this.#eventCopier.handleLinkDown();
    const isRepeatedError = previous instanceof PhuxError && previous.code === link.code;
    if (!isRepeatedError && link.code !== "cancelled") this.#logger.log("warn", link.message);
  }
}

export const createUnreachableError = (name: string): PhuxError =>
  new PhuxError("host_unreachable", `${name} does not answer`, {
    remedy: `check the network, and \`phux status\` on ${name}`,
  });
