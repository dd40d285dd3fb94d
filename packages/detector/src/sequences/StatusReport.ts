// OSC 7501, the Program Status Protocol. A payload is the text between `7501;` and the terminator.
import type { StatusRecord } from "@phux/protocol/Detection";
import { decodeBase64, decodeUtf8 } from "./Base64.ts";

/** An OSC 7501 report: a record, or a request to clear `id` and its descendants. */
export type StatusReport = StatusRecord | { readonly id: string; readonly state: "clear" };

/** The 4096-byte sequence limit, minus `ESC ] 7501 ;` and `ESC \`. */
const maxPayloadBytes = 4087;
const states = ["idle", "working", "done", "blocked", "error"] as const;
const kinds = ["permission", "question", "auth"] as const;
const segmentPattern = /^[A-Za-z0-9_.+-]{1,32}$/;

const trimWhitespace = (text: string) => text.replace(/^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g, "");
const countDecodedBytes = (value: string) => (value.replace(/==?$/, "").length * 3) >> 2;

function exceedsLimit(key: string, value: string): boolean {
  switch (key) {
    case "msg":
      return value.length > 2732 || countDecodedBytes(value) > 2048;
    case "title":
      return value.length > 256;
    case "app":
      return value.length > 32;
    case "id": {
      const segments = value.split("/");
      return value.length > 128 || segments.length > 8 || segments.some((s) => s.length > 32);
    }
    default:
      return key.length > 16;
  }
}

function parsePairs(payload: string): Map<string, string> | undefined {
  const pairs = new Map<string, string>();
  for (const pair of payload.split(":")) {
    const equalsIndex = pair.indexOf("=");
    if (equalsIndex < 0) continue;
    const [key, value] = [
      trimWhitespace(pair.slice(0, equalsIndex)),
      trimWhitespace(pair.slice(equalsIndex + 1)),
    ];
    const isWellFormed = /^[a-z]+$/.test(key) && /^[A-Za-z0-9_.,+/=-]*$/.test(value);
    // Skipping a malformed id would send the report to the root record.
    if (!isWellFormed && key === "id") return undefined;
    if (!isWellFormed) continue;
    if (exceedsLimit(key, value)) return undefined;
    pairs.set(key, value);
  }
  return pairs;
}

function decodeText(value = ""): string | undefined {
  const text = decodeUtf8(decodeBase64(value));
  return text === undefined || /\p{Cc}/u.test(text) ? undefined : text;
}

/**
 * Parses an OSC 7501 payload. Returns null for the feature query and for an invalid report.
 *
 * @example
 * ```ts
 * parseStatusReport("state=working:app=make"); // { id: "", state: "working", app: "make" }
 * ```
 */
export function parseStatusReport(payload: string): StatusReport | null {
  if (Buffer.byteLength(payload) > maxPayloadBytes || /[\x18\x1a]/.test(payload)) return null;
  const pairs = parsePairs(payload);
  if (!pairs) return null;
  const id = pairs.get("id") ?? "";
  if (pairs.has("id") && !id.split("/").every((part) => segmentPattern.test(part))) return null;
  const [title, msg] = [decodeText(pairs.get("title")), decodeText(pairs.get("msg"))];
  if (title === undefined || msg === undefined) return null;
  if (pairs.get("state") === "clear") return { id, state: "clear" };
  const state = states.find((known) => known === pairs.get("state"));
  if (!state) return null;

  const kind = state === "blocked" && kinds.find((known) => known === pairs.get("kind"));
  const percent = pairs.get("progress") ?? "";
  const isActive = state === "working" || state === "blocked";
  const app = pairs.get("app") ?? "";
  return {
    id,
    state,
    ...(kind && { kind }),
    ...(isActive && /^\d+$/.test(percent) && +percent <= 100 && { progress: +percent }),
    ...(segmentPattern.test(app) && { app }),
    ...(title !== "" && { title }),
    ...(msg !== "" && { msg }),
  };
}

/**
 * Returns the reply to write to the program if `payload` is the OSC 7501 feature query, and
 * otherwise null. Pass the query's own `terminator`.
 *
 * @example
 * ```ts
 * const reply = statusQueryReply("?", "\x07");
 * if (reply) pty.write(reply);
 * ```
 */
export function statusQueryReply(payload: string, terminator: string): string | null {
  if (payload !== "?") return null;
  return `\x1b]7501;?:states=${states.join(",")}:kinds=${kinds.join(",")}${terminator}`;
}
