import { runOscCode } from "../shell/RunProtocol.ts";

export interface MarkListener {
  /** Receives the bytes up to and including a mark, or up to the end of the chunk. */
  onBytes(bytes: Buffer): void;
  /** `status` is undefined for the begin mark. */
  onMark(status: number | undefined): void;
}

const bell = 0x07;
const maxStatusLength = ";-2147483648\x07".length;

/** Finds one run's marks in a stream, including a mark that spans chunks. */
export class MarkScanner {
  readonly #prefix: Buffer;
  #tail = Buffer.alloc(0);

  constructor(nonce: string) {
    this.#prefix = Buffer.from(`\x1b]${runOscCode};${nonce}`);
  }

  scanChunk(chunk: Buffer, listener: MarkListener): void {
    const prefix = this.#prefix;
    const tailLength = this.#tail.length;
    const text = tailLength > 0 ? Buffer.concat([this.#tail, chunk]) : chunk;
    let emittedOffset = tailLength;
    let scannedOffset = 0;
    for (let start; (start = text.indexOf(prefix, scannedOffset)) >= 0;) {
      const end = text.indexOf(bell, start) + 1;
      if (end === 0) break;
      const match = /^(?:;(\d{1,10}))?$/.exec(
        text.toString("latin1", start + prefix.length, end - 1),
      );
      scannedOffset = start + prefix.length;
      if (!match) continue;
      listener.onBytes(text.subarray(emittedOffset, end));
      emittedOffset = scannedOffset = end;
      listener.onMark(match[1] === undefined ? undefined : Number(match[1]));
    }
    if (emittedOffset < text.length) listener.onBytes(text.subarray(emittedOffset));

    const minTailOffset = Math.max(scannedOffset, text.length - prefix.length - maxStatusLength);
    const escapeOffset = text.lastIndexOf(prefix[0]!);
    this.#tail = Buffer.from(
      text.subarray(escapeOffset >= minTailOffset ? escapeOffset : text.length),
    );
  }
}
