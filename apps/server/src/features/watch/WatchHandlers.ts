import type { WatchEvent } from "@phux/protocol/Events";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { EventJournal, type JournalEntry } from "@phux/substrate/events/EventJournal";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { ServerInstance } from "../../services/ServerInstance.ts";

const isCloseEvent = ({ event }: JournalEntry, terminal: string | undefined): boolean =>
  event.event === "pane_closed" && event.terminal === terminal;

export const watchHandlers = Effect.gen(function* () {
  const journal = yield* EventJournal.Service;
  const instanceId = (yield* ServerInstance.Service).id;

  /** Returns the sequence number in `cursor`, or undefined if another server instance issued it. */
  const parseCursor = (cursor: string): number | undefined => {
    const [, issuerId, seq] = /^([0-9a-f]{32}):(\d{1,15})$/.exec(cursor) ?? [];
    if (issuerId && issuerId !== instanceId) return undefined;
    if (issuerId && Number(seq) <= journal.lastSeq) return Number(seq);
    throw new PhuxError("invalid_cursor", `invalid cursor '${cursor.slice(0, 80)}'`);
  };

  /** A watch on an exited pane starts here, so that it still receives `pane_closed`. */
  const findSeqBeforeClose = (terminal: string): number => {
    let seq = journal.lastSeq;
    while (seq >= journal.firstSeq && !isCloseEvent(journal.getEntry(seq)!, terminal)) seq--;
    return seq < journal.firstSeq ? journal.lastSeq : seq - 1;
  };

  return defineHandlers({
    watch({ target, all, after }, request) {
      if (all && target !== undefined) {
        const message = `\`target\` ('${target}') and \`all\` are mutually exclusive`;
        throw new PhuxError("invalid_argument", message);
      }
      const cursorSeq = after === undefined ? undefined : parseCursor(after);
      const pane = all ? undefined : request.targets.resolvePane(target, "lingering");
      const terminal = pane && formatPaneId(pane.id);
      const isSelected = ({ event, subject }: JournalEntry): boolean =>
        request.access.isAllowed(subject) &&
        (!pane || ("terminal" in event && event.terminal === terminal && !("resource" in event)));

      let isCursorStale = after !== undefined && cursorSeq === undefined;
      let seq =
        cursorSeq ??
        (isCursorStale ? 0 : pane?.hasExited ? findSeqBeforeClose(terminal!) : journal.lastSeq);
      let hasPaneClosed = pane?.hasExited ?? false;
      const formatCursor = (): string => `${instanceId}:${seq}`;
      const createFeedItem = (item: WatchEvent) => ({ item, resume: { after: formatCursor() } });
      request.setResumeInput({ target: terminal, after: isCursorStale ? after : formatCursor() });

      return {
        subscribe: (notifyReader) => journal.onAppend(notifyReader),
        next() {
          if (isCursorStale) {
            isCursorStale = false;
            const reason = "server_restarted";
            return createFeedItem({ event: "source_gap", dropped: null, reason });
          }
          if (seq + 1 < journal.firstSeq) {
            const first_missing = seq + 1;
            seq = journal.firstSeq - 1;
            hasPaneClosed = pane?.hasExited ?? false;
            return createFeedItem({ event: "journal_gap", first_missing, last_missing: seq });
          }
          while (seq < journal.lastSeq) {
            const entry = journal.getEntry(++seq)!;
            hasPaneClosed ||= isCloseEvent(entry, terminal);
            if (isSelected(entry)) return createFeedItem(entry.event);
          }
          return hasPaneClosed ? "end" : undefined;
        },
      };
    },
  });
});
