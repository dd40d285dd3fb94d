// A baseline holds the hashes of the screen's lines at a position that a client received. It
// separates new text from repainted text: a line is new if it occurs more often than it did then.
import { crc32 } from "node:zlib";
import * as Schema from "effect/Schema";
import type { Mutable } from "effect/Types";
import type { ScreenText } from "../grid/GridTypes.ts";
import { defineCheckpointPart } from "./CheckpointFormat.ts";
import type { ErasedScreenLog } from "./ErasedScreenLog.ts";
import type { PaneObserver } from "./PaneObserver.ts";
import type { TrackedPane } from "./TrackedPane.ts";

const Hashes = Schema.mutable(Schema.Array(Schema.Int));

const OldText = Schema.Struct({
  /** One hash for each non-empty line but the cursor's. */
  hashes: Hashes,
  /** The line that new output continues. `length` includes the blanks before the cursor. */
  cursor: Schema.UndefinedOr(
    Schema.Struct({ line: Schema.Int, length: Schema.Int, hash: Schema.Int }),
  ),
});
export type OldText = typeof OldText.Type;

/** Erased text. It is still old in history above `topLine`, and in screens below `screenNumber`. */
const ExpiredText = Schema.Struct({
  ...OldText.fields,
  topLine: Schema.Int,
  screenNumber: Schema.Int,
});

/** A position on the alternate screen has two baselines: the hidden main screen's comes first. */
const Baseline = Schema.Struct({
  position: Schema.Int,
  /** The first and last line of the viewport. */
  top: Schema.Int,
  bottom: Schema.Int,
  /** Whether the alternate screen was active. */
  alternate: Schema.Boolean,
  ...OldText.fields,
  expired: Schema.optional(Schema.Array(ExpiredText)),
  /** The first screen of the `ErasedScreenLog` that was erased after `position`. Default 0. */
  screenNumber: Schema.optional(Schema.Int),
  /** The first line that may hold new text: the cursor's, or an erased one. Default `top`. */
  firstNewLine: Schema.optional(Schema.Int),
  /** The `hashes` that were not on the screen at the previous tick. */
  missing: Hashes,
  /** Whether a command has started since. If so, an erased screen is replaced, not repainted. */
  commandFollowed: Schema.Boolean,
});
export type Baseline = Mutable<typeof Baseline.Type>;

export interface PositionBaselines {
  readonly main: Baseline;
  readonly alternate: Baseline | undefined;
}

export const baselinesPartFormat = defineCheckpointPart<Baseline[]>({
  name: "baselines",
  version: 1,
  schema: Schema.mutable(Schema.Array(Baseline)),
});

const maxPositions = 256;
const maxTrackedBaselines = 8;
/** A baseline that starts more lines above the viewport is in history, and cannot change. */
const maxTrackedLines = 256;

export const hashText = (text: string): number => crc32(text) + (text.length % 2 ** 20) * 2 ** 32;

/** Removes one occurrence of `hash` from `hashes`. Returns false if there is none. */
function removeHash(hashes: number[], hash: number): boolean {
  const index = hashes.indexOf(hash);
  if (index >= 0) hashes.splice(index, 1);
  return index >= 0;
}

export class BaselineStore {
  readonly #pane: TrackedPane;
  readonly #erasedScreens: ErasedScreenLog;
  #baselines: Baseline[];

