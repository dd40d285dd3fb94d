import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { getServerLogPath, getStateDirectory } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import type { Context } from "../../Context.ts";
import type { Reply } from "../../output/Reply.ts";
import { formatTable } from "../../output/Table.ts";
import type { Arguments } from "../../parser/Syntax.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import type { Document } from "../Documents.ts";
import { defineVerb } from "../Verb.ts";
import { LogReader } from "./LogReader.ts";

function describeFile(path: string) {
  const stats = statSync(path, { throwIfNoEntry: false });
  return {
    path,
    exists: stats !== undefined,
    size_bytes: stats?.size ?? null,
    modified_unix: stats ? Math.floor(stats.mtimeMs / 1000) : null,
  };
}

/** Returns the client log files, most recently modified first. */
function listClientLogs() {
  const directory = getStateDirectory();
  return (describeFile(directory).exists ? readdirSync(directory) : [])
    .flatMap((name) => {
      const pid = /^client-(\d+)\.log$/.exec(name)?.[1];
      return pid ? [{ ...describeFile(join(directory, name)), pid: Number(pid) }] : [];
    })
    .toSorted((a, b) => b.modified_unix! - a.modified_unix!);
}

function createLogListReply(cli: Context): Reply<Document<"logs">> {
  cli.requireLocalMachine();
  const [server_log, client_logs] = [describeFile(getServerLogPath()), listClientLogs()];
  const formatText = (): string[] =>
    formatTable(
      [server_log, ...client_logs].filter(({ exists }) => exists),
      {
        LOG: ({ path }) => path,
        BYTES: ({ size_bytes }) => size_bytes,
        MODIFIED: (file) => new Date(file.modified_unix! * 1000).toISOString().replace(".000", ""),
      },
      `no logs in ${getStateDirectory()}`,
    );
  return {
    document: { schema_version: 1, state_dir: getStateDirectory(), server_log, client_logs },
    formatText,
  };
}

const tailFlags = {
  follow: { short: "f", description: "Keep printing new lines until interrupted." },
  lines: {
    short: "n",
    description: "The number of lines to print. Default: 200.",
    value: values.defineInteger("N"),
  },
} as const;

async function tailLog(
  path: string | undefined,
  { follow, lines: lineCount = 200 }: Arguments<{}, typeof tailFlags>,
  cli: Context<Document<"logs.tail">>,
): Promise<Reply<Document<"logs.tail">>> {
  cli.requireLocalMachine();
  if (path === undefined || !describeFile(path).exists) {
    throw new PhuxError("io", `there is no such log in ${getStateDirectory()}`, {
      remedy: "list the logs with `phux logs`",
    });
  }
  const createReply = (lines: readonly string[]): Reply<Document<"logs.tail">> => ({
    document: { schema_version: 1, path, lines },
    formatText: () => lines.map(toPrintable),
  });
  const log = new LogReader(path);
  const allLines = log.readNewLines();
  const tailReply = createReply(allLines.slice(Math.max(0, allLines.length - lineCount)));
  if (!follow) return tailReply;

  const signal = createInterruptSignal();
  await cli.printReply(tailReply);
  for await (const lines of log.followLines(signal)) await cli.printReply(createReply(lines));
  return {};
}

export const verbs = [
  defineVerb({
    path: "server logs",
    summary: "Print the last lines of the server's log.",
    flags: tailFlags,
    operations: [],
    examples: ["phux server logs -n 20 -f"],
    json: { schemas: ["logs.tail"] },
    run: (args, cli) => tailLog(getServerLogPath(), args, cli),
  }),
  defineVerb({
    path: "logs",
    summary: "List the log files, or print the last lines of one.",
    flags: {
      server: { description: "Print the server's log. Implied by -f and -n without --client." },
      client: { description: "Print the newest log of an attached client." },
      pid: {
        description: "With --client: print the log of the client with this process id.",
        value: values.defineInteger("N"),
      },
      ...tailFlags,
    },
    exclusive: [["server", "client"]],
    requires: { pid: "client" },
    operations: [],
    examples: ["phux logs", "phux logs --server -n 20"],
    json: { schemas: ["logs", "logs.tail"] },
    async run(args, cli) {
      const { server, client, pid, follow, lines } = args;
      if (client) {
        return tailLog(
          listClientLogs().find((log) => log.pid === (pid ?? log.pid))?.path,
          args,
          cli,
        );
      }
      return server || follow || lines !== undefined
        ? tailLog(getServerLogPath(), args, cli)
        : createLogListReply(cli);
    },
  }),
];
