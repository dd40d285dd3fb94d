import type { Draft } from "@phux/organization/Draft";
import type { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { Resource } from "@phux/organization/Records";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import type { Clock } from "@phux/runtime/Clock";
import type { Logger } from "@phux/runtime/Logger";

export type ResourceEdit = (draft: Draft, resource: Resource) => void;

const retryIntervalMs = 1000;

/** Stores changes that have already happened, in order per resource, retrying while commits fail. */
export class ResourceWriter {
  readonly #repository: OrganizationRepository;
  readonly #clock: Clock;
  readonly #logger: Logger;
  /** By resource key. */
  readonly #pendingWrites = new Map<string, (() => void)[]>();
  #isRetrying = false;

  constructor(repository: OrganizationRepository, clock: Clock, logger: Logger) {
    this.#repository = repository;
    this.#clock = clock;
    this.#logger = logger;
  }

  hasPendingWrites(key: string): boolean {
    return this.#pendingWrites.has(key);
  }

  /** Skips `edit` if the resource has been removed, and calls `onStored` in either case. */
  enqueueWrite(key: string, edit: ResourceEdit, onStored?: () => void): void {
    const commitEdit = (): void => {
      const resource = this.#repository.resources.get(key);
      if (resource) this.#repository.transact((draft) => edit(draft, resource));
      onStored?.();
    };
    this.#pendingWrites.set(key, [...(this.#pendingWrites.get(key) ?? []), commitEdit]);
    this.#flushWrites(key);
  }

  #flushWrites(key: string): void {
    const writes = this.#pendingWrites.get(key) ?? [];
    try {
      for (; writes[0]; writes.shift()) writes[0]();
      this.#pendingWrites.delete(key);
    } catch (cause) {
      if (this.#isRetrying) return;
      this.#logger.log(
        "error",
        `cannot store resource ^${key}, will retry: ${getErrorMessage(cause)}`,
      );
      this.#isRetrying = true;
      this.#scheduleRetry();
    }
  }

  #scheduleRetry(): void {
    this.#clock.startTimer(retryIntervalMs, () => {
      for (const key of this.#pendingWrites.keys()) this.#flushWrites(key);
      this.#isRetrying = this.#pendingWrites.size > 0;
      if (this.#isRetrying) this.#scheduleRetry();
    });
  }
}
