import { execFileSync, spawn, spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type BenchEnvironment, gridSize } from "./BenchEnvironment.ts";

export interface TmuxBuild {
  readonly program: string;
  /** Such as "tmux 3.6a". */
  readonly name: string;
}

/** Returns the system's tmux, and a recent one from conda-forge if micromamba is available. */
export function findTmuxBuilds(): TmuxBuild[] {
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "phux/tmux");
  const recent = join(prefix, "bin/tmux");
  const probeBuild = (program: string): TmuxBuild[] => {
    const { status, stdout } = spawnSync(program, ["-V"], { encoding: "utf8" });
    return status === 0 ? [{ program, name: stdout.trim() }] : [];
  };
  if (probeBuild(recent).length === 0) {
    const channel = ["--override-channels", "-c", "conda-forge"];
    spawnSync("micromamba", ["create", "-qy", "-p", prefix, ...channel, "tmux>=3.6a"]);
  }
  const found = [...probeBuild(recent), ...probeBuild("tmux")];
  if (found.length === 0) throw new Error("the benchmark needs tmux, or micromamba to fetch it");
  return [...new Map(found.map((build) => [build.name, build])).values()];
}

/** A private tmux server, with the same grid size and history limit as phux. */
export class Tmux implements Disposable {
  readonly name: string;
  readonly #environment: BenchEnvironment;
  readonly #program: string;
  readonly #flags: string[];

  constructor(environment: BenchEnvironment, { program, name }: TmuxBuild) {
    this.name = name;
    this.#environment = environment;
    this.#program = program;
    const settings = ["history-limit 50000", "status off", "default-command bash"];
    const config = environment.writeFile(
      "tmux.conf",
      settings.map((setting) => `set -g ${setting}\n`).join(""),
    );
    this.#flags = ["-u", "-f", config, "-S", join(environment.root, name.replace(" ", "-"))];
  }

  /** Synchronous, which is the fastest way for Node to call a program. */
  runCli(...args: string[]): string {
    const { env, root } = this.#environment;
    const options = { env, cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 } as const;
    return execFileSync(this.#program, [...this.#flags, ...args], options);
  }

  get pid(): number {
    return Number(this.runCli("display", "-p", "#{pid}"));
  }

  /** Creates a pane in a new session, and returns the pane's id. */
  createPane(...command: string[]): string {
    const size = ["-x", String(gridSize.cols), "-y", String(gridSize.rows)];
    return this.runCli("new", "-dP", "-F", "#{pane_id}", ...size, ...command).trim();
  }

  /** Returns the shell command that signals `channel` to a `wait-for`. */
  formatSignalCommand(channel: string): string {
    return `${this.#program} wait-for -S ${channel}`;
  }

  /** Polls `capture-pane` with no delay, which is the fastest way to wait through tmux's CLI. */
  captureUntil(pane: string, pattern: RegExp): RegExpExecArray {
    for (;;) {
      const match = pattern.exec(this.runCli("capture-pane", "-p", "-t", pane));
      if (match) return match;
    }
  }

  openControlClient(pane: string): ControlClient {
    const args = [...this.#flags, "-C", "attach", "-f", "ignore-size", "-t", pane];
    return new ControlClient(this.#program, args, this.#environment.env);
  }

  [Symbol.dispose](): void {
    spawnSync(this.#program, [...this.#flags, "kill-server"]);
  }
}

/** A tmux control mode client: one open connection that receives pane output. */
export class ControlClient implements Disposable {
  readonly #child;
  readonly #replies: ((lines: string[]) => void)[] = [];
  #output = "";
  #onOutput: (() => void) | undefined;

  constructor(program: string, args: string[], env: NodeJS.ProcessEnv) {
    this.#child = spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });
    let block: string[] | undefined;
    createInterface({ input: this.#child.stdout }).on("line", (line) => {
      if (line.startsWith("%begin")) block = [];
      else if (block && /^%(end|error) /.test(line)) {
        // The last field is 1 in replies to this client's commands, and 0 in the reply to `attach`.
        if (line.endsWith(" 1")) this.#replies.shift()!(block);
        block = undefined;
      } else if (block) block.push(line);
      else if (line.startsWith("%output")) {
        this.#output += line.slice(line.indexOf(" ", "%output ".length) + 1);
        this.#onOutput?.();
      }
    });
  }

  sendCommand(line: string): Promise<string[]> {
    this.#child.stdin.write(`${line}\n`);
    return new Promise((resolve) => this.#replies.push(resolve));
  }

  waitForOutput(pattern: RegExp): Promise<RegExpExecArray> {
    this.#output = "";
    return new Promise((resolve) => {
      this.#onOutput = () => {
        const match = pattern.exec(this.#output);
        if (match) resolve(match);
      };
    });
  }

  [Symbol.dispose](): void {
    this.#child.kill();
  }
}
