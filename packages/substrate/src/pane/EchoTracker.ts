// Finds the echo of submitted lines where no shell marks it, as in a REPL or over ssh. A line typed
// at a prompt is echoed once. A line typed ahead is echoed by the terminal driver, and possibly
// again at the next prompt. Any further copy is output.
import * as Schema from "effect/Schema";
import type { Mutable } from "effect/Types";
import type { Line } from "../grid/GridTypes.ts";
import { defineCheckpointPart } from "./CheckpointFormat.ts";
import type { PaneObserver } from "./PaneObserver.ts";
import type { InputAnnotation } from "./StreamAnnotation.ts";
import type { TrackedPane } from "./TrackedPane.ts";

/** `line` and `offset` are the cursor's location when the typing began. */
const TypedLine = Schema.Struct({ text: Schema.String, line: Schema.Int, offset: Schema.Int });

const SubmittedLine = Schema.Struct({
  ...TypedLine.fields,
  /** Whether the terminal driver's echo has been found, or is known to be disabled. */
  bareEchoDone: Schema.mutableKey(Schema.Boolean),
});

const FoundEcho = Schema.Struct({ text: Schema.String, start: Schema.Int });

const EchoState = Schema.Struct({
  /** The text that has been typed but not submitted. */
  draft: Schema.UndefinedOr(TypedLine),
  /** The submitted lines that may still be echoed. */
  awaited: Schema.mutable(Schema.Array(SubmittedLine)),
  /** By line index: the line's text, and the offset at which the echo starts. */
  found: Schema.ReadonlyMap(Schema.Int, FoundEcho),
  /** The first line that `scanNewLines` has not read. */
  scannedTo: Schema.Int,
});

export const echoesPartFormat = defineCheckpointPart({
  name: "echoes",
  version: 1,
  schema: EchoState,
});

