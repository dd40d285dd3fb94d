// Immutable blocks of history records. A block is compressed only for a checkpoint, so blocks that
// are evicted earlier cost no compression.
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";

/**
 * A record boundary, as byte, row and line counts since the pane started. Stored in checkpoints.
 */
export interface HistoryPosition {
  readonly byte: number;
  readonly row: number;
  readonly line: number;
}

export interface BlockInfo {
  readonly id: number;
  readonly start: HistoryPosition;
  readonly size: number;
}

export interface Block extends BlockInfo {
  /** Compressed if and only if `data.length < size`. */
  data: Uint8Array;
}

const MAX_CACHED_BLOCKS = 4;

export function compressBytes(bytes: Uint8Array): Uint8Array {
  const params = { [constants.ZSTD_c_compressionLevel]: 1, [constants.ZSTD_c_checksumFlag]: 1 };
  // Copy the result, which is a view of a larger buffer.
  return new Uint8Array(zstdCompressSync(bytes, { params }));
}

// An LRU cache shared by all panes, so that an idle pane retains no decompressed blocks.
const decompressedBlocks = new Map<Block, Buffer>();

export function readBlockContent(block: Block): Buffer {
  const { data, size } = block;
  if (data.length === size) return Buffer.from(data.buffer, data.byteOffset, size);
  const content =
    decompressedBlocks.get(block) ?? zstdDecompressSync(data, { chunkSize: size + 64 });
  decompressedBlocks.delete(block);
  decompressedBlocks.set(block, content);
  if (decompressedBlocks.size > MAX_CACHED_BLOCKS)
    decompressedBlocks.delete(decompressedBlocks.keys().next().value!);
  return content;
}

export class BlockList {
  /** Oldest first. */
  readonly list: Block[] = [];
  nextId = 1;
  #checkpointedIds = new Set<number>();
  /** Blocks up to this id are compressed, unless compression did not reduce their size. */
  #lastCompressedId = 0;

  sealBlock(start: HistoryPosition, content: Uint8Array): void {
    this.list.push({
      id: this.nextId++,
      start,
      size: content.length,
      data: new Uint8Array(content),
    });
  }

  restoreBlocks(
    infos: readonly BlockInfo[],
    nextId: number,
    dataById: ReadonlyMap<number, Uint8Array>,
  ) {
    for (const info of infos) {
      const data = dataById.get(info.id);
      if (!data) throw new Error(`grid checkpoint lacks history block ${info.id}`);
      this.list.push({ ...info, data });
    }
    this.nextId = nextId;
    this.#lastCompressedId = nextId - 1;
    this.#checkpointedIds = new Set(dataById.keys());
  }

  removeOldest(): void {
    decompressedBlocks.delete(this.list.shift()!);
  }

  removeNewest(): void {
    decompressedBlocks.delete(this.list.pop()!);
  }

  /** Compresses the oldest unprocessed block. Returns false if there is none. */
  compressNextBlock(): boolean {
    const block = this.list.find(({ id }) => id > this.#lastCompressedId);
    if (!block) return false;
    this.#lastCompressedId = block.id;
    const compressed = compressBytes(block.data);
    if (compressed.length < block.size) block.data = compressed;
    return true;
  }

  /** Returns the blocks added and the ids removed since the previous call. */
  takeChanges(): { addedBlocks: Map<number, Uint8Array>; removedBlockIds: number[] } {
    const previousIds = this.#checkpointedIds;
    const currentIds = (this.#checkpointedIds = new Set(this.list.map(({ id }) => id)));
    const added = this.list.filter(({ id }) => !previousIds.has(id));
    while (this.compressNextBlock());
    return {
      addedBlocks: new Map(added.map(({ id, data }) => [id, data])),
      removedBlockIds: [...previousIds].filter((id) => !currentIds.has(id)),
    };
  }

  dispose(): void {
    while (this.list.length > 0) this.removeNewest();
  }
}