  readonly observer: PaneObserver = {
    onMark: (kind) => kind === "C" && this.#handleCommandStart(),
    onInput: ({ submits }) => {
      // Without marks, a submitted line starts a command, unless an editor or an agent reads it.
      const { alternateScreen, bracketedPaste } = this.#pane.grid.modes;
      if (submits && !alternateScreen && !bracketedPaste) this.#handleCommandStart();
    },
    onErased: (scope) => {
      if (scope === "history") return;
      const { topLine } = this.#pane.grid;
      for (const baseline of this.#baselines) {
        if (topLine < (baseline.firstNewLine ?? 0)) baseline.firstNewLine = topLine;
      }
      this.#expireBaselines(({ alternate, commandFollowed }) => alternate || commandFollowed);
    },
    onAlternateScreenExit: () => this.#expireBaselines(({ alternate }) => alternate),
    onReset: () => {
      this.#erasedScreens.discardScreens();
      this.#baselines = this.#baselines.map(({ position, alternate, screenNumber }) => ({
        ...createEmptyBaseline(position, alternate),
        screenNumber,
      }));
    },
    onTick: () => this.#dropRemovedLines(),
  };

  constructor(pane: TrackedPane, erasedScreens: ErasedScreenLog) {
    this.#pane = pane;
    this.#erasedScreens = erasedScreens;
    const saved = pane.registerCheckpointPart(baselinesPartFormat, () => this.#baselines) ?? [];
    // A checkpoint from before `screenNumber` lacks the hidden main screen: use its current text.
    this.#baselines = saved.flatMap((baseline) =>
      baseline.alternate && baseline.screenNumber === undefined
        ? [
            createBaseline(baseline.position, pane.grid.readMainScreenText(), 0),
            { ...baseline, screenNumber: 0 },
          ]
        : baseline,
    );
  }

  /** Returns false if `position` already has a baseline. */
  captureBaseline(position: number): boolean {
    const baselines = this.#baselines;
    if (baselines.at(-1)?.position === position) return false;
    const { grid } = this.#pane;
    const screenNumber = this.#erasedScreens.markPosition();
    baselines.push(createBaseline(position, grid.readMainScreenText(), screenNumber));
    if (grid.modes.alternateScreen) {
      baselines.push(createBaseline(position, grid.readScreenText(), screenNumber));
    }
    if (baselines.filter(({ alternate }) => !alternate).length > maxPositions) {
      baselines.splice(0, baselines[1]!.alternate ? 2 : 1);
    }
    return true;
  }

  getBaseline(position: number): PositionBaselines | undefined {
    if (position === 0) return { main: createEmptyBaseline(0, false), alternate: undefined };
    const [main, alternate] = this.#baselines.filter((baseline) => baseline.position === position);
    return main && { main, alternate };
  }

  /** Makes all text of the baselines that satisfy `predicate` new if it is printed again. */
  #expireBaselines(predicate: (baseline: Baseline) => boolean): void {
    for (const baseline of this.#baselines) {
      const { hashes, cursor } = baseline;
      if ((hashes.length === 0 && !cursor) || !predicate(baseline)) continue;
      this.#addExpiredText(baseline, { hashes, cursor });
      Object.assign(baseline, { hashes: [], cursor: undefined });
    }
  }

  #addExpiredText(baseline: Baseline, text: OldText): void {
    const { topLine } = this.#pane.grid;
    const screenNumber = this.#erasedScreens.nextNumber;
    baseline.expired = [...(baseline.expired ?? []), { ...text, topLine, screenNumber }];
  }

  #handleCommandStart(): void {
    const lastFollowedIndex = this.#baselines.findLastIndex(
      ({ commandFollowed }) => commandFollowed,
    );
    for (const baseline of this.#baselines.slice(lastFollowedIndex + 1))
      baseline.commandFollowed = true;
  }

  /** Removes the lines that were missing for two ticks, so that they are new if they return. */
  #dropRemovedLines(): void {
    const { grid } = this.#pane;
    const isAlternateScreen = grid.modes.alternateScreen;
    const tracked = this.#baselines
      .filter(({ alternate }) => alternate === isAlternateScreen)
      .slice(-maxTrackedBaselines)
      .filter(({ top, hashes }) => hashes.length > 0 && top >= grid.topLine - maxTrackedLines);
    if (tracked.length === 0) return;
    const firstLine = Math.min(...tracked.map(({ top }) => top));
    const lines = Array.from(grid.readLines(firstLine), ({ index, text }) => ({
      index,
      hash: hashText(text),
    }));

    for (const baseline of tracked) {
      const missing = [...baseline.hashes];
      for (const { index, hash } of lines) if (index >= baseline.top) removeHash(missing, hash);
      const previouslyMissing = baseline.missing;
      const hashes: number[] = [];
      baseline.missing = [];
      for (const hash of missing) {
        const isRemoved = removeHash(previouslyMissing, hash) && removeHash(baseline.hashes, hash);
        (isRemoved ? hashes : baseline.missing).push(hash);
      }
      if (hashes.length > 0) this.#addExpiredText(baseline, { hashes, cursor: undefined });
    }
  }
}

const createEmptyBaseline = (position: number, alternate: boolean): Baseline => ({
  position,
  top: 0,
  bottom: 0,
  alternate,
  hashes: [],
  cursor: undefined,
  missing: [],
  commandFollowed: false,
});

function createBaseline(position: number, screen: ScreenText, screenNumber: number): Baseline {
  const {
    isAlternate,
    lines,
    cursor: { line, offset },
  } = screen;
  const baseline = createEmptyBaseline(position, isAlternate);
  for (const { index, text } of lines) {
    if (index === line) {
      baseline.cursor = { line, length: Math.max(offset, text.length), hash: hashText(text) };
    } else if (text !== "") baseline.hashes.push(hashText(text));
  }
  const [top, bottom] = [lines[0]!.index, lines.at(-1)!.index];
  return { ...baseline, top, bottom, screenNumber, firstNewLine: line };
}
