import type { Output } from "@phux/client";
import type { Context } from "../Context.ts";

/**
 * Makes the hub reload its satellites, and warns about each unreachable one. `start` enables hub
 * mode.
 */
export async function reloadLinks(cli: Context, start?: true): Promise<void> {
  printLinkProblems(cli, (await cli.call("host.link", { start })).links);
}

export function printLinkProblems(cli: Context, links: Output<"host.ls">["links"]): void {
  for (const { problem } of links)
    if (problem) cli.printWarning(`${problem.message}; ${problem.remedy}`);
}
