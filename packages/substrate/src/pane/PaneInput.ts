import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Clock } from "@phux/runtime/Clock";
import { Mutex } from "@phux/runtime/Mutex";
import {
  createCancelledError,
  getRemainingMs,
  limitTimeout,
  type WaitOptions,
} from "@phux/runtime/WaitOptions";
import type { Modes } from "../grid/GridTypes.ts";
import type { WriteResult } from "../pty-host/HostProtocol.ts";
import { PASTE_END, PASTE_START } from "../input/PasteEncoder.ts";
import type { EncodedKeys } from "../input/SendKeysEncoder.ts";
import type { CanonicalLineGuard } from "./CanonicalLineGuard.ts";
import { addInlineVersion } from "./InlineVersion.ts";
import type { OutputScheduler } from "./OutputScheduler.ts";
import type { PaneDependencies } from "./PaneDependencies.ts";
import { annotationFormat, type InputAnnotation } from "./StreamAnnotation.ts";

export interface InputDelivery {
  readonly bytes: number;
  /** The pane's output position just before the first byte was written. */
  readonly position: number;
}

export interface InputTarget {
  readonly id: number;
  readonly hasExited: boolean;
  readonly grid: { readonly modes: Modes };
  readonly clock: Clock;
  /** Resolves when a shell that is about to show a prompt is ready to read input. */
  waitForInputReady(waitOptions: WaitOptions): Promise<unknown>;
}

/** Writes `input` while the caller holds the input lock. */
export type InputWriter = (input: EncodedKeys) => Promise<InputDelivery>;

const stallTimeoutMs = 5000;
const interruptLockTimeoutMs = 200;
const maxTypedLength = 64 * 1024;
const submitPattern = /[\r\n]|\x1b\[13u/;

/** Writes to a pane in order. A write resolves when complete, or rejects with its byte count. */
export class PaneInput {
  readonly #host: PaneDependencies["host"];
  readonly #pane: InputTarget;
  readonly #scheduler: OutputScheduler;
  readonly #lineGuard: CanonicalLineGuard;
  readonly #mutex: Mutex;
  /** The output position at which each pending write began, by request id. */
  readonly #positions = new Map<number, number>();

  constructor(
    host: PaneDependencies["host"],
    pane: InputTarget,
    scheduler: OutputScheduler,
    lineGuard: CanonicalLineGuard,
  ) {
    this.#lineGuard = lineGuard;
    this.#host = host;
    this.#pane = pane;
    this.#scheduler = scheduler;
    this.#mutex = new Mutex(pane.clock);
  }

  /** Writes scripted input. `encodeInput` runs again if the modes change during the lock wait. */
  async sendInput(
    encodeInput: (modes: Modes) => EncodedKeys,
    waitOptions: WaitOptions,
  ): Promise<InputDelivery> {
    const { modes } = this.#pane.grid;
    const initialInput = encodeInput(modes);
    checkInputSize(initialInput);
    if (initialInput.interrupts) {
      const releaseLock = await this.#mutex.acquireLock(
        limitTimeout(this.#pane.clock, waitOptions, interruptLockTimeoutMs),
      );
      return this.#writeInput(initialInput, "script", waitOptions).finally(releaseLock);
    }
    const initialModes = JSON.stringify(modes);
    return this.withInputLock(waitOptions, async (writeInput) => {
      await this.#pane.waitForInputReady(waitOptions);
      const currentModes = this.#pane.grid.modes;
      return writeInput(
        JSON.stringify(currentModes) === initialModes ? initialInput : encodeInput(currentModes),
      );
    });
  }

  /** Blocks other scripted input until `action` settles. */
  async withInputLock<Result>(
    waitOptions: WaitOptions,
    action: (writeInput: InputWriter) => Promise<Result>,
    source: "script" | "run" = "script",
  ): Promise<Result> {
    const releaseLock = await this.#mutex.acquireLock(waitOptions);
    if (!releaseLock) {
      throw createNotWrittenError(this.#pane.id, "earlier input still holds the input lock");
    }
    try {
      return await action(async (input) => {
        checkInputSize(input);
        if (this.#lineGuard.needsCheck(input.data)) await this.#lineGuard.checkInput(input.data);
        return this.#writeInput(input, source, waitOptions);
      });
    } finally {
      releaseLock();
    }
  }

  /** Whether scripted input would have to wait for the lock. */
  get isLocked(): boolean {
    return this.#mutex.isLocked;
  }

  /** Writes an attached user's keys, without taking the lock. */
  sendUserInput(input: EncodedKeys, waitOptions: WaitOptions = {}): Promise<InputDelivery> {
    checkInputSize(input);
    return this.#writeInput(input, "person", waitOptions);
  }

  /** Called when the stream reaches the annotation of write `requestId`. */
  recordWritePosition(requestId: number, position: number): void {
    if (this.#positions.has(requestId)) this.#positions.set(requestId, position);
  }

  #writeInput(
    input: EncodedKeys,
    source: InputAnnotation["source"],
    waitOptions: WaitOptions,
  ): Promise<InputDelivery> {
    const { signal, deadline = Infinity } = waitOptions;
    const { id: pane, clock } = this.#pane;
    const bytes = Buffer.from(input.data);
    const { interrupts } = input;
    const typed = input.typed.slice(0, maxTypedLength);
    // The run key submits a line without an Enter.
    const submits =
      source === "run" || submitPattern.test(input.data.replace(/\x1b\[200~.*?\x1b\[201~/gs, ""));

    return new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(createCancelledError().with({ bytes_written: 0 }));
      if (this.#pane.hasExited) {
        return reject(createNotWrittenError(pane, failureReasons.closed, "pane_ended"));
      }
      const { openLineBytes, undoWrite } = this.#lineGuard.recordWrite(
        source === "run" ? "\n" : input.data,
      );
      const annotation: InputAnnotation = {
        kind: "input",
        source,
        typed,
        submits,
        interrupts,
        openLineBytes,
      };
      const memo = addInlineVersion(annotationFormat, annotation);
      const cancelWrite = (): void => this.#host.send({ type: "cancel", pane, request });
      const cancelTimer =
        deadline === Infinity
          ? undefined
          : clock.startTimer(getRemainingMs(clock, deadline), cancelWrite);
      signal?.addEventListener("abort", cancelWrite);

      const request = this.#host.registerRequest<"written">((result) => {
        cancelTimer?.();
        signal?.removeEventListener("abort", cancelWrite);
        if (!result.cut) {
          // The write's annotation, which has its position, may still be queued behind output.
          return this.#scheduler.enqueue(() => {
            resolve({ bytes: bytes.length, position: this.#positions.get(request)! });
            this.#positions.delete(request);
          });
        }
        this.#positions.delete(request);
        undoWrite(bytes.toString("utf8", 0, result.written));
        const terminator = getPasteTerminator(bytes, result.written);
        if (terminator) this.#host.send({ type: "write", pane }, [terminator]);
        reject(createIncompleteWriteError(pane, result, bytes.length, signal?.aborted ?? false));
      });
      this.#positions.set(request, 0);
      const stallMs = cancelTimer ? undefined : stallTimeoutMs;
      this.#host.send({ type: "write", pane, request, memo, stallMs, interrupts }, [bytes]);
    });
  }
}

