import { type IPty, spawn } from "node-pty";
import { type BenchEnvironment, gridSize } from "../BenchEnvironment.ts";

/** A PTY that runs an attached client. It scans the output for text, and emulates nothing. */
export class Terminal implements AsyncDisposable {
  readonly #pty: IPty;
  readonly #exited: Promise<unknown>;
  #expected: { text: string; onMatch: () => void } | undefined;

  constructor(environment: BenchEnvironment, [program, ...args]: readonly string[]) {
    const env = { ...environment.env, COLORTERM: "truecolor" };
    this.#pty = spawn(program!, args, { ...gridSize, env, cwd: environment.root });
    this.#exited = new Promise((resolve) => this.#pty.onExit(resolve));
    this.#pty.onData((data) => {
      if (data.includes("\x1b[c")) this.#pty.write("\x1b[?62;22c");
      if (this.#expected && data.includes(this.#expected.text)) this.#expected.onMatch();
    });
  }

  /** Types `keys`, and waits for `character`. Longer text could be split across reads. */
  waitForCharacter(character: string, keys = ""): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`'${character}' was never shown`)), 60_000);
      this.#expected = { text: character, onMatch: () => (clearTimeout(timer), resolve()) };
      if (keys) this.#pty.write(keys);
    });
  }

  sendKeys(keys: string): void {
    this.#pty.write(keys);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#pty.kill("SIGTERM");
    await this.#exited;
  }
}
