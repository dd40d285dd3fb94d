import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { connect, type Pane, type Phux } from "@phux/client";

export const launcherPath = join(import.meta.dirname, "../bin/phux");
export const gridSize = { cols: 120, rows: 40 };

/** A private home and socket with a phux server in it, on default settings. */
export class BenchEnvironment implements AsyncDisposable {
  readonly root = mkdtempSync("/tmp/phux-bench-");
  readonly socket = join(this.root, "phux.sock");
  readonly env = {
    PATH: process.env.PATH!,
    HOME: this.root,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    TERM: "xterm-256color",
    PHUX_SOCKET: this.socket,
  };
  phux!: Phux;
  #sessionCount = 0;

  static async open(extraEnv: Record<string, string> = {}): Promise<BenchEnvironment> {
    const environment = new BenchEnvironment();
    Object.assign(environment.env, extraEnv);
    environment.writeFile(".bashrc", "PS1='$ '\n");
    await environment.runCli("server", "start", "--exit-after-idle", "60");
    environment.phux = await connect({ socket: environment.socket, env: environment.env });
    return environment;
  }

  writeFile(name: string, content: string | Uint8Array, mode?: number): string {
    const path = join(this.root, name);
    mkdirSync(join(path, ".."), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  async runProgram(program: string, ...args: string[]): Promise<string> {
    const options = { env: this.env, cwd: this.root, maxBuffer: 2 ** 30 };
    return (await promisify(execFile)(program, args, options)).stdout;
  }

  runCli(...args: string[]): Promise<string> {
    return this.runProgram(launcherPath, ...args);
  }

  /** Creates a pane in a new session. An empty `command` starts bash. */
  async createPane(...command: string[]): Promise<Pane> {
    const name = `s${++this.#sessionCount}`;
    return this.phux.pane(await this.phux.new({ name, command, cwd: this.root, ...gridSize }));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.phux.close();
    await this.runCli("server", "stop");
    rmSync(this.root, { recursive: true, force: true });
  }
}
