import type { OutputFile } from "../OutputFile.ts";
import type { Patch } from "./Patch.ts";

/** Encodes an animation in one file format. Each frame is composited over the previous frames. */
export interface AnimationEncoder {
  /**
   * Call in frame order. The first patch must cover the picture; its bytes include the file header.
   */
  encodeFrame(patch: Patch, centiseconds: number): Uint8Array | Promise<Uint8Array>;
  readonly trailer: Uint8Array;
  /** Overwrites the header fields that depend on `frameCount`. */
  updateHeader?(file: OutputFile, frameCount: number): void;
}
