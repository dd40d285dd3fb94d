import { join } from "node:path";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";
import {
  type FromHostMessage,
  type HostedPane,
  hostProtocolVersion,
  getPaneKeyPrefix,
  type ToHostMessage,
} from "./HostProtocol.ts";
import { checkDescriptorReserve } from "./DescriptorReserve.ts";
import { InputQueue } from "./InputQueue.ts";
import { checkLaunch } from "./LaunchCheck.ts";
import { PaneStream, type ServerChannel } from "./PaneStream.ts";
import { getSpawnHelperPath, Pty } from "./Pty.ts";
import { StdinPipe } from "./StdinPipe.ts";

interface Pane {
  readonly description: Omit<HostedPane, "announced" | "answered" | "backlogOffset">;
  readonly pty: Pty;
  readonly stream: PaneStream;
  readonly input: InputQueue;
  readonly stdin: StdinPipe | undefined;
  /** The number of standard input bytes accepted so far. */
  fedBytes: number;
}

type Message<Type> = Extract<ToHostMessage, { type: Type }>;

/** Owns the PTYs and their child processes, and retains the state that a new server needs. */
export class PtyHost {
  readonly #id = createHexId();
  readonly #ensureRuntimeDirectory: () => string;
  readonly #panes = new Map<number, Pane>();
  /** The host state entries. Their values are opaque to the host. */
  readonly #stateEntries = new Map<string, Buffer>();
  #server: ServerChannel | undefined;
  #spawnHelperPath = "";

  /** `ensureRuntimeDirectory` returns a private directory, for the standard input FIFOs. */
  constructor(ensureRuntimeDirectory: () => string) {
    this.#ensureRuntimeDirectory = ensureRuntimeDirectory;
    this.setBuildDirectory(import.meta.dirname);
  }

