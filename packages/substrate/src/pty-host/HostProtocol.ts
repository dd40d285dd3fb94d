// The part of the host protocol that the host loads. `HostMessages.ts` has the messages' Schemas.
import type { Duplex } from "node:stream";
import { FrameReader } from "@phux/protocol/Framing";

export type * from "./HostMessages.ts";

/** A host outlives server upgrades, so any change that an older host would misread raises this. */
export const hostProtocolVersion = 1;

/** The host deletes the state entries under this prefix when it releases `pane`. */
export const getPaneKeyPrefix = (pane: number): string => `pane/${pane}/`;

/** Sends and receives frames: a 32-bit header length, a JSON header and a binary body. */
export class Channel<Outgoing, Incoming> {
  readonly #stream: Duplex;

  constructor(stream: Duplex, onMessage: (message: Incoming, body: Buffer) => void) {
    this.#stream = stream;
    const frames = new FrameReader(2 ** 31);
    stream.on("data", (chunk: Buffer) => {
      frames.push(chunk);
      for (let frame; (frame = frames.next());) {
        const end = 4 + frame.readUInt32BE(0);
        onMessage(JSON.parse(frame.toString("utf8", 4, end)) as Incoming, frame.subarray(end));
      }
    });
    // The peer process exited. The owner of `stream` handles that on `close`.
    stream.on("error", () => {});
  }

  /** `body` is not copied, so it must not be modified afterwards. */
  send(message: Outgoing, body: readonly Uint8Array[] = []): void {
    const json = JSON.stringify(message);
    const length = Buffer.byteLength(json);
    const header = Buffer.allocUnsafe(8 + length);
    header.writeUInt32BE(body.reduce((sum, part) => sum + part.length, 4 + length));
    header.writeUInt32BE(length, 4);
    header.write(json, 8);
    this.batchWrites(() => {
      for (const part of [header, ...body]) this.#stream.write(part);
    });
  }

  /** Combines the messages that `action` sends into one system call. */
  batchWrites(action: () => void): void {
    this.#stream.cork();
    try {
      action();
    } finally {
      this.#stream.uncork();
    }
  }
}
