import type { Input, Output } from "@phux/protocol/Catalog";
import { type ErrorCode, PhuxError } from "@phux/protocol/PhuxError";
import type { CallOptions } from "./PendingRequest.ts";
import type { Requests } from "./Requests.ts";

const durableErrorCodes: Partial<Record<ErrorCode, ErrorCode>> = {
  no_server: "transport",
  server_disconnected: "transport",
  server_unresponsive: "transport",
  unsupported_server: "unsupported",
  permission_denied: "unauthorized",
};

/**
 * Converts `error` to the codes of the `terminal.*` operations, and adds `outcome` and the
 * idempotency `key`. A failed `terminal.operation` lookup does not show whether the creation
 * happened, so its outcome is `unknown`.
 */
export function toDurableError(
  error: PhuxError,
  op: "terminal.describe" | "terminal.create" | "terminal.operation",
  key: unknown,
): PhuxError {
  const isValidKey = typeof key === "string" && /^(?!0+$)[0-9a-f]{32}$/i.test(key);
  const outcome =
    op === "terminal.operation" && isValidKey ? "unknown" : (error.outcome ?? "not_sent");
  const idempotency_key = isValidKey ? key.toLowerCase() : undefined;
  return error.with({ outcome, idempotency_key }, durableErrorCodes[error.code] ?? error.code);
}

/**
 * Creates panes under an idempotency key, so that a retry never creates a second pane.
 * `Phux.terminal` returns it. Every failure has an `outcome`.
 *
 * @example
 * ```ts
 * const { key } = await phux.new({ empty: true });
 * const idempotency_key = crypto.randomUUID().replaceAll("-", "");
 * const { terminal } = await phux.terminal.create({ idempotency_key, session: key });
 * ```
 */
export class DurableTerminals {
  readonly #requests: Requests;

  constructor(requests: Requests) {
    this.#requests = requests;
  }

  /** Returns the server's identity, and the schemas and retry rules of these operations. */
  describe(options?: CallOptions): Promise<Output<"terminal.describe">> {
    return this.#callOperation("terminal.describe", {}, options);
  }

  /** Creates a pane, or returns the stored result of an earlier request with the same key. */
  create(
    request: Input<"terminal.create">,
    options?: CallOptions,
  ): Promise<Output<"terminal.create">> {
    return this.#callOperation("terminal.create", request, options);
  }

  /** Returns the stored result of the creation with `lookup.idempotency_key`. */
  operation(
    lookup: Input<"terminal.operation">,
    options?: CallOptions,
  ): Promise<Output<"terminal.operation">> {
    return this.#callOperation("terminal.operation", lookup, options);
  }

  async #callOperation<Name extends Parameters<typeof toDurableError>[1]>(
    op: Name,
    input: Input<Name>,
    options: CallOptions | undefined,
  ): Promise<Output<Name>> {
    try {
      return await this.#requests.callOperation(op, input, options);
    } catch (error) {
      if (!(error instanceof PhuxError)) throw error;
      const key = (input as { idempotency_key?: unknown } | null)?.idempotency_key;
      throw toDurableError(error.outcome ? error : error.with({ outcome: "refused" }), op, key);
    }
  }
}
