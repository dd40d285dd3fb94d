import { heartbeatMs, missedHeartbeatLimits } from "@phux/protocol/Bridge";
import { FrameReader, encodeJsonFrame } from "@phux/protocol/Framing";
import { limits } from "@phux/protocol/Limits";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { wireVersion } from "@phux/protocol/Version";
import type { Hello, ServerMessage, Welcome } from "@phux/protocol/Wire";
import type { Clock } from "@phux/runtime/Clock";
import type { ByteStream, Dialer } from "./Dialer.ts";

export type Reply = Extract<ServerMessage, { id: number }>;

/** A byte stream to one server process, after the handshake. */
export interface Link {
  readonly welcome: Welcome;
  readonly stream: ByteStream;
  /** Whether a remote server has missed some heartbeats, but too few to close the link. */
  readonly isSilent: () => boolean;
}

export interface LinkOptions {
  readonly clock: Clock;
  readonly hello: Omit<Hello, "hello">;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly onReply: (reply: Reply) => void;
  /** Called only if the handshake had completed. */
  readonly onClose: () => void;
}

export async function openLink(dialer: Dialer, options: LinkOptions): Promise<Link> {
  const stream = await dialer.openStream();
  const { address } = dialer;
  const { clock, signal, timeoutMs } = options;

  return new Promise((resolve, reject) => {
    const frameReader = new FrameReader(limits.helloBytes);
    let isOpen = false;
    // Count timer ticks, not elapsed time, so that a pause of this process does not close the link.
    let missedHeartbeatCount = 0;
    let cancelHeartbeatTimer: (() => void) | undefined;
    const scheduleHeartbeatCheck = (): void => {
      cancelHeartbeatTimer = clock.startTimer(heartbeatMs, () => {
        if (++missedHeartbeatCount > missedHeartbeatLimits.lost) stream.destroy();
        else scheduleHeartbeatCheck();
      });
    };

    const endHandshake = (): void => {
      cancelHandshakeTimer();
      signal.removeEventListener("abort", handleAbort);
    };
    const failLink = (error: PhuxError): void => {
      endHandshake();
      reject(error);
      stream.destroy();
    };
    const handleAbort = (): void =>
      failLink(new PhuxError("cancelled", `connecting to ${address} was cancelled`));
    const cancelHandshakeTimer = clock.startTimer(timeoutMs, () => {
      const message = `the server at ${address} did not answer within ${timeoutMs} ms`;
      failLink(new PhuxError("server_unresponsive", message));
    });

    const handleMessage = (message: ServerMessage): void => {
      if ("id" in message) return options.onReply(message);
      if ("alive" in message) return;
      if ("refused" in message)
        return failLink(createRefusalError(dialer, PhuxError.fromJson(message.refused)));
      isOpen = true;
      frameReader.maxFrameBytes = limits.replyBytes;
      endHandshake();
      if (!dialer.isLocal) scheduleHeartbeatCheck();
      resolve({
        welcome: message,
        stream,
        isSilent: () => missedHeartbeatCount > missedHeartbeatLimits.silent,
      });
    };

    stream.on("data", (chunk: Buffer) => {
      missedHeartbeatCount = 0;
      frameReader.push(chunk);
      try {
        for (let frame; (frame = frameReader.next());) {
          handleMessage(JSON.parse(frame.toString()) as ServerMessage);
        }
      } catch (cause) {
        failLink(
          new PhuxError(
            "transport",
            `${address} sent an invalid phux message: ${getErrorMessage(cause)}`,
          ),
        );
      }
    });
    stream.on("error", (cause) => cause instanceof PhuxError && failLink(cause));
    stream.on("close", () => {
      cancelHeartbeatTimer?.();
      if (isOpen) options.onClose();
      else
        failLink(
          new PhuxError(
            "server_disconnected",
            `the server at ${address} closed the connection during the handshake`,
          ),
        );
    });

    if (signal.aborted) return handleAbort();
    signal.addEventListener("abort", handleAbort);
    stream.write(encodeJsonFrame({ hello: wireVersion, ...options.hello } satisfies Hello));
  });
}

function createRefusalError({ isLocal, address }: Dialer, error: PhuxError): PhuxError {
  if (isLocal) return error;
  const remedy =
    error.code === "unsupported_server"
      ? `install the same phux here and on ${address}, then run \`phux server restart\` there`
      : `on ${address}: ${error.remedy}`;
  return new PhuxError(error.code, `${address}: ${error.message}`, { remedy });
}
