// Finds the machine that a selector refers to.
import { catalog } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { parseSelector, formatPaneId } from "@phux/protocol/Selector";
import { querySatellites } from "./FleetListing.ts";
import type { RoutedCall } from "./Relay.ts";
import type { Satellite } from "../../services/fleet/Satellite.ts";

export const createPartialViewError = ({ operation }: RoutedCall, message: string): PhuxError =>
  new PhuxError("partial_view", message, {
    exit_code: operation.routing.partialViewExitCode ?? 1,
    outcome: "not_sent",
  });

export function parseRemoteTarget(text: unknown): { host: string; terminal: string } | undefined {
  const selector = typeof text === "string" && text.includes("/@") && parseSelector(text);
  if (!selector || selector.kind !== "remote") return undefined;
  return { host: selector.host, terminal: formatPaneId(selector.id) };
}

/**
 * Returns the `HOST/@N` of a `target` that failed on the hub with `localError`. Only `%NAME` is
 * searched on satellites. For any other selector this throws.
 */
export async function findOnSatellites(
  target: string,
  localError: unknown,
  call: RoutedCall,
  satellites: readonly Satellite[],
): Promise<string> {
  if (!(localError instanceof PhuxError && localError.code === "no_such_target")) throw localError;
  const lookup = { op: "pane.resolve", operation: catalog["pane.resolve"], input: { target } };
  const candidates =
    target[0] === "%" && call.operation.routing.kind === "forward" ? satellites : [];
  const results = await querySatellites(candidates, { ...call, ...lookup });
  const errors = results.filter((result) => result instanceof PhuxError);
  const ambiguous = errors.find(({ code }) => code.includes("selector"));
  if (ambiguous) throw ambiguous;

  const found = results.flatMap((result) =>
    result instanceof PhuxError ? [] : (result.terminal as string),
  );
  if (found.length === 1) return found[0]!;
  if (found.length > 1) {
    throw new PhuxError("selector_not_single", `${found.join(" and ")} are named ${target}`, {
      remedy: "name one pane, as HOST/@N",
    });
  }
  const unreachable = [
    ...satellites.flatMap(({ problem }) => problem ?? []),
    ...errors.filter(({ code }) => code === "host_unreachable"),
  ];
  throw unreachable[0]
    ? createPartialViewError(call, `${localError.message}; ${unreachable[0].message}`)
    : localError;
}
