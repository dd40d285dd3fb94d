import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Pane, Phux } from "@phux/client";
import { parseJsonLines, type Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

const standInPath = join(import.meta.dirname, "stand-in.mjs");

/** Puts stand-ins named claude and codex first on the sandbox's PATH. */
export function installStandIns(sandbox: Sandbox): Sandbox {
  for (const kind of ["claude", "codex"]) {
    sandbox.writeFile(
      `bin/${kind}`,
      `#!${process.execPath}\nimport(${JSON.stringify(standInPath)});\n`,
      0o755,
    );
  }
  sandbox.env.PATH = `${sandbox.home}/bin:${sandbox.env.PATH}`;
  return sandbox;
}

/** One server for a file's tests, each of which starts agents of its own. */
export class StandIns {
  readonly sandbox: Sandbox;
  #phux: Promise<Phux> | undefined;
  #agentCount = 0;

  constructor(sandbox = createSharedSandbox()) {
    this.sandbox = installStandIns(sandbox);
  }

  get phux(): Promise<Phux> {
    return (this.#phux ??= this.sandbox.connect());
  }

  async createPane(...command: string[]): Promise<Pane> {
    const phux = await this.phux;
    const options = { cwd: this.sandbox.home, command: command.length > 0 ? command : undefined };
    return phux.pane(await phux.new(options));
  }

  /** Creates a shell pane, and waits for a stand-in to be ready in it. */
  async startAgent(args: string[] = [], kind = "claude"): Promise<Pane> {
    const pane = await this.createPane();
    await pane.agent.start({ name: `agent${++this.#agentCount}`, kind, args });
    return pane;
  }

  /** Returns every byte that the pane's stand-in has read. */
  readInput = (pane: Pane): string => this.#readLog("input", pane);
  readPrompts = (pane: Pane): string[] => parseJsonLines(this.#readLog("prompts", pane));
  readStartArguments = (pane: Pane): string[][] => parseJsonLines(this.#readLog("starts", pane));

  #readLog(name: string, { terminal }: Pane): string {
    const file = `${name}-${terminal.slice(1)}.log`;
    return existsSync(join(this.sandbox.home, file)) ? this.sandbox.readFile(file) : "";
  }
}

export const getAgentEntry = async (pane: Pane) => (await pane.agent.show()).agents[0]!;

export const waitForState = (pane: Pane, state: "idle" | "working" | "blocked" | "done") =>
  pane.agent.wait({ until: [state], or_current: true, timeout_ms: 15_000 });

export async function killAgent(pane: Pane): Promise<void> {
  await pane.signal("kill");
  await pane.wait({ free: true });
}
