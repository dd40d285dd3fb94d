import { omitOuterIdentity } from "@phux/runtime/Environment";
import { resolveSocketPath } from "@phux/runtime/Paths";
import { type ErrorJson, getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import type { Caller } from "@phux/protocol/Wire";
import { type Clock, systemClock } from "@phux/runtime/Clock";
import { Connection } from "../core/Connection.ts";
import { Phux } from "../core/Phux.ts";
import { Requests } from "../core/Requests.ts";
import { createSocketDialer } from "./SocketDialer.ts";

// The first use of `performance` loads ten Node modules, which would slow a short CLI call.
const uptimeClock: Clock = { ...systemClock, getMonotonicMs: () => process.uptime() * 1000 };

/** The options of {@link connect}. */
export interface ConnectOptions {
  /** The path of the server's socket. Default: `PHUX_SOCKET`, else the user's default socket. */
  readonly socket?: string | undefined;
  /** Connects to another machine over ssh: a name from `phux host add`, or `ssh://HOST`. */
  readonly host?: string | undefined;
  /** Starts a server if none is running: `true` runs `phux` from PATH, and a string is its path. */
  readonly start?: boolean | string | undefined;
  /** Permanently limits the connection's rights, as in `inventory,observe@session:KEY`. */
  readonly grants?: readonly string[] | undefined;
  /** The environment that new panes of a local server inherit. Default: `process.env`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** The handshake timeout in milliseconds. Default: 5,000, or 20,000 with `host`. */
  readonly timeout_ms?: number | undefined;
  /** Cancels connecting. It does not affect later calls. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Connects to a phux server. Rejects with `no_server` if none is running and `start` is not set.
 * The connection keeps the process alive until it is closed.
 *
 * @example
 * ```ts
 * const phux = await connect({ start: true });
 * console.log((await phux.ls()).sessions);
 * await phux.close();
 * ```
 */
export async function connect(options: ConnectOptions = {}): Promise<Phux> {
  const { host, start, grants, env, signal, timeout_ms } = options;
  const dialer =
    host === undefined
      ? createSocketDialer(resolveSocketPath(options.socket))
      : (await import("./MachineDialer.ts")).createMachineDialer(host);
  const { isLocal, address } = dialer;
  const connection = new Connection(dialer, {
    hello: { grants, terminal_id: isLocal ? getOwnPaneId(address) : undefined },
    timeoutMs: timeout_ms ?? (isLocal ? 5000 : 20_000),
    clock: uptimeClock,
    getCaller: () => getProcessCaller(env),
  });

  const handleAbort = (): void => void connection.close();
  if (signal?.aborted) handleAbort();
  signal?.addEventListener("abort", handleAbort);
  try {
    await connection.open().catch(async (error: PhuxError) => {
      if (!start || !isLocal || error.code !== "no_server") throw error;
      await startServer(start === true ? "phux" : start, address);
      return connection.open();
    });
  } finally {
    signal?.removeEventListener("abort", handleAbort);
  }
  return new Phux(new Requests(connection));
}

/** Returns the id of the pane that this process runs in, if its server is at `socketFile`. */
export function getOwnPaneId(socketFile: string): number | undefined {
  const { PHUX_SOCKET, PHUX_TERMINAL_ID = "" } = process.env;
  const isInsidePane = PHUX_SOCKET === socketFile && /^\d{1,10}$/.test(PHUX_TERMINAL_ID);
  return isInsidePane ? Number(PHUX_TERMINAL_ID) : undefined;
}

function getProcessCaller(inherited = process.env): Caller {
  const env = omitOuterIdentity(inherited);
  try {
    return { cwd: process.cwd(), env };
  } catch {
    // The working directory was deleted. Only a request without its own `cwd` needs it.
    return { env };
  }
}

async function startServer(program: string, socketFile: string): Promise<void> {
  const { execFile } = await import("node:child_process");
  return new Promise((resolve, reject) => {
    execFile(program, ["server", "start", "--json", "--socket", socketFile], (cause, _, stderr) => {
      if (!cause) return resolve();
      const lastLine = stderr.trimEnd().split("\n").at(-1)!;
      if (lastLine.startsWith("{")) {
        return reject(PhuxError.fromJson(JSON.parse(lastLine) as ErrorJson));
      }
      const remedy = "install phux, or pass the path of its executable as `start`";
      reject(
        new PhuxError(
          "no_server",
          `cannot start a server with '${program}': ${getErrorMessage(cause)}`,
          {
            remedy,
          },
        ),
      );
    });
  });
}
