// Declares and encodes what a server leaves in the host. `HostStateStore` has the usage.
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import * as Schema from "effect/Schema";

/** A versioned shape. Any change that the current `schema` would misread raises `version`. */
export interface ValueFormat<Value> {
  /** Starts at 1. A value that was stored without a version has version 1. */
  readonly version: number;
  /** Validates only: values are stored as they are, so it must have no transformation. */
  readonly schema: Schema.Decoder<Value>;
  /** `migrations[n]` converts a value of version `n` to version `n + 1`. */
  readonly migrations?: Readonly<Record<number, (value: unknown) => unknown>>;
}

/** A family of host state entries. */
export interface StateFormat<Value> extends ValueFormat<Value> {
  /**
   * The key pattern. `#` stands for an integer, and a final `*` for any text. The host deletes the
   * keys under `pane/#/` when it releases that pane.
   */
  readonly key: string;
  /** `v8` is the structured clone format. `text` stores a string, and `bytes` a `Uint8Array`. */
  readonly encoding: keyof typeof codecs;
}

/** A string payload is sent as UTF-8. */
export interface StateEntry {
  readonly version: number;
  readonly payload: string | Uint8Array;
  readonly isCorrupt?: boolean;
}

const decodeText = (payload: StateEntry["payload"]): string =>
  typeof payload === "string" ? payload : textDecoder.decode(payload);
const textDecoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: true });

const codecs = {
  json: {
    encode: (value: unknown) => JSON.stringify(value),
    decode: (payload: StateEntry["payload"]): unknown => JSON.parse(decodeText(payload)),
  },
  text: { encode: (value: unknown) => value as string, decode: decodeText },
  bytes: {
    encode: (value: unknown) => value as Uint8Array,
    decode: (payload: StateEntry["payload"]) => payload,
  },
  v8: {
    encode: (value: unknown) => serialize(value),
    decode: (payload: StateEntry["payload"]): unknown => deserialize(payload as Uint8Array),
  },
};

// The header is this magic number, a 16-bit version and the CRC-32 of the payload. Neither UTF-8
// nor the `v8` encoding can start with 0xfe.
const headerMagic = Buffer.from("\xfephux\0", "latin1");
const versionOffset = headerMagic.length;
const checksumOffset = versionOffset + 2;
const headerBytes = checksumOffset + 4;

/** Infers `Value` from `format.schema`. */
export const defineStateFormat = <Value>(format: StateFormat<Value>): StateFormat<Value> => format;

/** Migrates `value` from `version` to `format.version`, and validates it. Throws if it cannot. */
export function decodeVersionedValue<Value>(
  format: ValueFormat<Value>,
  value: unknown,
  version = 1,
): Value {
  if (version > format.version) {
    throw new Error(`version ${version} is newer than the supported version ${format.version}`);
  }
  for (; version < format.version; version++) {
    const migrateValue = format.migrations?.[version];
    if (!migrateValue) throw new Error(`version ${version} has no migration`);
    value = migrateValue(value);
  }
  return Schema.decodeUnknownSync(format.schema)(value);
}

export const encodeEntry = <Value>(format: StateFormat<Value>, value: Value): StateEntry => ({
  version: format.version,
  payload: codecs[format.encoding].encode(value),
});

/** Throws if `entry` is corrupt, or newer than `format`. */
export function decodeEntry<Value>(format: StateFormat<Value>, entry: StateEntry): Value {
  if (entry.isCorrupt) throw new Error("the payload does not match its checksum");
  let value: unknown;
  try {
    // A newer version may have another encoding, and is refused for its version.
    if (entry.version <= format.version) value = codecs[format.encoding].decode(entry.payload);
  } catch {
    throw new Error(`the payload is not valid ${format.encoding} data`);
  }
  return decodeVersionedValue(format, value, entry.version);
}

/** Returns the header and the payload as separate parts, so that a large payload is not copied. */
export function serializeEntry({ version, payload }: StateEntry): Uint8Array[] {
  const bytes = typeof payload === "string" ? Buffer.from(payload) : payload;
  const header = Buffer.allocUnsafe(headerBytes);
  headerMagic.copy(header);
  header.writeUInt16BE(version, versionOffset);
  header.writeUInt32BE(crc32(bytes), checksumOffset);
  return [header, bytes];
}

/** Bytes without a header, which phux 0.1.0 wrote, are a payload of version 1. */
export function parseEntry(bytes: Buffer): StateEntry {
  if (bytes.length < headerBytes || !headerMagic.equals(bytes.subarray(0, versionOffset))) {
    return { version: 1, payload: bytes };
  }
  const payload = bytes.subarray(headerBytes);
  const isCorrupt = crc32(payload) !== bytes.readUInt32BE(checksumOffset);
  return { version: bytes.readUInt16BE(versionOffset), payload, isCorrupt };
}

/** Replaces the placeholders of `pattern` with `parts`, in order. */
export function formatKey(pattern: string, parts: readonly (string | number)[]): string {
  let index = 0;
  return pattern.replace(/[#*]/g, () => String(parts[index++]));
}

export const compileKeyPattern = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replaceAll(".", "\\.").replace("*", ".*").replaceAll("#", "\\d+")}$`, "s");
