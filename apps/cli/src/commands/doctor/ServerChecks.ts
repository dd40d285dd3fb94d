// The `phux doctor` checks of the socket and the running server.
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { getOwnPaneId, type Output, type Phux } from "@phux/client";
import { catalog } from "@phux/protocol/Catalog";
import { listHostPids } from "@phux/runtime/HostProcesses";
import { checkSocketOwner } from "@phux/runtime/Paths";
import type { PhuxError } from "@phux/protocol/PhuxError";
import { version } from "@phux/protocol/Version";
import type { Context } from "../../Context.ts";
import { formatCount } from "../../output/Text.ts";
import { type CheckResult, createFailure, createPass, createWarning } from "./Finding.ts";
import { checkFreeSpace } from "./FreeSpace.ts";

const crashLoop = { crashes: 3, minutes: 10 };

export function checkSocket(cli: Context): CheckResult[] {
  checkSocketOwner(cli.socket);
  return [checkFreeSpace(dirname(cli.socket), "XDG_RUNTIME_DIR") ?? createPass(cli.socket)];
}

export async function checkServer(cli: Context): Promise<CheckResult[]> {
  try {
    await cli.connect({ repair: false });
    const { pid, panes, unreachable } = await cli.call("status", {});
    const warnings = unreachable.map((reason) =>
      createWarning(reason, "see `phux host ls`, and check its `ssh`"),
    );
    return [createPass(`pid ${pid}, ${formatCount(panes, "pane")}`), ...warnings];
  } catch (error) {
    if ((error as PhuxError).code !== "no_server") throw error;
    const [hostPid] = listHostPids(cli.socket);
    if (hostPid !== undefined) {
      const hint =
        "run `phux server start`; if that fails, run `phux server stop`, then `phux restore`";
      return [createFailure(`host ${hostPid} is running, but has lost ${cli.socket}`, hint)];
    }
    if (!existsSync(cli.socket))
      return [createWarning("none is running", (error as PhuxError).remedy)];
    const hint =
      "find the cause in `phux server logs`, then run `phux restore` to relaunch the panes";
    return [
      createFailure(
        `nothing listens at ${cli.socket}, so the server exited without a clean shutdown`,
        hint,
      ),
    ];
  }
}

export function checkVersion({ welcome }: Phux): CheckResult[] {
  const hint = "run `phux server restart`; panes keep running";
  if (welcome.version !== version) {
    return [createWarning(`the server is phux ${welcome.version}, and this is ${version}`, hint)];
  }
  const missing = Object.keys(catalog).filter(
    (operation) => !Object.hasOwn(welcome.operations, operation),
  );
  if (missing.length > 0)
    return [createWarning(`the server's build lacks ${missing.join(", ")}`, hint)];
  return [createPass(`the server and this command are both ${version}`)];
}

/** Counts the host's log warnings, in text or JSON format, about an unexpected server exit. */
export function checkCrashes({ logs, host_pid }: Output<"status">): CheckResult[] {
  const log = existsSync(logs.server) ? readFileSync(logs.server, "utf8") : "";
  const crashPattern = new RegExp(
    `(\\d{4}-[\\d:.T-]+Z).+warn\\D+${host_pid}\\D+server \\d+ ended with`,
    "g",
  );
  const windowStartMs = Date.now() - crashLoop.minutes * 60_000;
  const crashCount = [...log.matchAll(crashPattern)].filter(
    ([, time]) => Date.parse(time!) > windowStartMs,
  ).length;
  const detail = `${crashCount || "none"} in the last ${crashLoop.minutes} minutes`;
  if (crashCount === 0) return [createPass(detail)];
  const hint = "no pane was lost; see the cause in `phux server logs`, and please report it";
  return [(crashCount < crashLoop.crashes ? createWarning : createFailure)(detail, hint)];
}

export async function checkPaneEnvironment(
  cli: Context,
  phux: Phux | undefined,
): Promise<CheckResult[]> {
  const id = process.env.PHUX_TERMINAL_ID;
  if (!id) return [createPass("not inside a pane")];
  const createMissingPaneWarning = (reason: string): CheckResult[] => [
    createWarning(
      `PHUX_TERMINAL_ID is ${id}, but ${reason}, so verbs without a target fail`,
      "pass a target, or run `unset PHUX_TERMINAL_ID`",
    ),
  ];
  if (!/^\d+$/.test(id))
    return [
      createWarning(`PHUX_TERMINAL_ID is '${id}', not a number`, "run `unset PHUX_TERMINAL_ID`"),
    ];
  if (getOwnPaneId(cli.socket) === undefined)
    return [createPass("inside a pane of another server")];
  if (!phux) return createMissingPaneWarning("its server is not running");
  const { terminals } = await phux.ls();
  return terminals.includes(`@${id}`)
    ? [createPass(`inside @${id}`)]
    : createMissingPaneWarning("that pane is gone");
}
