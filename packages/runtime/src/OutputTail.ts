import { limits } from "@phux/protocol/Limits";

/** Keeps the last `limits.runOutputBytes` of a byte stream. */
export class OutputTail {
  #chunks: Buffer[] = [];
  #heldBytes = 0;
  #totalBytes = 0;

  appendChunk(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#heldBytes += chunk.length;
    this.#totalBytes += chunk.length;
    while (this.#heldBytes - this.#chunks[0]!.length >= limits.runOutputBytes) {
      this.#heldBytes -= this.#chunks.shift()!.length;
    }
  }

  /** Returns the retained chunks, which can exceed the limit by part of the first one. */
  readChunks(): { bytes: Buffer; hasDroppedChunks: boolean } {
    return {
      bytes: Buffer.concat(this.#chunks),
      hasDroppedChunks: this.#totalBytes > this.#heldBytes,
    };
  }

  readOutput(): { output: string; truncated: boolean } {
    const output = Buffer.concat(this.#chunks).subarray(-limits.runOutputBytes).toString();
    return { output, truncated: this.#totalBytes > limits.runOutputBytes };
  }
}
