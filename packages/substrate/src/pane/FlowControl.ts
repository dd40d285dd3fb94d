import type { PaneDependencies } from "./PaneDependencies.ts";

const acknowledgeIntervalBytes = 48 * 1024;

/** Reports consumed output to the host, which pauses a program that gets too far ahead. */
export class FlowControl {
  readonly #host: PaneDependencies["host"];
  readonly #paneId: number;
  readonly #positionErrorBytes: number;
  #acknowledgedOffset = 0;
  #unreadBytes = 0;

  /**
   * `positionErrorBytes` is the maximum by which this server's position trails the host's offset.
   * It is added to each acknowledgement, so that the difference cannot fill the host's window.
   */
  constructor(host: PaneDependencies["host"], paneId: number, positionErrorBytes: number) {
    this.#host = host;
    this.#paneId = paneId;
    this.#positionErrorBytes = positionErrorBytes;
  }

  /** The processed output that a reader has not consumed, which is not acknowledged. */
  get unreadBytes(): number {
    return this.#unreadBytes;
  }

  adjustUnreadBytes(deltaBytes: number): void {
    this.#unreadBytes += deltaBytes;
  }

  /** Sends nothing unless `minBytes` have been consumed since the last acknowledgement. */
  acknowledgeOutput(position: number, minBytes = acknowledgeIntervalBytes): void {
    const offset = position - this.#unreadBytes + this.#positionErrorBytes;
    if (offset - this.#acknowledgedOffset < minBytes) return;
    this.#acknowledgedOffset = offset;
    this.#host.send({ type: "consumed", pane: this.#paneId, offset });
  }
}
