import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { Duplex } from "node:stream";
import { bridgeGreeting } from "@phux/protocol/Bridge";
import { getErrnoCode, PhuxError } from "@phux/protocol/PhuxError";
import { type SshEndpoint, buildSshDestination } from "@phux/runtime/SshEndpoint";
import type { Dialer } from "../core/Dialer.ts";

// None of these options affects host keys or identities, which are left to ~/.ssh/config.
const baseOptions = [
  "BatchMode=yes",
  "ClearAllForwardings=yes",
  "PermitLocalCommand=no",
  "RemoteCommand=none",
  "ServerAliveInterval=4",
];
const maxStderrLength = 2000;
const commandNotFoundStatus = 127;
const sshErrorStatus = 255;

export const getSshProgram = (): string => process.env.PHUX_SSH || "ssh";

/** Runs `phux bridge` on another machine over ssh. `getExtraOptions` returns more `-o` options. */
export const createSshDialer = (
  name: string,
  endpoint: SshEndpoint,
  getExtraOptions = (): string[] => [],
): Dialer => ({
  address: name,
  isLocal: false,
  async openStream() {
    const options = [...baseOptions, ...getExtraOptions()].flatMap((option) => ["-o", option]);
    const args = ["-T", "-x", ...options, ...buildSshDestination(endpoint), "phux bridge"];
    // Detach ssh from the terminal's process group, so that a request can be cancelled after
    // Ctrl-C.
    return createBridgeStream(name, spawn(getSshProgram(), args, { detached: true }));
  },
});

function createBridgeStream(name: string, ssh: ChildProcessWithoutNullStreams): Duplex {
  const stream = new Duplex({
    read: () => void ssh.stdout.resume(),
    write: (chunk: Buffer, _, callback) => void ssh.stdin.write(chunk, () => callback()),
    destroy(error, callback) {
      for (const pipe of [ssh.stdin, ssh.stdout, ssh.stderr]) pipe.destroy();
      ssh.kill();
      ssh.unref();
      callback(error);
    },
  });

  let beforeGreeting: Buffer | undefined = Buffer.alloc(0);
  ssh.stdout.on("data", (chunk: Buffer) => {
    if (beforeGreeting) {
      const received = Buffer.concat([beforeGreeting, chunk]);
      const greetingOffset = received.indexOf(bridgeGreeting);
      beforeGreeting = greetingOffset < 0 ? received.subarray(-bridgeGreeting.length) : undefined;
      if (beforeGreeting) return;
      chunk = received.subarray(greetingOffset + bridgeGreeting.length);
    }
    if (!stream.push(chunk)) ssh.stdout.pause();
  });

  let stderr = "";
  ssh.stderr
    .setEncoding("utf8")
    .on("data", (text) => (stderr = (stderr + text).slice(-maxStderrLength)));
  ssh.stdin.on("error", () => {});
  ssh.stdout.on("end", () => beforeGreeting || stream.push(null));
  stream.on("end", () => stream.destroy());
  ssh.on(
    "close",
    (status) => beforeGreeting && stream.destroy(createBridgeError(name, status, stderr)),
  );
  ssh.on("error", (cause) => {
    const message = `cannot run ${ssh.spawnfile}: ${getErrnoCode(cause)}`;
    const remedy = "install OpenSSH, or set PHUX_SSH to the path of its ssh";
    stream.destroy(new PhuxError("host_unreachable", message, { remedy }));
  });
  return stream;
}

function createBridgeError(name: string, status: number | null, stderr: string): PhuxError {
  const lastLines = stderr
    .trim()
    .split(/\s*\n\s*/)
    .slice(-2);
  const detail = lastLines.join(" ") || `ssh ended with ${status ?? "a signal"}`;
  if (status === sshErrorStatus || status === null) {
    return new PhuxError("host_unreachable", `cannot reach ${name}: ${detail}`);
  }
  if (status === commandNotFoundStatus) {
    return new PhuxError("remote_phux_missing", `phux is not installed on ${name}: ${detail}`);
  }
  return new PhuxError("unsupported_server", `\`phux bridge\` does not run on ${name}: ${detail}`, {
    remedy: `install the same phux here and on ${name}, and check any forced command of your key`,
  });
}