const maxAwaitedLines = 256;
const maxFoundEchoes = 512;
/** An echo is expected within this many lines of where the text was typed. */
const maxEchoDistanceLines = 300;
const maxDraftLength = 64 * 1024;
const promptEnd = /(?:[>$#%❯»]|\.\.\.:?|\]:|\(\w+\)) $/;

export class EchoTracker {
  readonly #pane: TrackedPane;
  readonly #state: Mutable<Omit<typeof EchoState.Type, "found">> & {
    found: Map<number, typeof FoundEcho.Type>;
  };

  readonly observer: PaneObserver = {
    onInput: (annotation) => this.#handleInput(annotation),
    onTick: () => this.scanNewLines(),
    onErased: () => (this.#state.scannedTo = 0),
    onMark: (kind) => kind === "C" && (this.#state.draft = undefined),
  };

  constructor(pane: TrackedPane) {
    this.#pane = pane;
    const savedState = pane.registerCheckpointPart(echoesPartFormat, () => this.#state);
    this.#state = {
      draft: undefined,
      awaited: [],
      scannedTo: 0,
      ...savedState,
      found: new Map(savedState?.found),
    };
  }

  /** Whether the cursor follows text that has been typed but not submitted. */
  get hasDraft(): boolean {
    const { draft } = this.#state;
    const { line, offset } = this.#pane.grid.cursor;
    return draft?.line === line && offset > draft.offset;
  }

  /** Returns the offset in `line` at which the echo of a submitted line starts, if there is one. */
  findEchoStart(line: Line): number | undefined {
    const found = this.#state.found.get(line.index);
    if (found?.text === line.text) return found.start;
    const isUnfinished = line.index === this.#pane.grid.cursor.line;
    return isUnfinished ? this.#matchPartialEcho(line) : this.#matchCompleteEcho(line);
  }

  /** Matches the lines completed since the last call, before they are evicted from history. */
  scanNewLines(): void {
    const state = this.#state;
    if (state.awaited.length === 0) return;
    const { grid } = this.#pane;
    const startLine = Math.max(state.scannedTo, state.awaited[0]!.line);
    const endLine = grid.cursor.line;
    for (const line of grid.readLines(startLine)) {
      if (line.index >= Math.min(endLine, startLine + maxEchoDistanceLines)) break;
      this.findEchoStart(line);
    }
    state.scannedTo = endLine;
    state.awaited = state.awaited.filter(({ line }) => endLine - line < maxEchoDistanceLines);
  }

  /** Records that ECHO is off, so a bare copy of the text typed on `line` is output. */
  excludeTerminalEcho(line: number): void {
    for (const submitted of this.#state.awaited) {
      if (submitted.line === line) submitted.bareEchoDone = true;
    }
    for (const [index, { start }] of this.#state.found) {
      if (index >= line && start === 0) this.#state.found.delete(index);
    }
  }

  #handleInput({ typed, interrupts, source }: InputAnnotation): void {
    const state = this.#state;
    const { grid } = this.#pane;
    if (interrupts || source === "run") state.draft = undefined;
    if (typed === "" || grid.modes.alternateScreen) return;
    this.scanNewLines();

    const { line, offset } = grid.cursor;
    const draft = state.draft?.line === line ? state.draft : { text: "", line, offset };
    const texts = (draft.text.slice(-maxDraftLength) + typed).split("\n");
    const parts = texts.map((text, index) => ({
      text,
      line,
      offset: index === 0 ? draft.offset : 0,
    }));
    const lastPart = parts.pop()!;
    state.draft = lastPart.text === "" ? undefined : lastPart;
    for (const part of parts.slice(0, maxAwaitedLines)) {
      // A tab is echoed as spaces, so only the text after the indentation can be matched.
      const text = part.text.trim();
      if (text !== "") state.awaited.push({ ...part, text, bareEchoDone: false });
    }
    state.awaited = state.awaited.slice(-maxAwaitedLines);
    state.scannedTo = Math.min(state.scannedTo, line);
  }

  #matchCompleteEcho({ index, text, input }: Line): number | undefined {
    const state = this.#state;
    for (const submitted of state.awaited) {
      if (index < submitted.line || !text.endsWith(submitted.text)) continue;
      const start = text.length - submitted.text.length;
      const prefix = text.slice(0, start).replace(/\s+$/, " ");
      const isAtTypedOffset = index === submitted.line && start >= submitted.offset;
      const isAtPrompt =
        input !== undefined || (isAtTypedOffset && submitted.offset > 0) || promptEnd.test(prefix);
      if (isAtPrompt) state.awaited = state.awaited.filter((other) => other !== submitted);
      else if (!submitted.bareEchoDone && prefix.trim() === "") submitted.bareEchoDone = true;
      else continue;

      state.found.set(index, { text, start });
      if (state.found.size > maxFoundEchoes) state.found.delete(state.found.keys().next().value!);
      return start;
    }
    return undefined;
  }

  /** Matches an echo on the cursor's line, of which only a prefix may have been read so far. */
  #matchPartialEcho({ index, text }: Line): number | undefined {
    if (this.#state.awaited.length === 0 || text.length > maxDraftLength) return undefined;
    const promptEndOffsets = Array.from(
      text.slice(0, 512).matchAll(/ /g),
      (space) => space.index + 1,
    ).filter((end) => promptEnd.test(text.slice(Math.max(0, end - 16), end)));
    for (const submitted of this.#state.awaited) {
      if (index < submitted.line) continue;
      const typedOffsets =
        index === submitted.line && submitted.offset > 0 ? [submitted.offset] : [];
      const start = [
        ...typedOffsets,
        ...promptEndOffsets,
        ...(submitted.bareEchoDone ? [] : [0]),
      ].find(
        (offset) =>
          offset < text.length && submitted.text.startsWith(text.slice(offset).trimStart()),
      );
      if (start !== undefined) return start;
    }
    return undefined;
  }
}
