import type { Input, Output } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { Agent } from "./Agent.ts";
import type { CallOptions } from "./PendingRequest.ts";
import { Metadata } from "./Metadata.ts";
import { type Options, Requests } from "./Requests.ts";
import type { Subscription } from "./Subscription.ts";

/**
 * A handle to one pane, returned by `Phux.pane`. It addresses the pane by id, so it never switches
 * to another pane. Disposing of the handle kills the pane.
 *
 * @example
 * ```ts
 * await using pane = await phux.pane(await phux.new({ command: ["python3"] }));
 * const { position } = await pane.sendKeys(["6 * 7", "Enter"]);
 * await pane.wait({ until: "42", since: position });
 * ```
 */
export class Pane implements AsyncDisposable {
  /** The pane's selector, such as `@7`. */
  readonly terminal: string;
  readonly #requests: Requests;
  readonly #target: { readonly target: string };

  constructor(requests: Requests, terminal: string) {
    this.terminal = terminal;
    this.#requests = requests;
    this.#target = { target: terminal };
  }

  /** The pane's metadata. */
  get meta(): Metadata {
    return new Metadata(this.#requests, { scope: "terminal", ...this.#target });
  }

  /** The coding agent in the pane. */
  get agent(): Agent {
    return new Agent(this.#requests, this.terminal);
  }

  /** Returns a handle to the same pane whose calls are all cancelled by `signal`. */
  withSignal(signal: AbortSignal): Pane {
    return new Pane(this.#requests.withSignal(signal), this.terminal);
  }

  /**
   * Runs `command` in the pane's shell, and resolves when it finishes. A nonzero `exit_code` is a
   * result, not an error. Cancelling the call leaves the command running.
   *
   * @example
   * ```ts
   * const { exit_code, output } = await pane.run("npm test", { timeout_ms: 60_000 });
   * ```
   */
  run(command: string, options?: Options<"run", "target" | "command">): Promise<Output<"run">> {
    return this.#requests.bindCall("run", { ...this.#target, command })(options);
  }

  /**
   * Types `keys`, each of which is a key name or literal text. Resolves when the terminal has every
   * byte, with a `position` that `wait` accepts as `since`.
   *
   * @example
   * ```ts
   * await pane.sendKeys(["C-c"]);
   * const { position } = await pane.sendKeys(["npm start", "Enter"]);
   * ```
   */
  sendKeys(
    keys: readonly string[],
    options?: Options<"send-keys", "target" | "keys">,
  ): Promise<Output<"send-keys">> {
    return this.#requests.bindCall("send-keys", { ...this.#target, keys })(options);
  }

  /**
   * Pastes `text`, as a bracketed paste if the program has enabled that mode.
   *
   * @example
   * ```ts
   * await pane.paste("first line\nsecond line");
   * ```
   */
  paste(text: string, options?: Options<"paste", "target" | "text">): Promise<Output<"paste">> {
    return this.#requests.bindCall("paste", { ...this.#target, text })(options);
  }

  /**
   * Waits for text, a pattern, an unchanged screen, the shell's prompt or the program's exit.
   * Rejects with `timed_out` or `pane_closed`, whose `document` is the last screen.
   *
   * @example
   * ```ts
   * const { match } = await pane.wait({ regex: "listening on \\d+", timeout_ms: 30_000 });
   * ```
   */
  wait(
    options?: Options<"wait", "target" | "from_line" | "from_position">,
  ): Promise<Output<"wait">> {
    return this.#requests.bindCall("wait", this.#target)(options);
  }

  /**
   * Returns the screen as `lines`, with the cursor. `scrollback: 0` adds all history.
   *
   * @example
   * ```ts
   * const { lines, cursor } = await pane.snapshot();
   * ```
   */
  snapshot(options?: Options<"snapshot", "target">): Promise<Output<"snapshot">> {
    return this.#requests.bindCall("snapshot", this.#target)(options);
  }

  /**
   * Returns the screen as one `text`. `scrollback: 0` adds all history.
   *
   * @example
   * ```ts
   * const { text } = await pane.capture({ scrollback: 0 });
   * ```
   */
  capture(options?: Options<"capture", "target">): Promise<Output<"capture">> {
    return this.#requests.bindCall("capture", this.#target)(options);
  }

  /**
   * Streams the pane's events.
   *
   * @example
   * ```ts
   * for await (const { event } of pane.watch()) if (event === "command_finished") break;
   * ```
   */
  watch(options?: Options<"watch", "target" | "all">): Subscription<Output<"watch">> {
    return this.#requests.bindStream("watch", this.#target)(options);
  }

  /** Streams the current screen, and then all output and resizes until the program exits. */
  record(options?: Options<"record", "target" | "after">): Subscription<Output<"record">> {
    return this.#requests.bindStream("record", this.#target)(options);
  }

  /** Sets the pane's size. `held` is false if an attached client determines the size. */
  resize(size: Options<"resize", "target">): Promise<Output<"resize">> {
    return this.#requests.bindCall("resize", this.#target)(size);
  }

  /** Sends a signal to the pane's foreground job. */
  signal(signal: Input<"signal">["signal"], options?: CallOptions): Promise<Output<"signal">> {
    return this.#requests.callOperation("signal", { ...this.#target, signal }, options);
  }

  /** Returns the pane's processes and ports. */
  procs(options?: CallOptions): Promise<Output<"procs">> {
    return this.#requests.callOperation("procs", this.#target, options);
  }

  /** Returns the pane's state. */
  show(options?: CallOptions): Promise<Output<"resource.show">> {
    return this.#requests.callOperation("resource.show", this.#target, options);
  }

  /**
   * Waits until the pane's program has ended, and returns how it ended.
   *
   * @example
   * ```ts
   * const { exit } = await pane.exited({ timeout_ms: 10_000 });
   * ```
   */
  exited(options?: Options<"resource.wait", "target">): Promise<Output<"resource.wait">> {
    return this.#requests.bindCall("resource.wait", this.#target)(options);
  }

  /**
   * Starts a new pane beside this one.
   *
   * @example
   * ```ts
   * const logs = await phux.pane(await pane.split({ direction: "down" }));
   * ```
   */
  split(options: Options<"split", "target">): Promise<Output<"split">> {
    return this.#requests.bindCall("split", this.#target)(options);
  }

  /** Lists the pane's tags. */
  tags(options?: CallOptions): Promise<Output<"tag.ls">> {
    return this.#requests.callOperation("tag.ls", this.#target, options);
  }

  /** Adds tags, which the selector `#TAG` matches. */
  tag(tags: readonly string[], options?: CallOptions): Promise<Output<"tag.add">> {
    return this.#requests.callOperation("tag.add", { ...this.#target, tags }, options);
  }

  /** Removes tags. */
  untag(tags: readonly string[], options?: CallOptions): Promise<Output<"tag.rm">> {
    return this.#requests.callOperation("tag.rm", { ...this.#target, tags }, options);
  }

  /** Ends the pane and its processes. Daemons are listed, and end only with `daemons: true`. */
  kill(options?: Options<"kill", "target">): Promise<Output<"kill">> {
    return this.#requests.bindCall("kill", this.#target)(options);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Send `kill` without the pane's signal, or an abort would leave the pane running.
    await new Requests(this.#requests.connection)
      .callOperation("kill", this.#target)
      .catch((error: unknown) => {
        if (!(error instanceof PhuxError && error.code === "no_such_target")) throw error;
      });
  }
}
