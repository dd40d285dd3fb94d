import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";

export interface Job {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs?: number;
  /** How long background processes may keep the output pipes open after the program exits. */
  readonly lingerMs: number;
  /** For each stream. The rest is read and dropped. */
  readonly outputBytes: number;
  readonly signal?: AbortSignal;
}

export interface JobResult {
  readonly outcome: "completed" | "timed_out" | "cancelled";
  readonly exit_code: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stdout: string;
  readonly stderr: string;
  readonly truncated: boolean;
}

/** Time between asking a process group to end and killing it. */
const graceMs = 1000;

function captureStream(stream: Readable, maxBytes: number) {
  const decoder = new StringDecoder("utf8");
  let text = "";
  let byteCount = 0;
  stream.on("data", (chunk: Buffer) => {
    if (byteCount < maxBytes) text += decoder.write(chunk.subarray(0, maxBytes - byteCount));
    byteCount += chunk.length;
  });
  return () =>
    byteCount > maxBytes ? { text, cut: true } : { text: text + decoder.end(), cut: false };
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch {
    // The process group has already exited.
  }
}

function superviseJob(
  job: Job,
  resolve: (result: JobResult) => void,
  reject: (reason: Error) => void,
) {
  const { argv, cwd, env, signal: abort } = job;
  const child = spawn(argv[0]!, argv.slice(1), {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  child.on("error", reject);
  const { pid } = child;
  if (pid === undefined) return;

  const readStdout = captureStream(child.stdout, job.outputBytes);
  const readStderr = captureStream(child.stderr, job.outputBytes);
  const timers: NodeJS.Timeout[] = [];
  let stopReason: JobResult["outcome"] | undefined;

  const killGroup = () => {
    signalGroup(pid, "SIGKILL");
    // A process that left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const stopJob = (reason: JobResult["outcome"]) => {
    if (stopReason) return;
    stopReason = child.exitCode === null && child.signalCode === null ? reason : "completed";
    signalGroup(pid, "SIGTERM");
    timers.push(setTimeout(killGroup, graceMs));
  };
  const cancelJob = () => stopJob("cancelled");

  if (job.timeoutMs !== undefined) timers.push(setTimeout(stopJob, job.timeoutMs, "timed_out"));
  abort?.addEventListener("abort", cancelJob);
  child.on("exit", () => timers.push(setTimeout(stopJob, job.lingerMs, "completed")));
  child.on("close", (code, signal) => {
    timers.forEach(clearTimeout);
    abort?.removeEventListener("abort", cancelJob);
    if (stopReason) killGroup();
    const outcome = stopReason ?? "completed";
    const [out, err] = [readStdout(), readStderr()];
    const exit = outcome === "completed" ? { exit_code: code, signal } : undefined;
    const output = { stdout: out.text, stderr: err.text, truncated: out.cut || err.cut };
    resolve({ outcome, exit_code: null, signal: null, ...exit, ...output });
  });
}

/** Runs a program in its own process group, which is terminated on a timeout or an abort. */
export const runJob = (job: Job): Promise<JobResult> =>
  new Promise<JobResult>((resolve, reject) => superviseJob(job, resolve, reject)).catch((cause) => {
    const message = `cannot run ${job.argv[0]} in ${job.cwd}: ${getErrorMessage(cause)}`;
    throw new PhuxError("spawn_failed", message);
  });
