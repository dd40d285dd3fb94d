import { connect, type Socket } from "node:net";
import { FrameReader, encodeJsonFrame } from "@phux/protocol/Framing";
import { wireVersion } from "@phux/protocol/Version";

export const helloFrame = encodeJsonFrame({ hello: wireVersion });

/** A client that writes raw frames, and reads only on demand. */
export class RawClient implements Disposable {
  readonly socket: Socket;

  constructor(path: string, ...bytes: Uint8Array[]) {
    this.socket = connect(path).on("error", () => {});
    this.socket.write(Buffer.concat(bytes));
  }

  /** Yields the server's messages until the connection closes. */
  async *readMessages() {
    const frames = new FrameReader(2 ** 31);
    try {
      for await (const chunk of this.socket) {
        frames.push(chunk);
        for (let frame; (frame = frames.next());) yield JSON.parse(frame.toString());
      }
    } catch {
      // Closing a socket that has unread bytes causes ECONNRESET.
    }
  }

  [Symbol.dispose](): void {
    this.socket.destroy();
  }
}
