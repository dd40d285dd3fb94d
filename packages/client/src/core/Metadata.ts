import type { Input, Output } from "@phux/protocol/Catalog";
import type { Options, Requests } from "./Requests.ts";
import type { Subscription } from "./Subscription.ts";

type Scope = Pick<Input<"meta.get">, "scope" | "target">;
type KeyOptions = Options<"meta.get", "key">;

/**
 * String keys and values in one scope: global for `Phux.meta`, and one pane for `Pane.meta`. A
 * call's `scope` and `target` options select another scope.
 *
 * @example
 * ```ts
 * await pane.meta.set("branch", "fix/login");
 * const { value } = await pane.meta.get("branch");
 * ```
 */
export class Metadata {
  readonly #requests: Requests;
  readonly #scope: Scope;

  constructor(requests: Requests, scope: Scope) {
    this.#requests = requests;
    this.#scope = scope;
  }

  /** Returns the `value` of `key`, which is null if the key is not set. */
  get(key: string, options?: KeyOptions): Promise<Output<"meta.get">> {
    return this.#requests.bindCall("meta.get")({ ...this.#scope, ...options, key });
  }

  /** Sets `key` to `value`. */
  set(key: string, value: string, options?: KeyOptions): Promise<Output<"meta.set">> {
    return this.#requests.bindCall("meta.set")({ ...this.#scope, ...options, key, value });
  }

  /** Deletes `key`. */
  delete(key: string, options?: KeyOptions): Promise<Output<"meta.delete">> {
    return this.#requests.bindCall("meta.delete")({ ...this.#scope, ...options, key });
  }

  /** Lists the keys, or those that start with `prefix`. */
  list(options?: Options<"meta.list">): Promise<Output<"meta.list">> {
    return this.#requests.bindCall("meta.list")({ ...this.#scope, ...options });
  }

  /**
   * Streams the current value of `key`, and then each change.
   *
   * @example
   * ```ts
   * for await (const { value } of phux.meta.subscribe("build")) console.log(value);
   * ```
   */
  subscribe(key: string, options?: KeyOptions): Subscription<Output<"meta.subscribe">> {
    return this.#requests.bindStream("meta.subscribe")({ ...this.#scope, ...options, key });
  }
}