function checkInputSize({ data }: EncodedKeys): void {
  const bracketBytes = PASTE_START.length + PASTE_END.length;
  const byteCount = Buffer.byteLength(data);
  if (byteCount <= limits.inputBytes + bracketBytes) return;
  const message = `the encoded input has ${byteCount} bytes, but may have at most ${limits.inputBytes} bytes`;
  throw new PhuxError("input_too_large", message);
}

/** Returns the bytes that close a bracketed paste left open after `written` bytes, if any. */
function getPasteTerminator(bytes: Buffer, written: number): Buffer | undefined {
  const start = written === 0 ? -1 : bytes.lastIndexOf(PASTE_START, written - 1);
  const end = bytes.indexOf(PASTE_END, start);
  if (start < 0 || end < 0 || written >= end + PASTE_END.length) return undefined;
  if (written > end) return bytes.subarray(written, end + PASTE_END.length);
  let characterEnd = Math.max(written, start + PASTE_START.length);
  const isContinuationByte = (index: number): boolean => (bytes[index]! & 0xc0) === 0x80;
  while (isContinuationByte(characterEnd)) characterEnd++;
  return Buffer.concat([bytes.subarray(written, characterEnd), Buffer.from(PASTE_END)]);
}

const failureReasons = {
  stalled: "the program is not reading its input",
  cancelled: "the program did not read its input before the timeout",
  interrupted: "an interrupt was sent to the pane",
  closed: "the pane's program has exited",
};

const createNotWrittenError = (
  paneId: number,
  reason: string,
  code: "input_not_written" | "pane_ended" = "input_not_written",
): PhuxError =>
  new PhuxError(code, `nothing was written to @${paneId}: ${reason}`, { bytes_written: 0 });

function createIncompleteWriteError(
  paneId: number,
  { written, cut }: WriteResult,
  totalBytes: number,
  isAborted: boolean,
): PhuxError {
  const progress = `${written} of ${totalBytes} bytes were written to @${paneId}`;
  const details = { bytes_written: written };
  if (isAborted) return new PhuxError("cancelled", `cancelled after ${progress}`, details);
  if (written === 0) return createNotWrittenError(paneId, failureReasons[cut!]);
  return new PhuxError("input_incomplete", `only ${progress}: ${failureReasons[cut!]}`, details);
}
