/** The part of a Node `Duplex` that a link uses. Any ordered, reliable transport can implement it. */
export interface ByteStream {
  readonly destroyed: boolean;
  write(bytes: Uint8Array): unknown;
  /** Closes the stream, which then emits `close`. */
  destroy(): unknown;
  on(event: "data", listener: (chunk: Buffer) => void): unknown;
  on(event: "error", listener: (cause: unknown) => void): unknown;
  on(event: "close", listener: () => void): unknown;
}

/** Opens byte streams to one server. */
export interface Dialer<Stream extends ByteStream = ByteStream> {
  /** The socket path or machine name, as shown in error messages. */
  readonly address: string;
  /** Only a local server receives the caller's working directory and environment. */
  readonly isLocal: boolean;
  /** A failure to connect either rejects, or destroys the stream later with a `PhuxError`. */
  openStream(): Promise<Stream>;
}
