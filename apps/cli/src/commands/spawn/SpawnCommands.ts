import type { Output } from "@phux/client";
import { limits } from "@phux/protocol/Limits";
import { toPrintable } from "@phux/runtime/Printable";
import type { Reply } from "../../output/Reply.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { attachToSession, isInteractiveTerminal } from "../../terminal/TuiLauncher.ts";
import { defineVerb } from "../Verb.ts";

const createSpawnReply = (document: Output<"spawn">): Reply<Output<"spawn">> => ({
  document,
  formatText: () => toPrintable(document.terminal),
});

const newSession = defineVerb({
  path: "new",
  summary: "Create a session and attach to it, starting a server if needed.",
  details: [
    "With --json or --empty, or without a terminal, the session is created without attaching.",
  ],
  positionals: { command: shared.command },
  flags: {
    session: {
      short: "s",
      description: "The session's name, which must not be in use. Required with --json.",
      value: values.sessionName,
    },
    ...shared.launchFlags,
    env: {
      ...shared.launchFlags.env,
      description: "Set an environment variable. Requires --json.",
    },
    empty: { description: "Create the session without a pane." },
  },
  exclusive: [
    ["empty", "cwd"],
    ["empty", "env"],
    ["empty", "size"],
  ],
  operations: ["new"],
  examples: ["phux new -s work --json", "phux new -s api -c ~/api --json -- npm run dev"],
  json: { schemas: ["new"] },
  async run(args, cli) {
    const { session: name, empty } = args;
    if (cli.isJson && name === undefined) throw cli.createUsageError("--json needs -s NAME");
    if (!cli.isJson && args.env.length > 0) throw cli.createUsageError("--env needs --json");
    if (empty && args.command.length > 0) throw cli.createUsageError("--empty takes no command");
    const create = { name, empty, ...shared.getLaunchInput(args) };
    if (!cli.isJson && !empty && isInteractiveTerminal()) return attachToSession(cli, { create });
    await cli.connect({ start: true });
    const document = await cli.call("new", create);
    const pane = document.terminal === null ? "no pane" : `pane ${document.terminal}`;
    return {
      document,
      formatText: () => toPrintable(`created session ${document.session} with ${pane}`),
    };
  },
});

const spawn = defineVerb({
  path: "spawn",
  summary: "Start a pane in a new window, or beside a target, and print its id.",
  positionals: { command: shared.command },
  flags: {
    session: {
      short: "s",
      description:
        "The session for the new window. Default: the calling pane's, or else the focused one.",
      value: values.defineSelector("SESSION"),
    },
    satellite: {
      description: "Start the pane on this satellite of the hub.",
      value: values.defineNonEmptyText("HOST"),
    },
    target: {
      short: "t",
      description: "The pane to split.",
      value: values.defineSelector("TARGET"),
    },
    ...shared.splitFlags,
    ...shared.launchFlags,
    retain: {
      description:
        "Keep the screen readable for this long after the program exits. Without a value: 600.",
      value: values.defineInteger("SECS", 0, limits.retainSeconds),
      implicitValue: "600",
    },
  },
  exclusive: [["session", "target"]],
  requires: { split: "target", ratio: "target" },
  operations: ["spawn"],
  examples: ["phux spawn --retain -- make test", "phux spawn --target @1 --split vertical"],
  json: { schemas: ["spawn"] },
  async run(args, cli) {
    const { session, target, split, ratio, satellite, retain: retain_secs } = args;
    const input = {
      session,
      target,
      split,
      ratio,
      satellite,
      retain_secs,
      ...shared.getLaunchInput(args),
    };
    return createSpawnReply(await cli.call("spawn", input));
  },
});

const split = defineVerb({
  path: "split",
  summary: "Split a pane, start the new pane in the same directory, and print its id.",
  positionals: { target: shared.optionalTarget, command: shared.command },
  flags: {
    right: { description: "Put the new pane to the right." },
    down: { description: "Put the new pane below." },
    ratio: shared.splitFlags.ratio,
    ...shared.launchFlags,
  },
  exclusive: [["right", "down"]],
  operations: ["split"],
  examples: ["phux split @1 --right", "phux split --down --ratio 0.7 -- tail -f build.log"],
  json: { schemas: ["split"] },
  async run(args, cli) {
    const { target, right, down, ratio } = args;
    if (!right && !down) throw cli.createUsageError("expected --right or --down");
    const direction = right ? "right" : "down";
    return createSpawnReply(
      await cli.call("split", { target, direction, ratio, ...shared.getLaunchInput(args) }),
    );
  },
});

export const verbs = [newSession, spawn, split];
