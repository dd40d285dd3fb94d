// Claude and Codex draw on the alternate screen, which has no history, but they also write each
// conversation to a JSON Lines file. Complete replies are read from those files.
import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { parseTranscriptLine, type TranscriptMessage } from "./TranscriptLine.ts";
import type { TranscriptLocation } from "./TranscriptLocation.ts";

/** The reply to a prompt in one conversation. */
export interface Exchange {
  readonly text: string;
  /** Whether the transcript records the end of the turn. */
  readonly complete: boolean;
}

export interface ExchangeQuery {
  /** Null matches any prompt. */
  readonly prompt: string | null;
  readonly fromMs: number;
  readonly toMs: number;
}

const initialTailBytes = 64 * 1024;
const maxTailBytes = 32 * 1024 * 1024;
/** Some file systems round modification times down to the second. */
const mtimeToleranceMs = 1000;

/** Makes texts comparable regardless of wrapping and Markdown styling. */
export const stripNonAlphanumeric = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, "");

/** Parses `tail` backwards. `hasReachedStart` is true if it held a message from before `fromMs`. */
function parseMessagesSince(tail: Buffer, fromMs: number) {
  const messages: TranscriptMessage[] = [];
  for (let end = tail.length; end > 1;) {
    const start = tail.lastIndexOf("\n", end - 2) + 1;
    const message = parseTranscriptLine(tail.toString("utf8", start, end));
    end = start;
    if (!message) continue;
    if (message.atMs < fromMs) return { messages: messages.reverse(), hasReachedStart: true };
    messages.push(message);
  }
  return { messages: messages.reverse(), hasReachedStart: false };
}

/** Reads a growing tail of `file`, since a transcript can be far longer than one turn. */
async function readMessagesSince(file: string, fromMs: number): Promise<TranscriptMessage[]> {
  await using handle = await open(file);
  const { size } = await handle.stat();
  const maxBytes = Math.min(size, maxTailBytes);
  for (let byteCount = initialTailBytes; ; byteCount *= 8) {
    const tail = Buffer.allocUnsafe(Math.min(byteCount, maxBytes));
    const { bytesRead } = await handle.read(tail, 0, tail.length, size - tail.length);
    const { messages, hasReachedStart } = parseMessagesSince(tail.subarray(0, bytesRead), fromMs);
    if (hasReachedStart || tail.length === maxBytes) return messages;
  }
}

async function readExchange(file: string, query: ExchangeQuery): Promise<Exchange | undefined> {
  const expectedPrompt = stripNonAlphanumeric(query.prompt ?? "");
  const replyParts: string[] = [];
  let [hasPrompt, complete] = [false, false];
  for (const message of await readMessagesSince(file, query.fromMs)) {
    const { role, text } = message;
    if (role === "user" && text !== "") {
      if (message.atMs > query.toMs) break;
      hasPrompt ||= stripNonAlphanumeric(text).includes(expectedPrompt);
    }
    if (!hasPrompt) continue;
    if (role === "assistant" && text.trim() !== "") replyParts.push(text.trim());
    if (role === "assistant") complete = message.isEndOfTurn && text !== "";
    complete ||= message.isTaskComplete;
  }
  return hasPrompt ? { text: replyParts.join("\n\n"), complete } : undefined;
}

/** Returns one exchange for each conversation that matches `query`. Concurrent agents can match. */
export async function findExchanges(
  { folder: directory }: TranscriptLocation,
  query: ExchangeQuery,
): Promise<Exchange[]> {
  const names = await readdir(directory, { recursive: true }).catch(() => []);
  const files = names
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => join(directory, name));
  const stats = await Promise.all(files.map((file) => stat(file).catch(() => undefined)));
  const recentFiles = files.filter(
    (_, index) => (stats[index]?.mtimeMs ?? 0) >= query.fromMs - mtimeToleranceMs,
  );
  const exchanges: Exchange[] = [];
  // Sequential, so that only one tail is in memory however many agents are running.
  for (const file of recentFiles) {
    const exchange = await readExchange(file, query).catch(() => undefined);
    if (exchange) exchanges.push(exchange);
  }
  return exchanges;
}
