const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/**
 * Decodes standard base64 with optional padding. `Buffer.from` alone ignores invalid characters.
 */
export function decodeBase64(text: string): Buffer | undefined {
  const digits = text.replace(/==?$/, "");
  const isPadded = digits.length < text.length;
  if (/[^A-Za-z0-9+/]/.test(digits) || digits.length % 4 === 1) return undefined;
  return isPadded && text.length % 4 !== 0 ? undefined : Buffer.from(digits, "base64");
}

export function decodeUtf8(bytes: Uint8Array | undefined): string | undefined {
  try {
    return bytes && utf8.decode(bytes);
  } catch {
    return undefined;
  }
}
