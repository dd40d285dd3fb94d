import { basename, dirname } from "node:path/posix";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { Grid } from "../grid/Grid.ts";
import { silentListener } from "../grid/SilentListener.ts";
import type { LostEntry } from "../host-connection/HostStateStore.ts";
import {
  compileKeyPattern,
  decodeEntry,
  decodeVersionedValue,
  type StateEntry,
  type StateFormat,
  type ValueFormat,
} from "../host-connection/StateFormat.ts";
import { getPaneKeyPrefix } from "../pty-host/HostProtocol.ts";
import {
  checkpointFormat,
  type CheckpointPartFormat,
  historyBlockFormat,
  type PaneCheckpoint,
} from "./CheckpointFormat.ts";
import { getInlineVersion } from "./InlineVersion.ts";
import { paneLabelFormat } from "./PaneLabel.ts";
import { annotationFormat } from "./StreamAnnotation.ts";

/** Decodes another server's host state as recovery would, and collects what recovery would lose. */
export class HostStateChecker {
  readonly #formats: readonly { keyPattern: RegExp; format: StateFormat<unknown> }[];
  readonly #partFormats: readonly CheckpointPartFormat<unknown>[];
  readonly #checkpoints = new Map<string, PaneCheckpoint>();
  /** By the key's directory, which a pane's blocks share with its checkpoint, and then by id. */
  readonly #blocks = new Map<string, Map<number, Uint8Array>>();
  readonly #unreadableEntries: LostEntry[] = [];

  constructor(
    formats: readonly StateFormat<unknown>[],
    partFormats: readonly CheckpointPartFormat<unknown>[],
  ) {
    this.#formats = formats.map((format) => ({
      keyPattern: compileKeyPattern(format.key),
      format,
    }));
    this.#partFormats = partFormats;
  }

  get unreadableEntries(): readonly LostEntry[] {
    return this.#unreadableEntries;
  }

  checkEntry(key: string, entry: StateEntry): void {
    this.#runCheck(key, () => {
      const format = this.#formats.find(({ keyPattern }) => keyPattern.test(key))?.format;
      if (!format) throw new Error("no format has this key");
      const value = decodeEntry(format, entry);
      if (format === checkpointFormat) this.#checkpoints.set(key, value as PaneCheckpoint);
      if (format !== historyBlockFormat) return;
      const blocks = this.#blocks.get(dirname(key)) ?? new Map<number, Uint8Array>();
      this.#blocks.set(dirname(key), blocks.set(Number(basename(key)), value as Uint8Array));
    });
  }

  checkLabel(paneId: number, label: unknown): void {
    this.#checkInlineValue(`${getPaneKeyPrefix(paneId)}label`, paneLabelFormat, label);
  }

  checkAnnotation(annotation: unknown): void {
    this.#checkInlineValue("annotation", annotationFormat, annotation);
  }

  /** Restores each checkpoint's grid and parts. Call it after every `checkEntry`. */
  checkCheckpoints(): void {
    for (const [key, { grid, parts, partVersions }] of this.#checkpoints) {
      this.#runCheck(`${key}/grid`, () => {
        try {
          Grid.restore(grid, this.#blocks.get(dirname(key)) ?? new Map(), silentListener);
        } catch (cause) {
          // Report only the name, since the message could quote the pane's text.
          throw new Error(`restoring the grid threw ${(cause as Error).name}`, { cause });
        }
      });
      for (const [name, value] of Object.entries(parts)) {
        this.#runCheck(`${key}/${name}`, () => {
          const format = this.#partFormats.find((candidate) => candidate.name === name);
          if (!format) throw new Error("no checkpoint part has this name");
          decodeVersionedValue(format, value, partVersions?.[name]);
        });
      }
    }
  }

  #checkInlineValue(key: string, format: ValueFormat<unknown>, value: unknown): void {
    this.#runCheck(key, () => decodeVersionedValue(format, value, getInlineVersion(value)));
  }

  #runCheck(key: string, decodeValue: () => void): void {
    try {
      decodeValue();
    } catch (cause) {
      this.#unreadableEntries.push({ key, reason: getErrorMessage(cause) });
    }
  }
}
