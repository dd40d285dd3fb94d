import { type CallName, connect, type Input, type Output, type Phux } from "@phux/client";
import { resolveSocketPath } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable, toPrintableJson } from "@phux/runtime/Printable";
import type { Reply } from "./output/Reply.ts";
import { writeStderr, writeStdout } from "./output/Stdio.ts";
import type { CommonArguments } from "./parser/SharedArguments.ts";
import { isAlwaysJson, type VerbDeclaration } from "./parser/Syntax.ts";
import { createUsageError } from "./parser/Usage.ts";
import type { VerbRegistry } from "./parser/VerbRegistry.ts";

/** The server connection and the output of one invocation. `Document` is what it may print. */
export class Context<Document = unknown> {
  readonly registry: VerbRegistry;
  readonly isJson: boolean;
  readonly isQuiet: boolean;
  /** Printed as the last line of stderr, or merged into the JSON error if there is one. */
  stderrTrailer: object | undefined;
  readonly #verb: VerbDeclaration;
  readonly #commonArguments: Partial<CommonArguments>;
  #connection: Phux | undefined;
  #timeout: { readonly deadline: number; readonly exitCode: number } | undefined;

  constructor(
    registry: VerbRegistry,
    verb: VerbDeclaration,
    commonArguments: Partial<CommonArguments>,
  ) {
    this.isJson = Boolean(commonArguments.json || isAlwaysJson(verb));
    this.isQuiet = Boolean(commonArguments.quiet);
    this.registry = registry;
    this.#verb = verb;
    this.#commonArguments = commonArguments;
  }

  get socket(): string {
    return resolveSocketPath(this.#commonArguments.socket);
  }

  /** The machine given with `-m`. */
  get machine(): string | undefined {
    return this.#commonArguments.machine;
  }

  get grants(): readonly string[] | undefined {
    return this.#commonArguments.grant?.length ? this.#commonArguments.grant : undefined;
  }

  /** Returns a context with the same flags and its own connection, to `socket` if it is given. */
  createChildContext(socket = this.#commonArguments.socket): Context {
    return new Context(this.registry, this.#verb, { ...this.#commonArguments, socket });
  }

  /** Throws a usage error if `-m` was given, since `commandName` would silently act locally. */
  requireLocalMachine(commandName = this.#verb.path): void {
    if (this.machine === undefined) return;
    throw new PhuxError("usage", `'${commandName}' acts on this machine, so it takes no -m`, {
      remedy: "log in to that machine, and run the command there",
    });
  }

  /**
   * Returns this invocation's connection. With `start`, starts a server if none is running. With
   * `repair`, gives this build to a host that has lost its own.
   */
  async connect({ start = false, repair = true } = {}): Promise<Phux> {
    return (this.#connection ??= await this.#openConnection().catch(async (error: PhuxError) => {
      if (this.machine) throw error;
      if (error.code === "build_missing" && repair && !this.grants) {
        const { retryWithOwnBuild } = await import("./connection/BuildRegistration.ts");
        return retryWithOwnBuild(this.socket, () => this.#openConnection());
      }
      if (!start || error.code !== "no_server") throw error;
      const { startOnDemand } = await import("./connection/ServerStart.ts");
      return startOnDemand(this);
    }));
  }

  /** Resolves with undefined if no local server is running. With `-m`, that is an error. */
  connectIfRunning(): Promise<Phux | undefined> {
    return this.connect().catch((error: PhuxError) => {
      if (error.code !== "no_server" || this.machine) throw error;
      return undefined;
    });
  }

  async disconnect(): Promise<void> {
    await this.#connection?.close();
    this.#connection = undefined;
  }

  /** Calls `operation`, and prints the server's notices to stderr. */
  async call<Name extends CallName>(operation: Name, input: Input<Name>): Promise<Output<Name>> {
    return (await this.connect()).call(operation, input, { onNotice: this.printWarning });
  }

  /** Connects within `timeoutMs`, and returns the remaining time. Passes 0 and undefined through. */
  async connectWithTimeout(
    timeoutMs: number | undefined,
    exitCode = 124,
  ): Promise<number | undefined> {
    if (timeoutMs) this.#timeout = { deadline: process.uptime() * 1000 + timeoutMs, exitCode };
    await this.connect();
    return this.#getRemainingMs() ?? timeoutMs;
  }

  /** Prints a result, or one item of a stream. */
  async printReply({ document, formatText }: Reply<Document>): Promise<void> {
    if (this.isQuiet) return;
    const lines =
      this.isJson && document !== undefined ? toPrintableJson(document) : formatText?.();
    if (lines?.length)
      await writeStdout(`${typeof lines === "string" ? lines : lines.join("\n")}\n`);
  }

  readonly printWarning = (notice: string): void =>
    void writeStderr(`phux: ${toPrintable(notice)}`);

  /** Creates a usage error for a constraint that the verb's declaration cannot express. */
  createUsageError(message: string): PhuxError {
    return createUsageError(this.#verb, message);
  }

  #getRemainingMs(): number | undefined {
    return (
      this.#timeout && Math.max(1, Math.ceil(this.#timeout.deadline - process.uptime() * 1000))
    );
  }

  async #openConnection(): Promise<Phux> {
    const { machine: host, grants } = this;
    try {
      return await connect({
        socket: this.socket,
        host,
        grants,
        timeout_ms: this.#getRemainingMs(),
      });
    } catch (error) {
      const isTimeout = error instanceof PhuxError && error.code === "server_unresponsive";
      throw isTimeout && this.#timeout ? error.with({ exit_code: this.#timeout.exitCode }) : error;
    }
  }
}
