// Runs the TUI in this terminal, for every verb that attaches.
import { fstatSync } from "node:fs";
import { getOwnPaneId } from "@phux/client";
import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import type { AttachOptions } from "@phux/tui/Attach";
import type { Context } from "../Context.ts";
import type { Reply } from "../output/Reply.ts";

// `fstatSync` comes first, so that a script avoids the cost of opening the stdio streams.
export const isInteractiveTerminal = (): boolean =>
  fstatSync(1).isCharacterDevice() && process.stdout.isTTY && process.stdin.isTTY;

export const isNested = (cli: Context): boolean =>
  cli.machine === undefined &&
  getOwnPaneId(cli.socket) !== undefined &&
  !process.env.PHUX_ALLOW_NESTED;

const exitMessages = {
  detached: "detached from",
  taken_over: "another client took over",
  exited: "no pane is left in",
};

async function loadConfiguredSession(machine: string): Promise<string | undefined> {
  const { loadConfig } = await import("@phux/config/Config");
  return loadConfig().remote.find(({ name }) => name === machine)?.session;
}

export async function attachToSession(cli: Context, options: AttachOptions): Promise<Reply<never>> {
  if (isNested(cli))
    throw new PhuxError("nested_attach", "cannot attach: this is already a pane of that server");
  if (!isInteractiveTerminal() || process.env.TERM === "dumb") {
    throw new PhuxError(
      "not_a_terminal",
      "attaching needs a terminal on stdin and stdout, with a TERM other than 'dumb'",
    );
  }
  const { machine } = cli;
  const [phux, { attachTerminal }, session] = await Promise.all([
    cli.connect({ start: true }),
    import("@phux/tui/Attach"),
    options.session ?? (machine && loadConfiguredSession(machine)),
  ]);
  const result = await attachTerminal(phux, {
    ...options,
    session,
    socket: machine ? undefined : cli.socket,
  });
  if (result.reason === "signal") {
    return { exitCode: 128 + (await import("node:os")).constants.signals[result.signal] };
  }
  return {
    formatText: () =>
      toPrintable(`[${exitMessages[result.reason]} ${result.session ?? "the session"}]`),
  };
}
