import { getErrnoCode, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";

/** The reader closed the output pipe, as `head` does. */
export class ClosedPipeError extends Error {}

function writeToStream(stream: NodeJS.WriteStream, data: string | Uint8Array): Promise<void> {
  // The write callback receives the error too, but an `error` event without a listener crashes
  // Node.
  if (stream.listenerCount("error") === 0) stream.on("error", () => {});
  return new Promise((resolve, reject) => {
    stream.write(data, (cause) => {
      if (!cause) resolve();
      else if (["EPIPE", "ECONNRESET"].includes(getErrnoCode(cause)!))
        reject(new ClosedPipeError());
      else reject(new PhuxError("io", `cannot write the output: ${getErrorMessage(cause)}`));
    });
  });
}

/** Resolves when the kernel has accepted all of `data`, so that a later exit truncates nothing. */
export const writeStdout = (data: string | Uint8Array): Promise<void> =>
  writeToStream(process.stdout, data);

export const writeStderr = (line: string): Promise<void> =>
  writeToStream(process.stderr, `${line}\n`).catch(() => {});

/** Reads stdin as UTF-8, and throws `input_too_large` as soon as it exceeds `maxBytes`. */
export async function readStdinText(maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) {
      throw new PhuxError("input_too_large", `standard input is over ${maxBytes} bytes`);
    }
    chunks.push(chunk);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new PhuxError("invalid_argument", "standard input is not UTF-8 text", {
      remedy: "convert it with `iconv -t UTF-8`, or pipe binary data through `phux exec`",
    });
  }
}
