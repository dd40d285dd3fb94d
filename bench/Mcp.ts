// The same steps through `phux mcp` and through the SDK.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BenchEnvironment, launcherPath } from "./BenchEnvironment.ts";
import { formatNumber, formatDistribution, printTable, formatTarget } from "./Report.ts";
import { assertResult, measureInterleaved, computeMedian, measureRepeatedly } from "./Samples.ts";
import { generateLog } from "./Workloads.ts";

const roundCount = 10;
const maxOverheadMs = 2;

export async function benchmarkMcp(): Promise<void> {
  await using environment = await BenchEnvironment.open();
  await using stack = new AsyncDisposableStack();
  const pane = await environment.createPane();
  const target = pane.terminal;
  const client = stack.adopt(new Client({ name: "bench", version: "0" }), (ownedClient) =>
    ownedClient.close(),
  );
  await client.connect(
    new StdioClientTransport({ command: launcherPath, args: ["mcp"], env: environment.env }),
  );

  async function compareWithSdk(
    label: string,
    runCount: number,
    tool: string,
    args: object,
    sdk: () => unknown,
  ) {
    const callTool = async (): Promise<void> => {
      const { isError } = await client.callTool({ name: tool, arguments: { target, ...args } });
      assertResult(!isError, `${tool} succeeds`);
    };
    const samples = await measureInterleaved(roundCount, {
      mcp: () => measureRepeatedly(runCount, callTool),
      sdk: () => measureRepeatedly(runCount, sdk),
    });
    const overheadMs = computeMedian(samples.mcp!) - computeMedian(samples.sdk!);
    const targetCell = formatTarget(`${maxOverheadMs} ms`, overheadMs <= maxOverheadMs);
    return [
      label,
      formatDistribution(samples.mcp!),
      formatDistribution(samples.sdk!),
      formatNumber(overheadMs),
      targetCell,
    ];
  }
  const compareRun = (label: string, runCount: number, command: string): Promise<string[]> =>
    compareWithSdk(label, runCount, "phux_run", { command }, () => pane.run(command));

  const log = environment.writeFile("log.txt", generateLog(10_000));
  printTable("MCP, with the official client", [
    ["Work", "MCP, ms", "SDK, ms", "More, ms", "Target"],
    await compareRun("run", 200, "echo hello"),
    (await compareRun("run that prints 10,000 lines", 3, `cat ${log}`)).slice(0, -1),
    await compareWithSdk("snapshot, 120x40", 200, "phux_snapshot", {}, () => pane.snapshot()),
  ]);
}