  /** The PTY master descriptors. node-pty does not set close-on-exec on them. */
  get masterFds(): number[] {
    return [...this.#panes.values()].flatMap(({ pty }) => pty.masterFd ?? []);
  }

  /** Selects the build whose spawn helper starts panes on macOS. The host's own may be gone. */
  setBuildDirectory(directory: string): void {
    if (process.platform === "darwin") this.#spawnHelperPath = getSpawnHelperPath(directory);
  }

  attach(server: ServerChannel, failedStarts: number): void {
    this.#server = server;
    for (const [key, value] of this.#stateEntries) server.send({ type: "stored", key }, [value]);
    const panes = [...this.#panes.values()].map(describePane);
    server.send({
      type: "hello",
      version: hostProtocolVersion,
      host: this.#id,
      failedStarts,
      panes,
    });
    for (const { stream } of this.#panes.values()) stream.attach(server);
    server.send({ type: "synced" });
  }

  detach(): void {
    this.#server = undefined;
    for (const { stream, input, pty } of this.#panes.values()) {
      stream.detach();
      input.detachRequests();
      if (!stream.isFull) pty.resume();
    }
  }

  handleMessage(message: ToHostMessage, body: Buffer): void {
    if (message.type === "spawn") return this.#server!.send(this.#spawnPane(message));
    if (message.type === "store") return this.#storeEntries(message, body);
    const pane = "pane" in message && this.#panes.get(message.pane);
    if (!pane) return;
    const { stream, input, pty } = pane;
    switch (message.type) {
      case "write":
        return this.#writeInput(pane, message, body);
      case "answer":
        stream.answeredOffset = message.offset;
        return input.push({ bytes: body, urgency: "overtakes" });
      case "cancel":
        return input.cancelWrite(message.request);
      case "feed":
        return void this.#feedStdin(pane, message, body);
      case "resize":
        stream.appendEvent({ kind: "resize", cols: message.cols, rows: message.rows });
        return pty.resize(message.cols, message.rows);
      case "memo":
        return stream.insertAnnotation(message.offset, message.afterNote, message.memo);
      case "consumed":
        stream.acknowledgeOutput(message.offset);
        return stream.isFull ? undefined : pty.resume();
      case "release":
        return this.#releasePane(message.pane);
    }
  }

  #spawnPane({ request, pane: id, launch, label }: Message<"spawn">): FromHostMessage {
    const failure = checkLaunch(launch);
    if (failure) return { type: "unspawned", request, failure };

    let stdin: StdinPipe | undefined;
    try {
      checkDescriptorReserve();
      if (launch.piped) stdin = new StdinPipe(join(this.#ensureRuntimeDirectory(), `stdin-${id}`));
      const stream = new PaneStream(id);
      const pty = new Pty(
        { ...launch, argv: stdin?.wrapArgv(launch.argv) ?? launch.argv },
        this.#spawnHelperPath,
        {
          onOutput(bytes) {
            stream.append(bytes);
            return !stream.isFull;
          },
          onExit(exit) {
            input.close();
            stdin?.close();
            stream.appendEvent({ kind: "exit", exit });
          },
        },
      );
      const input: InputQueue = new InputQueue(pty);
      const { cols, rows } = launch;
      const description = {
        pane: id,
        pid: pty.pid,
        tty: pty.tty,
        cols,
        rows,
        startedAt: Date.now(),
        label,
      };
      const pane = { description, pty, stream, input, stdin, fedBytes: 0 };
      this.#panes.set(id, pane);
      stream.attach(this.#server!);
      return { type: "spawned", request, pane: describePane(pane) };
    } catch (cause) {
      stdin?.close();
      const message = `cannot open a terminal: ${getErrorMessage(cause)}`;
      return { type: "unspawned", request, failure: { stage: "pty", errno: null, message } };
    }
  }

  #writeInput({ stream, input }: Pane, message: Message<"write">, bytes: Buffer): void {
    const { request, memo, stallMs, interrupts } = message;
    const server = this.#server!;
    server.batchWrites(() =>
      input.push({
        bytes,
        request,
        stallMs,
        urgency: interrupts ? "interrupts" : undefined,
        onStart() {
          stream.resetBatching();
          if (memo !== undefined) stream.appendEvent({ kind: "memo", memo, request });
        },
        onEnd(result) {
          if (request !== undefined) server.send({ type: "written", request, ...result });
        },
      }),
    );
  }

  /** Idempotent: the part of `bytes` that lies below `pane.fedBytes` is skipped. */
  async #feedStdin(
    pane: Pane,
    { request, offset, end }: Message<"feed">,
    bytes: Buffer,
  ): Promise<void> {
    const server = this.#server!;
    const newBytes = bytes.subarray(Math.max(0, pane.fedBytes - offset));
    pane.fedBytes += newBytes.length;
    if (!pane.stdin) pane.input.push({ bytes: newBytes });
    const open = pane.stdin
      ? await pane.stdin.write(newBytes, end)
      : pane.pty.masterFd !== undefined;
    server.send({ type: "fed", request, open });
  }

  #storeEntries({ set, remove, checkpoint }: Message<"store">, body: Buffer): void {
    for (const key of remove) this.#stateEntries.delete(key);
    let bodyOffset = 0;
    for (const [key, length] of set) {
      // Copied, so that a small value does not retain the whole frame.
      const value = Buffer.allocUnsafeSlow(length);
      bodyOffset += body.copy(value, 0, bodyOffset, bodyOffset + length);
      this.#stateEntries.set(key, value);
    }
    if (!checkpoint) return;
    this.#panes.get(checkpoint.pane)?.stream.trim(checkpoint.offset, checkpoint.afterNote);
  }

  #releasePane(id: number): void {
    this.#panes.delete(id);
    const prefix = getPaneKeyPrefix(id);
    for (const key of this.#stateEntries.keys())
      if (key.startsWith(prefix)) this.#stateEntries.delete(key);
  }
}

const describePane = ({ description, stream }: Pane): HostedPane => ({
  ...description,
  announced: stream.announcedOffset,
  answered: stream.answeredOffset,
  backlogOffset: stream.startOffset,
});
