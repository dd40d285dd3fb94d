// Measures each verb at a base input size and at ten times that size, to check linear scaling.
import { randomBytes } from "node:crypto";
import type { Pane } from "@phux/client";
import { BenchEnvironment } from "./BenchEnvironment.ts";
import { formatNumber, printTable, formatRatio } from "./Report.ts";
import { assertResult, computeMedian, measureRepeatedly } from "./Samples.ts";
import { generateLog } from "./Workloads.ts";

interface Job {
  readonly callSdk: () => unknown;
  /** The arguments of the equivalent bin/phux call. */
  readonly cli?: readonly string[];
}

interface Fixture {
  /** A description of the input at scale 1. */
  readonly baseSize: string;
  readonly createJobs: (
    environment: BenchEnvironment,
    scale: number,
  ) => Promise<Record<string, Job>>;
}

const createIdempotencyKey = (): string => randomBytes(16).toString("hex");

function createRunJob(pane: Pane, command: string): Job {
  const callSdk = async (): Promise<void> =>
    assertResult((await pane.run(command)).exit_code === 0, command);
  return { callSdk, cli: ["run", pane.terminal, command] };
}

/** Writes a real compiler's coloured diagnostics to a file, and returns its path. */
async function createCompilerLog(
  environment: BenchEnvironment,
  functionCount: number,
): Promise<string> {
  const formatFunction = (_: unknown, index: number): string =>
    `int f${index}(char *p, unsigned n) { int unused${index}; if (n < 0) return p; }\n`;
  const source = environment.writeFile(
    "warnings.c",
    Array.from({ length: functionCount }, formatFunction).join(""),
  );
  const compile = `cc -fsyntax-only -fdiagnostics-color=always -Wall -Wextra ${source} 2>&1; true`;
  return environment.writeFile("compiler.log", await environment.runProgram("sh", "-c", compile));
}

