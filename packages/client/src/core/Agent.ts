import type { Input, Output } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";
import type { CallOptions } from "./PendingRequest.ts";
import type { Options, Requests } from "./Requests.ts";
import type { Subscription } from "./Subscription.ts";

const maxLostReplies = 3;
/** A retry that fails with one of these codes does not show what happened to the first request. */
const inconclusiveErrorCodes = new Set([
  "no_server",
  "server_disconnected",
  "server_unresponsive",
  "transport",
  "host_unreachable",
  "partial_view",
  "unknown_host",
  "no_such_target",
  "pane_ended",
]);

/**
 * Controls the coding agent in one pane. `Pane.agent` returns it.
 *
 * @example
 * ```ts
 * const { agent } = await phux.pane("work");
 * await agent.start({ name: "builder", kind: "claude" });
 * const { turn } = await agent.prompt("Fix the failing test", { wait: true });
 * console.log((await agent.read({ turn })).text);
 * ```
 */
export class Agent {
  readonly #requests: Requests;
  readonly #target: { readonly target: string };

  constructor(requests: Requests, target: string) {
    this.#requests = requests;
    this.#target = { target };
  }

  /**
   * Starts an agent at the prompt of the pane's shell, and waits until the agent is ready.
   *
   * @example
   * ```ts
   * await agent.start({ name: "reviewer", kind: "codex" });
   * ```
   */
  start(options: Options<"agent.start", "target">): Promise<Output<"agent.start">> {
    return this.#requests.bindCall("agent.start", this.#target)(options);
  }

