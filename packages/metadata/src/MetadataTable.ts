import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { Emitter, type EmitterOptions } from "@phux/runtime/Emitter";
import { logError, type Logger } from "@phux/runtime/Logger";
import { LoggerService } from "@phux/runtime/Services";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

/** A terminal's id, a session's key, or the whole server. */
export type Scope = `terminal:${number}` | `session:${string}` | "global";

/** Returns the terminal id in a `terminal:` scope, and undefined for any other scope. */
export const getScopeTerminalId = (scope: Scope): number | undefined =>
  scope.startsWith("terminal:") ? Number(scope.slice("terminal:".length)) : undefined;

export interface Subscriber {
  /** `value` is null when the key was deleted. */
  onChange(value: string | null): void;
  /** Called when the scope is deleted. */
  onEnd(): void;
}

export type ChangeListener = (scope: Scope, key: string, value: string | null) => void;

interface ScopeEntries {
  readonly values: Map<string, string>;
  /** Each emits its key's new value, or undefined when the scope is deleted. */
  readonly keyEmitters: Map<string, Emitter<[value: string | null | undefined]>>;
}

const serverOwnedKeyPattern = /^phux\.(pane-occupant\/|program-status[/.])/;

/** Throws if `key` is reserved for values that the server itself observed. */
export function checkClientMayWrite(key: string): void {
  if (!serverOwnedKeyPattern.test(key)) return;
  throw new PhuxError("server_owned_key", `only the server writes '${key}'`);
}

/** Opaque values by scope and key. The last write wins, and an unchanged value emits no event. */
export class MetadataTable {
  static readonly Service = Context.Service<MetadataTable>("@phux/metadata/MetadataTable");
  static readonly layer = Layer.effect(
    MetadataTable.Service,
    Effect.map(LoggerService, (logger) => new MetadataTable(logger)),
  );

  /** Subscribes to every key of every scope. These listeners run before a key's subscribers. */
  readonly onChange: Emitter<Parameters<ChangeListener>>["subscribe"];
  /** Like `onChange`, but after a key's subscribers and not for `deleteScope`, so it may write. */
  readonly onAfterWrite: Emitter<Parameters<ChangeListener>>["subscribe"];
  readonly #changed: Emitter<Parameters<ChangeListener>>;
  readonly #written: Emitter<Parameters<ChangeListener>>;
  readonly #emitterOptions: EmitterOptions<never>;
  readonly #scopes = new Map<Scope, ScopeEntries>();
  #totalBytes = 0;

  constructor(logger: Logger) {
    this.#emitterOptions = {
      onListenerError: (cause) => logError(logger, "a metadata listener failed", cause),
    };
    this.#changed = new Emitter(this.#emitterOptions);
    this.onChange = this.#changed.subscribe;
    this.#written = new Emitter(this.#emitterOptions);
    this.onAfterWrite = this.#written.subscribe;
  }

  get(scope: Scope, key: string): string | null {
    return this.#scopes.get(scope)?.values.get(key) ?? null;
  }

  listKeys(scope: Scope, prefix = ""): string[] {
    const entries = this.#scopes.get(scope)?.values.keys() ?? [];
    return [...entries].filter((key) => key.startsWith(prefix)).sort();
  }

  /** Writes `value`, or deletes `key` if it is null. Returns whether the stored value changed. */
  set(scope: Scope, key: string, value: string | null): boolean {
    const hasChanged = this.#storeValue(scope, key, value);
    if (hasChanged) this.#written.emit(scope, key, value);
    return hasChanged;
  }

  #storeValue(scope: Scope, key: string, value: string | null): boolean {
    const before = this.get(scope, key);
    if (before === value) return false;
    const { values, keyEmitters } = this.#getScopeEntries(scope);
    const addedBytes = Buffer.byteLength(value ?? "") - Buffer.byteLength(before ?? "");
    if (value === null) values.delete(key);
    else {
      this.#checkLimits(key, value, addedBytes, values.size + Number(before === null));
      values.set(key, value);
    }
    this.#totalBytes += addedBytes;
    this.#changed.emit(scope, key, value);
    keyEmitters.get(key)?.emit(value);
    return true;
  }

  /** Returns the function that unsubscribes. */
  subscribe(scope: Scope, key: string, subscriber: Subscriber): () => void {
    const { keyEmitters } = this.#getScopeEntries(scope);
    const emitter = keyEmitters.get(key) ?? new Emitter(this.#emitterOptions);
    keyEmitters.set(key, emitter);
    const unsubscribe = emitter.subscribe((value) =>
      value === undefined ? subscriber.onEnd() : subscriber.onChange(value),
    );
    return () => {
      unsubscribe();
      if (keyEmitters.get(key)?.listenerCount === 0) keyEmitters.delete(key);
    };
  }

  deleteScope(scope: Scope): void {
    const entries = this.#scopes.get(scope);
    if (!entries) return;
    for (const key of entries.values.keys()) this.#storeValue(scope, key, null);
    this.#scopes.delete(scope);
    for (const emitter of entries.keyEmitters.values()) emitter.emit(undefined);
  }

  #getScopeEntries(scope: Scope): ScopeEntries {
    const entries = this.#scopes.get(scope) ?? { values: new Map(), keyEmitters: new Map() };
    this.#scopes.set(scope, entries);
    return entries;
  }

  #checkLimits(key: string, value: string, addedBytes: number, keyCount: number): void {
    const throwLimitError = (limit: string): never => {
      throw new PhuxError("limit_exceeded", `cannot set metadata key '${key}': ${limit}`);
    };
    const valueBytes = Buffer.byteLength(value);
    if (valueBytes > limits.metadataValueBytes) {
      throwLimitError(`a value has at most ${limits.metadataValueBytes} bytes, not ${valueBytes}`);
    }
    if (keyCount > limits.metadataKeysPerScope) {
      throwLimitError(`a scope has at most ${limits.metadataKeysPerScope} keys`);
    }
    if (this.#totalBytes + addedBytes > limits.metadataTotalBytes) {
      throwLimitError(`all values together have at most ${limits.metadataTotalBytes} bytes`);
    }
  }
}
