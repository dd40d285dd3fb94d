// Measures key echo, output display and attach time at the terminal of an attached client.
import { setTimeout as sleep } from "node:timers/promises";
import { BenchEnvironment, gridSize, launcherPath } from "../BenchEnvironment.ts";
import {
  formatNumber,
  formatDistribution,
  printTable,
  formatRatio,
  formatTarget,
} from "../Report.ts";
import {
  measureInterleaved,
  computeMedian,
  computePercentile,
  type Samples,
  measureMs,
} from "../Samples.ts";
import { Tmux, type TmuxBuild } from "../Tmux.ts";
import { Terminal } from "./Terminal.ts";

/** A session with one pane, in either multiplexer. */
interface Session extends AsyncDisposable {
  /** The command line that attaches to it. */
  readonly attach: readonly string[];
  /** Adds a pane to the right, and leaves the focus where it is. */
  splitPane(script: string): unknown;
}

type SessionFactory = (script: string) => Promise<Session>;

const roundCount = 5;
const keysPerRound = 200;
const lineCount = 300_000;
const keyGapMs = 5;
const [readyMarker, doneMarker] = ["☀", "☂"];

const createPhuxSessionFactory =
  (environment: BenchEnvironment): SessionFactory =>
  async (script) => {
    const { session, terminal_id } = await environment.phux.new({
      command: ["sh", "-c", script],
      cwd: environment.root,
      ...gridSize,
    });
    return {
      attach: [launcherPath, "attach", session],
      splitPane: (other) =>
        environment.phux.call("split", {
          target: `@${terminal_id}`,
          direction: "right",
          command: ["sh", "-c", other],
        }),
      [Symbol.asyncDispose]: async () => {
        await environment.phux.kill(session);
      },
    };
  };

const createTmuxSessionFactory =
  (tmux: Tmux, { program }: TmuxBuild): SessionFactory =>
  async (script) => {
    const pane = tmux.createPane("sh", "-c", script);
    const socket = tmux.runCli("display", "-p", "#{socket_path}").trim();
    return {
      attach: [program, "-u", "-S", socket, "attach", "-t", pane],
      splitPane: (other) => tmux.runCli("split-window", "-dh", "-t", pane, "sh", "-c", other),
      [Symbol.asyncDispose]: async () => void tmux.runCli("kill-session", "-t", pane),
    };
  };

async function measureKeyEcho(
  environment: BenchEnvironment,
  openSession: SessionFactory,
  neighbour: string,
): Promise<Samples> {
  await using session = await openSession(`echo ${readyMarker}; exec cat >/dev/null`);
  await session.splitPane(neighbour);
  await using terminal = new Terminal(environment, session.attach);
  await terminal.waitForCharacter(readyMarker);
  await sleep(300);
  const samples: number[] = [];
  for (let count = 0; count < keysPerRound; count++) {
    // Each key is a different character, so that a repaint of an earlier key cannot match.
    const key = String.fromCodePoint(0x4e00 + count);
    samples.push(await measureMs(() => terminal.waitForCharacter(key, key)));
    if (count % 20 === 19) terminal.sendKeys("\r");
    await sleep(keyGapMs);
  }
  return samples;
}

async function measureOutputDisplay(
  environment: BenchEnvironment,
  openSession: SessionFactory,
  command: string,
): Promise<number> {
  await using session = await openSession(
    `echo ${readyMarker}; read _; ${command}; echo ${doneMarker}; exec cat`,
  );
  await using terminal = new Terminal(environment, session.attach);
  await terminal.waitForCharacter(readyMarker);
  await sleep(300);
  return await measureMs(() => terminal.waitForCharacter(doneMarker, "\r"));
}

async function measureFirstFrame(
  environment: BenchEnvironment,
  command: readonly string[],
): Promise<number> {
  const start = performance.now();
  await using terminal = new Terminal(environment, command);
  await terminal.waitForCharacter(doneMarker);
  return performance.now() - start;
}

export async function benchmarkTui(builds: readonly TmuxBuild[]): Promise<void> {
  await using environment = await BenchEnvironment.open();
  await using stack = new AsyncDisposableStack();
  const factories: Record<string, SessionFactory> = { phux: createPhuxSessionFactory(environment) };
  for (const build of builds) {
    const tmux = stack.use(new Tmux(environment, build));
    tmux.createPane();
    factories[tmux.name] = createTmuxSessionFactory(tmux, build);
  }
  const names = Object.keys(factories);
  const rows = [["ms", ...names, "Ratio", "Target"]];
  const compareMultiplexers = (
    measure: (openSession: SessionFactory, name: string) => Promise<number | Samples>,
  ) =>
    measureInterleaved(
      roundCount,
      Object.fromEntries(names.map((name) => [name, () => measure(factories[name]!, name)])),
    );
  const addRow = (
    title: string,
    samples: Record<string, Samples>,
    fraction: number,
    formatResult: (phuxMs: number, tmuxMs: number) => string,
  ) => {
    const [phuxMs = 0, ...tmuxValues] = names.map((name) =>
      computePercentile(samples[name]!, fraction),
    );
    const cells = names.map((name) =>
      fraction === 0.5
        ? formatDistribution(samples[name]!)
        : formatNumber(computePercentile(samples[name]!, fraction)),
    );
    rows.push([
      title,
      ...cells,
      formatRatio(Math.min(...tmuxValues) / phuxMs),
      formatResult(phuxMs, Math.min(...tmuxValues)),
    ]);
  };

  addRow(
    "Key echo",
    await compareMultiplexers((openSession) =>
      measureKeyEcho(environment, openSession, "exec cat"),
    ),
    0.5,
    () => "",
  );
  const flooded = await compareMultiplexers((openSession) =>
    measureKeyEcho(environment, openSession, "exec seq 1 10000000000"),
  );
  addRow("Key echo beside a flood", flooded, 0.5, (phuxMs) => formatTarget("under 1", phuxMs < 1));
  addRow("The same, 99th percentile", flooded, 0.99, (phuxMs) =>
    formatTarget("under 20", phuxMs < 20),
  );

  const formatLogLine = (index: number) =>
    `2027-01-04T12:00:00Z \x1b[32mINFO\x1b[0m request ${index} served in ${index % 97} ms\n`;
  const log = environment.writeFile(
    "log.txt",
    Array.from({ length: lineCount }, (_, index) => formatLogLine(index)).join(""),
  );
  for (const [kind, command] of [
    ["seq", `seq ${lineCount}`],
    ["a coloured log", `cat ${log}`],
  ]) {
    const samples = await compareMultiplexers((openSession) =>
      measureOutputDisplay(environment, openSession, command!),
    );
    addRow(
      `${lineCount.toLocaleString("en")} lines of ${kind} shown`,
      samples,
      0.5,
      (phuxMs, tmuxMs) => formatTarget("2x", tmuxMs / phuxMs >= 2),
    );
  }

  const full: Record<string, Session> = {};
  for (const name of names)
    full[name] = stack.use(await factories[name]!(`cat ${log}; echo ${doneMarker}; exec cat`));
  const attaching = await compareMultiplexers((_, name) =>
    measureFirstFrame(environment, full[name]!.attach),
  );
  const bare = await measureInterleaved(roundCount, {
    node: () => measureFirstFrame(environment, [process.execPath, "-p", `"${doneMarker}"`]),
  });
  const nodeMs = computeMedian(bare.node!);
  addRow("Attach, with full history", attaching, 0.5, (phuxMs) =>
    formatTarget(`bare Node's ${formatNumber(nodeMs)} + 200`, phuxMs <= nodeMs + 200),
  );
  printTable("Attached terminal", rows);
}