const fixtures: readonly Fixture[] = [
  {
    baseSize: "1 MB",
    async createJobs(environment, scale) {
      const pane = await environment.createPane();
      const { terminal } = pane;
      const log = await createCompilerLog(environment, 700 * scale);
      const line = environment.writeFile("line.txt", "0123456789".repeat(1e5 * scale));
      const text = generateLog(12_000 * scale);
      const file = environment.writeFile("text.txt", text);
      const sink = await environment.createPane(
        "sh",
        "-c",
        "stty raw -echo; echo ready; cat >/dev/null",
      );
      await sink.wait({ until: "ready" });
      return {
        "run, compiler log": createRunJob(pane, `cat ${log}`),
        "run, one line": createRunJob(pane, `cat ${line}`),
        "wait --regex behind one line": {
          async callSdk() {
            const { position } = await pane.sendKeys([`cat ${line}; echo; echo 7 done`, "Enter"]);
            await pane.wait({ regex: "^\\d+ done$", since: position });
          },
        },
        exec: {
          callSdk: () => environment.phux.exec(["cat", file]),
          cli: ["exec", "--", "cat", file],
        },
        "exec, piped input": {
          callSdk: () => environment.phux.exec(["wc", "-c"], { stdin: text }),
        },
        paste: { callSdk: () => sink.paste(text) },
        procs: { callSdk: () => pane.procs(), cli: ["procs", terminal] },
      };
    },
  },
  {
    baseSize: "5,000 lines of history",
    async createJobs(environment, scale) {
      const pane = await environment.createPane();
      const { terminal } = pane;
      await pane.run(
        `cat ${environment.writeFile("log.txt", `first line\n${generateLog(4990 * scale)}`)}`,
      );
      let cols = 120;
      return {
        "snapshot --scrollback --cells": {
          callSdk: () => pane.snapshot({ scrollback: 0, cells: true }),
          cli: ["snapshot", "--json", "--scrollback", "--cells", terminal],
        },
        "snapshot --scrollback --ansi": {
          callSdk: () => pane.capture({ scrollback: 0, ansi: true }),
          cli: ["snapshot", "--ansi", "--scrollback", terminal],
        },
        "wait through all history": {
          callSdk: () =>
            pane.wait({ regex: "absent \\d+", since: 0, timeout_ms: 0 }).catch(() => {}),
        },
        resize: {
          callSdk: () => pane.resize({ cols: (cols = 180 - cols), rows: 40 }),
          cli: ["resize", terminal, "70x40"],
        },
      };
    },
  },
  {
    baseSize: "20 panes",
    async createJobs(environment, scale) {
      const { phux } = environment;
      const panes: Pane[] = [];
      while (panes.length < 20 * scale) panes.push(await environment.createPane("sleep", "9999"));
      for (const pane of panes) await pane.tag(["all"]);
      const [first, second] = panes.map(({ terminal }) => terminal) as [string, string];
      await phux.movePane({ source: second, target: first });
      let count = 0;
      return {
        ls: { callSdk: () => phux.ls(), cli: ["ls"] },
        "pane ls": { callSdk: () => phux.panes(), cli: ["pane", "ls"] },
        tree: { callSdk: () => phux.tree(), cli: ["tree"] },
        status: { callSdk: () => phux.status(), cli: ["status"] },
        "agent list": { callSdk: () => phux.call("agent.list", {}), cli: ["agent", "list"] },
        "workspace save": {
          callSdk: () => phux.call("workspace.save", {}),
          cli: ["workspace", "save"],
        },
        "tag add, to all": {
          callSdk: () => phux.call("tag.add", { target: "#all", tags: [`t${++count}`] }),
          cli: ["tag", "add", "#all", "more"],
        },
        "meta set": {
          callSdk: () => panes[0]!.meta.set("key", String(++count)),
          cli: ["meta", "set", first, "key", "value"],
        },
        "swap-pane": {
          callSdk: () => phux.swapPane({ first, second }),
          cli: ["swap-pane", first, second],
        },
        "new, then kill": {
          callSdk: async () => (await environment.createPane("sleep", "9")).kill(),
        },
      };
    },
  },
  {
    baseSize: "1,000 receipts",
    async createJobs(environment, scale) {
      const { phux } = environment;
      const { key: session } = await phux.new({ name: "receipts", empty: true });
      // A launch that fails leaves a receipt without the cost of a process.
      const createReceipt = async (idempotency_key: string): Promise<void> => {
        const { resource } = await phux.terminal.create({
          session,
          idempotency_key,
          argv: ["/none"],
        });
        await phux.rm(`^${resource}`);
      };
      for (let receiptCount = 1; receiptCount < 1000 * scale; receiptCount++)
        await createReceipt(createIdempotencyKey());
      const idempotency_key = createIdempotencyKey();
      await createReceipt(idempotency_key);
      return {
        "terminal create, then rm": { callSdk: () => createReceipt(createIdempotencyKey()) },
        "terminal operation": {
          callSdk: () => phux.terminal.operation({ session, idempotency_key }),
          cli: [
            "terminal",
            "operation",
            "--session",
            session,
            "--idempotency-key",
            idempotency_key,
          ],
        },
      };
    },
  },
];

async function measureFixture({ createJobs }: Fixture, scale: number) {
  await using environment = await BenchEnvironment.open();
  const results = new Map<string, { sdk: number; cli: number | undefined }>();
  for (const [name, { callSdk, cli }] of Object.entries(await createJobs(environment, scale))) {
    results.set(name, {
      sdk: computeMedian(await measureRepeatedly(7, callSdk)),
      cli: cli && computeMedian(await measureRepeatedly(5, () => environment.runCli(...cli))),
    });
  }
  return results;
}

export async function benchmarkScale(): Promise<void> {
  const rows = [["ms", "Usual size", "SDK", "SDK, 10x", "Growth", "CLI", "CLI, 10x"]];
  for (const fixture of fixtures) {
    const baseResults = await measureFixture(fixture, 1);
    for (const [name, large] of await measureFixture(fixture, 10)) {
      const small = baseResults.get(name)!;
      const cli = [small.cli, large.cli].map((ms) => (ms === undefined ? "" : formatNumber(ms)));
      const sdk = [
        formatNumber(small.sdk),
        formatNumber(large.sdk),
        formatRatio(large.sdk / small.sdk),
      ];
      rows.push([name, fixture.baseSize, ...sdk, ...cli]);
    }
  }
  printTable("Scale", rows);
}
