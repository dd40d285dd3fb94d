import * as Schema from "effect/Schema";
import type { HostStateStore } from "../host-connection/HostStateStore.ts";
import { defineStateFormat } from "../host-connection/StateFormat.ts";
import type { Pane } from "../pane/Pane.ts";
import type { PaneTable } from "../pane/PaneTable.ts";
import { RecordingBuffer, type RecordingReader } from "./RecordingBuffer.ts";

/** How long a buffer without readers keeps recording, so that a reader can reconnect. */
const reconnectTimeoutMs = 15_000;

/** Present while a pane has a buffer. The next server then creates one before its replay. */
export const recordingMarkerFormat = defineStateFormat<Uint8Array>({
  key: "pane/#/recorded",
  version: 1,
  encoding: "bytes",
  schema: Schema.Uint8Array,
});

interface Recording {
  readonly buffer: RecordingBuffer;
  cancelExpiry?: () => void;
}

/** Owns one buffer for each pane that is being recorded. */
export class RecordingRegistry {
  readonly #stateStore: HostStateStore;
  readonly #recordings = new Map<Pane, Recording>();

  constructor(stateStore: HostStateStore, panes: PaneTable) {
    this.#stateStore = stateStore;
    panes.onPane((pane, isRecovered) => {
      const marker = isRecovered && stateStore.openSlot(recordingMarkerFormat, pane.id).read();
      if (marker) this.#startRecording(pane, true);
    }, "state");
  }

  getOrCreateBuffer(pane: Pane): RecordingBuffer {
    return this.#getOrStartRecording(pane).buffer;
  }

  /** Keeps the buffer of `pane` alive for `reader`. Returns the function that removes `reader`. */
  addReader(pane: Pane, reader: RecordingReader): () => void {
    const recording = this.#getOrStartRecording(pane);
    recording.buffer.addReader(reader);
    return () => {
      recording.buffer.removeReader(reader);
      if (this.#recordings.get(pane) === recording) this.#scheduleExpiry(pane, recording);
    };
  }

  #getOrStartRecording(pane: Pane): Recording {
    const recording = this.#recordings.get(pane);
    if (recording) return recording;
    this.#stateStore.openSlot(recordingMarkerFormat, pane.id).set(Uint8Array.of(1));
    return this.#startRecording(pane, false);
  }

  #startRecording(pane: Pane, isRecovered: boolean): Recording {
    const recording = { buffer: new RecordingBuffer(pane, isRecovered) };
    this.#recordings.set(pane, recording);
    this.#scheduleExpiry(pane, recording);
    return recording;
  }

  #scheduleExpiry(pane: Pane, recording: Recording): void {
    recording.cancelExpiry?.();
    recording.cancelExpiry = pane.clock.startTimer(reconnectTimeoutMs, () => {
      if (recording.buffer.hasReaders) return;
      recording.buffer.dispose();
      this.#recordings.delete(pane);
      this.#stateStore.openSlot(recordingMarkerFormat, pane.id).delete();
    });
  }
}
