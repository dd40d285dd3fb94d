import type { CallName, Input, Output, StreamName } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Welcome } from "@phux/protocol/Wire";
import { submitPromptOnce } from "./Agent.ts";
import type { CallOptions } from "./PendingRequest.ts";
import { DurableTerminals } from "./DurableTerminals.ts";
import { execCommand, type ExecOptions, type ExecResult } from "./Exec.ts";
import { Metadata } from "./Metadata.ts";
import { Pane } from "./Pane.ts";
import type { Method, Options, Requests } from "./Requests.ts";
import type { Subscription } from "./Subscription.ts";

/** A selector, a numeric id, or the result of a call that created a pane. */
export type PaneReference = string | number | { readonly terminal: string | null };

/**
 * A connection to a server, returned by `connect`. Each result is the JSON that the CLI prints with
 * `--json`, and each failure is a `PhuxError`.
 *
 * @example
 * ```ts
 * await using phux = await connect({ start: true });
 * const pane = await phux.pane(await phux.new({ name: "work" }));
 * console.log((await pane.run("uname")).output);
 * ```
 */
export class Phux implements AsyncDisposable {
  readonly #requests: Requests;

  /** Lists the sessions. */
  readonly ls: Method<"ls">;
  /** Lists the panes of every session, or of `session`. */
  readonly panes: Method<"pane.ls">;
  /** Returns the sessions with their windows, splits and panes. */
  readonly tree: Method<"tree">;
  /** Returns the server's process ids, version and counts. */
  readonly status: Method<"status">;
  /**
   * Creates a session, with one pane unless `empty` is set.
   *
   * @example
   * ```ts
   * const pane = await phux.pane(await phux.new({ name: "api", cwd: "/srv/api" }));
   * ```
   */
  readonly new: Method<"new">;
  /**
   * Starts a pane in a new window of `session`, or in a split of `target`.
   *
   * @example
   * ```ts
   * const pane = await phux.pane(await phux.spawn({ session: "api", command: ["npm", "start"] }));
   * ```
   */
  readonly spawn: Method<"spawn">;
  /** Renames a session. */
  readonly rename: Method<"rename">;
  /** Moves `new_pane`, which is alone in its window, beside `target` in the same session. */
  readonly insertPane: Method<"insert-pane">;
  /** Moves the pane `source` beside `target`. */
  readonly movePane: Method<"move-pane">;
  /** Exchanges the positions of two panes. */
  readonly swapPane: Method<"swap-pane">;
  /** Relaunches the panes that ended because the server stopped. */
  readonly restore: Method<"restore">;
  /** Starts a plugin's agent integration as the program of a new pane. */
  readonly launch: Method<"launch">;
  /** Plays a recorded cast file in a new pane. */
  readonly play: Method<"play">;
  /** Lists the server's satellites, with the state of each link. */
  readonly hosts: Method<"host.ls">;
  /** Detaches the terminal UIs of `session`, or all of them. */
  readonly detach: Method<"detach">;
  /** Agent operations that take a target or span panes. `pane.agent` has the others. */
  readonly agents: {
    readonly list: Method<"agent.list">;
    readonly prompt: Method<"agent.prompt">;
    readonly wait: Method<"agent.wait">;
    readonly read: Method<"agent.read">;
  };
  /** Returns every session as an archive, or starts the sessions of an archive. */
  readonly workspace: {
    readonly save: Method<"workspace.save">;
    readonly restore: Method<"workspace.restore">;
  };
  /** Manages git worktrees, each with its own session. */
  readonly worktree: {
    readonly new: Method<"worktree.new">;
    readonly open: Method<"worktree.open">;
    readonly list: Method<"worktree.list">;
    readonly remove: Method<"worktree.remove">;
  };
  /** `reload` reads the config file again. */
  readonly config: { readonly reload: Method<"config.reload"> };
  /** Lists, creates, closes, renames and reorders windows. */
  readonly window: {
    readonly ls: Method<"window.ls">;
    readonly new: Method<"window.new">;
    readonly close: Method<"window.close">;
    readonly rename: Method<"window.rename">;
    readonly move: Method<"window.move">;
  };
  /** Stops the server and its panes, or restarts it while the panes keep running. */
  readonly server: {
    readonly stop: Method<"server.stop">;
    readonly restart: Method<"server.restart">;
  };
  /** Creates panes at most once for an idempotency key. */
  readonly terminal: DurableTerminals;
  /** Metadata in the global scope, unless a call's options name another scope. */
  readonly meta: Metadata;