  /**
   * Submits `text`, and resolves once the agent has accepted it. With `wait`, resolves when the
   * turn ends or blocks. The prompt is submitted once, even if the server restarts.
   *
   * @example
   * ```ts
   * const { turn, outcome } = await agent.prompt("Review the diff", { wait: true });
   * ```
   */
  prompt(
    text: string,
    options?: Options<"agent.prompt", "target" | "text">,
  ): Promise<Output<"agent.prompt">> {
    return submitPromptOnce(this.#requests, { ...options, ...this.#target, text });
  }

  /**
   * Waits for the end of a turn, or for a state. Rejects with `timed_out` or `agent_departed`,
   * whose `document` is the agent's state at that moment.
   *
   * @example
   * ```ts
   * const { outcome, question } = await agent.wait({ turn, timeout_ms: 600_000 });
   * ```
   */
  wait(
    options?: Options<"agent.wait", "target" | "targets" | "any">,
  ): Promise<Output<"agent.wait">> {
    return this.#requests.bindCall("agent.wait", this.#target)(options);
  }

  /**
   * Returns the agent's reply in `turn`. `partial` is true if the text may be incomplete.
   *
   * @example
   * ```ts
   * const { text, partial } = await agent.read({ turn });
   * ```
   */
  read(options?: Options<"agent.read", "target">): Promise<Output<"agent.read">> {
    return this.#requests.bindCall("agent.read", this.#target)(options);
  }

  /**
   * Answers the question `id` with a numbered `choice`, or with `text`.
   *
   * @example
   * ```ts
   * const { question } = await agent.wait({ turn });
   * if (question) await agent.answer({ id: question.id, choice: 1 });
   * ```
   */
  answer(options: Options<"agent.answer", "target">): Promise<Output<"agent.answer">> {
    return this.#requests.bindCall("agent.answer", this.#target)(options);
  }

  /**
   * Interrupts the agent's current turn.
   *
   * @example
   * ```ts
   * const { interrupted } = await agent.interrupt();
   * ```
   */
  interrupt(options?: Options<"agent.interrupt", "target">): Promise<Output<"agent.interrupt">> {
    return this.#requests.bindCall("agent.interrupt", this.#target)(options);
  }

  /** Sends keys to the agent. `expect_agent` and `expect_kind` first check which agent it is. */
  sendKeys(
    keys: readonly string[],
    options?: Options<"agent.send-keys", "target" | "keys">,
  ): Promise<Output<"agent.send-keys">> {
    return this.#requests.bindCall("agent.send-keys", { ...this.#target, keys })(options);
  }

  /** Returns the agent's state. */
  show(options?: CallOptions): Promise<Output<"agent.show">> {
    return this.#requests.callOperation("agent.show", this.#target, options);
  }

  /** Returns the evidence for the agent's detected state. */
  explain(options?: CallOptions): Promise<Output<"agent.explain">> {
    return this.#requests.callOperation("agent.explain", this.#target, options);
  }

  /** Declares the agent's name, and optionally its kind, state and attention. */
  set(options: Options<"agent.set", "target">): Promise<Output<"agent.set">> {
    return this.#requests.bindCall("agent.set", this.#target)(options);
  }

  /** Removes what `set` declared. */
  clear(options?: CallOptions): Promise<Output<"agent.clear">> {
    return this.#requests.callOperation("agent.clear", this.#target, options);
  }

  /** Reports the agent's state, as the agent's own hooks do. */
  reportState(
    state: Input<"agent.report-state">["state"],
    options?: CallOptions,
  ): Promise<Output<"agent.report-state">> {
    return this.#requests.callOperation("agent.report-state", { ...this.#target, state }, options);
  }

  /** Raises a question for the user, or withdraws it. */
  ask(options: Options<"ask", "target">): Promise<Output<"ask">> {
    return this.#requests.bindCall("ask", this.#target)(options);
  }

  /** Opens an agent session, which is a log of the agent's records. */
  openSession(
    options: Options<"agent.session.open", "target">,
  ): Promise<Output<"agent.session.open">> {
    return this.#requests.bindCall("agent.session.open", this.#target)(options);
  }

  /** Closes the agent session. */
  closeSession(options?: CallOptions): Promise<Output<"agent.session.close">> {
    return this.#requests.callOperation("agent.session.close", this.#target, options);
  }

  /** Appends a record to the agent session. */
  emit(options: Options<"agent.emit", "target">): Promise<Output<"agent.emit">> {
    return this.#requests.bindCall("agent.emit", this.#target)(options);
  }

  /** Returns the agent session's records. */
  log(options?: Options<"agent.log", "target">): Promise<Output<"agent.log">> {
    return this.#requests.bindCall("agent.log", this.#target)(options);
  }

  /** Streams the agent session's existing records, and then each new record. */
  follow(options?: Options<"agent.follow", "target">): Subscription<Output<"agent.follow">> {
    return this.#requests.bindStream("agent.follow", this.#target)(options);
  }
}

/**
 * Sends `agent.prompt`, and retries with the same idempotency key if the connection lost the reply.
 * A `delivery_unknown` from the server, which includes the key, is not retried.
 */
export async function submitPromptOnce(
  requests: Requests,
  options: Options<"agent.prompt">,
): Promise<Output<"agent.prompt">> {
  const idempotency_key = options.idempotency_key ?? createHexId();
  const deadline = Date.now() + (options.timeout_ms ?? Infinity);
  let lostReplyError: PhuxError | undefined;
  for (let lostReplyCount = 0; ; lostReplyCount++) {
    const timeout_ms = deadline === Infinity ? undefined : Math.max(0, deadline - Date.now());
    try {
      return await requests.bindCall("agent.prompt")({ ...options, idempotency_key, timeout_ms });
    } catch (error) {
      if (!(error instanceof PhuxError)) throw error;
      if (lostReplyError && inconclusiveErrorCodes.has(error.code)) throw lostReplyError;
      if (lostReplyError && error.code === "cancelled" && error.outcome !== "committed") {
        throw lostReplyError.with({}, "cancelled");
      }
      if (error.code !== "delivery_unknown" || error.idempotency_key) throw error;
      lostReplyError = error.with({ idempotency_key });
      if (lostReplyCount === maxLostReplies) throw lostReplyError;
    }
  }
}
