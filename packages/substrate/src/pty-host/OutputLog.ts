const slabBytes = { min: 4 * 1024, max: 128 * 1024 };

/** A byte range that grows at its end and is trimmed at its start. Appended bytes never move. */
export class OutputLog {
  start = 0;
  end = 0;
  readonly #slabs: { readonly offset: number; readonly bytes: Buffer }[] = [];

  append(source: Uint8Array): void {
    for (let sourceOffset = 0; sourceOffset < source.length;) {
      const { offset, bytes } = this.#getWritableSlab();
      const count = Math.min(source.length - sourceOffset, offset + bytes.length - this.end);
      bytes.set(source.subarray(sourceOffset, sourceOffset + count), this.end - offset);
      sourceOffset += count;
      this.end += count;
    }
  }

  slice(from: number, to: number): Buffer[] {
    const firstIndex = this.#slabs.findLastIndex(({ offset }) => offset <= from);
    return this.#slabs
      .slice(firstIndex)
      .filter(({ offset }) => offset < to)
      .map(({ offset, bytes }) => bytes.subarray(Math.max(0, from - offset), to - offset));
  }

  trim(offset: number): void {
    this.start = offset;
    const firstRetainedIndex =
      offset === this.end
        ? this.#slabs.length
        : this.#slabs.findLastIndex((slab) => slab.offset <= offset);
    this.#slabs.splice(0, firstRetainedIndex);
  }

  #getWritableSlab(): { offset: number; bytes: Buffer } {
    const last = this.#slabs.at(-1);
    if (last && this.end < last.offset + last.bytes.length) return last;
    const size = Math.min(slabBytes.max, Math.max(slabBytes.min, this.end - this.start));
    const slab = { offset: this.end, bytes: Buffer.allocUnsafeSlow(size) };
    this.#slabs.push(slab);
    return slab;
  }
}
