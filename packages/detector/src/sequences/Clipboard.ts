import { decodeBase64, decodeUtf8 } from "./Base64.ts";

const maxClipboardBytes = 1024 * 1024;
const maxBase64Length = Math.ceil(maxClipboardBytes / 3) * 4;

const decodeBoundedBase64 = (digits: string) =>
  digits.length > maxBase64Length ? undefined : decodeBase64(digits);

const decodeClipboardText = (bytes: Buffer | undefined) =>
  bytes && bytes.length <= maxClipboardBytes ? decodeUtf8(bytes) || null : null;

function splitOnce(text: string, separator: string): [string, string] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, ""] : [text.slice(0, index), text.slice(index + 1)];
}

/**
 * Extracts one pane's clipboard writes from OSC 52, 1337 and 5522: UTF-8 text of at most 1 MiB.
 * Clipboard reads and clears are ignored.
 *
 * @example
 * ```ts
 * new ClipboardReader().read(52, "c;aGVsbG8="); // "hello"
 * ```
 */
export class ClipboardReader {
  /** An OSC 5522 write arrives in several sequences, and may hold several MIME types. */
  #transfer: { chunks: Buffer[]; bytes: number; mime?: string } | undefined;

  /**
   * Returns the text to copy if this OSC completes a write, and otherwise null. `payload` follows
   * `CODE;`.
   */
  read(code: number, payload: string): string | null {
    if (code === 52) return decodeClipboardText(decodeBoundedBase64(splitOnce(payload, ";")[1]));
    if (code === 1337 && payload.startsWith("Copy=")) {
      return decodeClipboardText(decodeBoundedBase64(splitOnce(payload, ":")[1]));
    }
    return code === 5522 ? this.#readKittySequence(payload) : null;
  }

  #readKittySequence(payload: string): string | null {
    const [header, digits] = splitOnce(payload, ";");
    const fields = new Map(header.split(":").map((field) => splitOnce(field, "=")));
    if (fields.get("type") === "write") this.#transfer = { chunks: [], bytes: 0 };
    const transfer = this.#transfer;
    if (!transfer || fields.get("type") !== "wdata") return null;
    const mime = decodeUtf8(decodeBoundedBase64(fields.get("mime") ?? ""));
    if (mime === "") {
      this.#transfer = undefined;
      return decodeClipboardText(Buffer.concat(transfer.chunks));
    }
    if (!/^text\/plain(?:; ?charset=utf-8)?$/i.test(mime ?? "")) return null;
    if ((transfer.mime ??= mime) !== mime) return null;
    const chunk = decodeBoundedBase64(digits);
    transfer.bytes += chunk?.length ?? Infinity;
    if (transfer.bytes > maxClipboardBytes) this.#transfer = undefined;
    else if (chunk?.length) transfer.chunks.push(chunk);
    return null;
  }
}
