// Machines' clocks differ, so the cursor of a wait on several machines has one part for each, as in
// `:17,east:23`. The hub's part has an empty name.
import type { Fields } from "@phux/client/transport";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { RoutedCall } from "./Relay.ts";

export const localMachine = "";

export type Cursors = Map<string, number>;

const getCursorField = ({ operation: { routing } }: RoutedCall): string | undefined =>
  routing.kind === "forward" ? routing.race?.cursorField : undefined;

export function parseFleetCursor(call: RoutedCall): Cursors | undefined {
  const field = getCursorField(call);
  const since = field === undefined ? undefined : call.input[field];
  if (typeof since !== "string") return undefined;
  const parts = since.split(",").map((part): [string, number] => {
    const [, machine, cursor] = /^([\w.-]*):(\d{1,16})$/.exec(part) ?? [];
    if (cursor) return [machine!, Number(cursor)];
    throw new PhuxError("invalid_cursor", `invalid cursor '${since.slice(0, 80)}'`, {
      remedy: "pass the `cursor` of an earlier wait",
    });
  });
  return new Map(parts);
}

export const formatFleetCursor = (cursors: Cursors): string =>
  Array.from(cursors, ([machine, cursor]) => `${machine}:${cursor}`).join(",");

/** Returns the call's input, with the cursor reduced to the part for `machine`. */
export function getMachineInput(machine: string, call: RoutedCall): Fields {
  const cursors = parseFleetCursor(call);
  return cursors ? { ...call.input, [getCursorField(call)!]: cursors.get(machine) } : call.input;
}
