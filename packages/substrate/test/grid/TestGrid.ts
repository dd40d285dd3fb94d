import { Grid } from "../../src/grid/Grid.ts";

export const LARGE_HISTORY = { rows: 50_000, bytes: 10 * 1024 * 1024 };

/** A `Grid` with a log of its listener events and a store for its checkpoint blocks. */
export class TestGrid {
  events = [];
  blocks = new Map();
  listener = Object.fromEntries(
    ["reply", "title", "bell", "mark", "osc", "erased"].map((name) => [
      `on${name[0].toUpperCase()}${name.slice(1)}`,
      (...values) => this.events.push([name, ...values]),
    ]),
  );

  constructor(cols = 20, rows = 5, history = LARGE_HISTORY) {
    this.grid = new Grid({ cols, rows, history }, this.listener);
  }

  /** Appends each scrolled line to `events`. */
  recordScrolling() {
    this.grid.onScrolled = (batch) => {
      const lines = [...batch.readLines()];
      if (batch.text !== lines.map(({ text }) => text).join("\n")) {
        throw new Error(`batch.text differs from batch.readLines(): ${JSON.stringify(batch.text)}`);
      }
      for (const line of lines) this.events.push(["scrolled", line]);
    };
    return this;
  }

  write(output, chunkSize = Infinity) {
    const bytes = Buffer.from(output);
    for (let offset = 0; offset < bytes.length; offset += chunkSize) {
      const chunk = Uint8Array.from(bytes.subarray(offset, offset + chunkSize));
      this.grid.write(chunk);
      chunk.fill(0x21);
    }
    return this;
  }

  /** Replaces `grid` with a copy restored from a checkpoint. Returns false inside a sequence. */
  restoreFromCheckpoint(isForced = false) {
    const checkpoint = this.grid.createCheckpoint(isForced);
    if (!checkpoint) return false;
    for (const id of checkpoint.removedBlockIds) this.blocks.delete(id);
    for (const [id, block] of checkpoint.addedBlocks) this.blocks.set(id, block);
    const { onScrolled } = this.grid;
    this.grid.dispose();
    this.grid = Grid.restore(checkpoint.state, this.blocks, this.listener);
    this.grid.onScrolled = onScrolled;
    return true;
  }

  getEventValues(name) {
    return this.events.filter(([kind]) => kind === name).map(([, value]) => value);
  }

  readScreen(format) {
    return this.grid.readViewport(format).map(({ text }) => text);
  }

  readHistory(format) {
    return this.grid.readScrollback(Infinity, format).rows.map(({ text }) => text);
  }

  readLines(from = 0) {
    return Array.from(this.grid.readLines(from), ({ text }) => text);
  }

  /** Returns all observable state of the grid, for equality checks. */
  captureState() {
    const { grid, events } = this;
    const { cols, rows, title, modes, cursor, firstLine, topLine } = grid;
    return {
      state: { cols, rows, title, modes, cursor, firstLine, topLine },
      viewport: grid.readViewport("ansi"),
      scrollback: grid.readScrollback(Infinity, "ansi"),
      lines: [...grid.readLines(0)],
      cells: grid.readCells(),
      repaint: grid.createRepaint(),
      events,
    };
  }
}

export const createNumberedLines = (from, to, formatLine = String) =>
  Array.from({ length: to - from }, (_, index) => formatLine(from + index));

export const joinWithCrlf = (lines) => lines.map((line) => `${line}\r\n`).join("");
