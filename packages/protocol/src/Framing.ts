// A frame is a 32-bit big-endian length and that many bytes.
import { PhuxError } from "./PhuxError.ts";

const headerBytes = 4;

export function encodeJsonFrame(message: unknown): Buffer {
  const json = JSON.stringify(message);
  const length = Buffer.byteLength(json);
  const frame = Buffer.allocUnsafe(headerBytes + length);
  frame.writeUInt32BE(length);
  frame.write(json, headerBytes);
  return frame;
}

/** Splits a byte stream into frames, copying only those that span chunks. */
export class FrameReader {
  maxFrameBytes: number;
  #chunks: Buffer[] = [];
  #bufferedBytes = 0;

  constructor(maxFrameBytes: number) {
    this.maxFrameBytes = maxFrameBytes;
  }

  push(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#bufferedBytes += chunk.length;
  }

  /** Returns the next complete frame. Throws as soon as a length exceeds `maxFrameBytes`. */
  next(): Buffer | undefined {
    if (this.#bufferedBytes < headerBytes) return undefined;
    const length = this.#getContiguousPrefix(headerBytes).readUInt32BE(0);
    if (length > this.maxFrameBytes) {
      throw new PhuxError(
        "invalid_frame",
        `a frame of ${length} bytes exceeds the limit of ${this.maxFrameBytes}`,
      );
    }
    const end = headerBytes + length;
    if (this.#bufferedBytes < end) return undefined;

    const prefix = this.#getContiguousPrefix(end);
    this.#bufferedBytes -= end;
    if (prefix.length === end) this.#chunks.shift();
    else this.#chunks[0] = prefix.subarray(end);
    return prefix.subarray(headerBytes, end);
  }

  #getContiguousPrefix(minBytes: number): Buffer {
    if (this.#chunks[0]!.length < minBytes) this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0]!;
  }
}
