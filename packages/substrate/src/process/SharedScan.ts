/** Runs an asynchronous scan for many callers, with at most one run active and one queued. */
export class SharedScan {
  readonly #runScan: () => Promise<void>;
  #active: Promise<void> | undefined;
  #queued: Promise<void> | undefined;

  constructor(runScan: () => Promise<void>) {
    this.#runScan = runScan;
  }

  /** Settles with a run that starts after this call. An active run may have missed a change. */
  requestScan(): Promise<void> {
    const startScan = (): Promise<void> => {
      this.#queued = undefined;
      return (this.#active = this.#runScan());
    };
    return (this.#queued ??= (this.#active ?? Promise.resolve()).then(startScan, startScan));
  }
}
