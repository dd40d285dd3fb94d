import type { Clock } from "./Clock.ts";
import { waitForEvent, type WaitOptions } from "./WaitOptions.ts";

/** An asynchronous lock, granted in request order. */
export class Mutex {
  readonly #clock: Clock;
  readonly #waiters = new Set<(releaseLock: () => void) => void>();
  #isLocked = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get isLocked(): boolean {
    return this.#isLocked;
  }

  /** Resolves with the function that releases the lock, or with undefined at the deadline. */
  acquireLock(options: WaitOptions): Promise<(() => void) | undefined> {
    return waitForEvent(this.#clock, options, (grantLock) => {
      this.#waiters.add(grantLock);
      if (!this.#isLocked) this.#grantNextWaiter();
      return () => this.#waiters.delete(grantLock);
    });
  }

  #grantNextWaiter(): void {
    const [grantLock] = this.#waiters;
    this.#isLocked = grantLock !== undefined;
    grantLock?.(() => this.#grantNextWaiter());
  }
}