  constructor(requests: Requests) {
    this.#requests = requests;
    this.ls = requests.bindCall("ls");
    this.panes = requests.bindCall("pane.ls");
    this.tree = requests.bindCall("tree");
    this.status = requests.bindCall("status");
    this.new = requests.bindCall("new");
    this.spawn = requests.bindCall("spawn");
    this.rename = requests.bindCall("rename");
    this.insertPane = requests.bindCall("insert-pane");
    this.movePane = requests.bindCall("move-pane");
    this.swapPane = requests.bindCall("swap-pane");
    this.restore = requests.bindCall("restore");
    this.launch = requests.bindCall("launch");
    this.play = requests.bindCall("play");
    this.hosts = requests.bindCall("host.ls");
    this.detach = requests.bindCall("detach");
    this.agents = {
      list: requests.bindCall("agent.list"),
      prompt: (options) => submitPromptOnce(requests, options),
      wait: requests.bindCall("agent.wait"),
      read: requests.bindCall("agent.read"),
    };
    this.workspace = {
      save: requests.bindCall("workspace.save"),
      restore: requests.bindCall("workspace.restore"),
    };
    this.worktree = {
      new: requests.bindCall("worktree.new"),
      open: requests.bindCall("worktree.open"),
      list: requests.bindCall("worktree.list"),
      remove: requests.bindCall("worktree.remove"),
    };
    this.config = { reload: requests.bindCall("config.reload") };
    this.window = {
      ls: requests.bindCall("window.ls"),
      new: requests.bindCall("window.new"),
      close: requests.bindCall("window.close"),
      rename: requests.bindCall("window.rename"),
      move: requests.bindCall("window.move"),
    };
    this.server = {
      stop: requests.bindCall("server.stop"),
      restart: requests.bindCall("server.restart"),
    };
    this.terminal = new DurableTerminals(requests);
    this.meta = new Metadata(requests, { scope: "global" });
  }

  /** The server's version, features and operations. */
  get welcome(): Welcome {
    return this.#requests.connection.welcome;
  }

  /** Returns a handle to the same connection whose calls are all cancelled by `signal`. */
  withSignal(signal: AbortSignal): Phux {
    return new Phux(this.#requests.withSignal(signal));
  }

  /**
   * Sends any operation of the catalog that has one result.
   *
   * @example
   * ```ts
   * const { terminal } = await phux.call("pane.resolve", { target: "work" });
   * ```
   */
  call<Name extends CallName>(
    op: Name,
    input: Input<Name>,
    options?: CallOptions,
  ): Promise<Output<Name>> {
    return this.#requests.callOperation(op, input, options);
  }

  /**
   * Subscribes to any operation of the catalog that streams.
   *
   * @example
   * ```ts
   * for await (const event of phux.stream("watch", { target: "@1" })) console.log(event);
   * ```
   */
  stream<Name extends StreamName>(
    op: Name,
    input: Input<Name>,
    options?: CallOptions,
  ): Subscription<Output<Name>> {
    return this.#requests.openStream(op, input, options);
  }

  /**
   * Returns a handle to the one pane that `reference` matches now. Without a reference, selects the
   * pane that this process runs in, else the focused pane.
   *
   * @example
   * ```ts
   * const byName = await phux.pane("work");
   * const created = await phux.pane(await phux.new());
   * ```
   */
  async pane(reference?: PaneReference, options?: CallOptions): Promise<Pane> {
    if (typeof reference === "object") {
      const { terminal } = reference;
      if (!terminal)
        throw new PhuxError(
          "no_such_target",
          "the `reference` object has no `terminal`, so it names no pane",
        );
      // Do not resolve the pane: it may have exited, and its handle can still report the exit.
      return new Pane(this.#requests, terminal);
    }
    const target = typeof reference === "number" ? `@${reference}` : reference;
    const { terminal } = await this.call("pane.resolve", { target }, options);
    return new Pane(this.#requests, terminal);
  }

  /**
   * Runs a program in a new pane, without a shell, and removes the pane afterwards. Aborting
   * `options.signal` ends the program.
   *
   * @example
   * ```ts
   * const { exit_code, output } = await phux.exec(["sort"], { stdin: "b\na\n" });
   * ```
   */
  exec(command: readonly string[], options: ExecOptions = {}): Promise<ExecResult> {
    return execCommand(this.#requests, command, options);
  }

  /**
   * Streams the events of every pane, and changes to sessions and layouts.
   *
   * @example
   * ```ts
   * for await (const event of phux.watch()) console.log(event.event);
   * ```
   */
  watch(options?: Options<"watch", "target" | "all">): Subscription<Output<"watch">> {
    return this.#requests.bindStream("watch", { all: true })(options);
  }

  /** Ends every pane that `target` matches. */
  kill(target: string, options?: Options<"kill", "target">): Promise<Output<"kill">> {
    return this.#requests.bindCall("kill", { target })(options);
  }

  /** Starts an ended pane's command again, at the same position in the layout. */
  relaunch(target: string, options?: CallOptions): Promise<Output<"relaunch">> {
    return this.call("relaunch", { target }, options);
  }

  /** Removes an ended pane or an empty session. */
  rm(target: string, options?: CallOptions): Promise<Output<"rm">> {
    return this.call("rm", { target }, options);
  }

  /** Cancels the calls in flight and disconnects. The panes keep running. */
  close(): Promise<void> {
    return this.#requests.connection.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
