// Listings that include every satellite.
import type { Fields } from "@phux/client/transport";
import { catalog, type Output } from "@phux/protocol/Catalog";
import type { Routing } from "@phux/protocol/Operation";
import { PhuxError } from "@phux/protocol/PhuxError";
import { limitTimeout, waitForEvent } from "@phux/runtime/WaitOptions";
import {
  createUnreachableError,
  type Satellite,
  satelliteTimeoutMs,
} from "../../services/fleet/Satellite.ts";
import type { Request } from "../Request.ts";
import { deriveCall, relayCall, type RoutedCall } from "./Relay.ts";

type SatelliteReply = Fields | PhuxError;

/** Queries `satellites` concurrently. A satellite with a known `problem` is not waited for. */
export const querySatellites = (
  satellites: readonly Satellite[],
  call: RoutedCall,
): Promise<SatelliteReply[]> =>
  Promise.all(
    satellites.map(
      async (satellite) =>
        satellite.problem ??
        (await querySatellite(satellite, call)) ??
        createUnreachableError(satellite.name),
    ),
  );

function querySatellite(
  satellite: Satellite,
  call: RoutedCall,
): Promise<SatelliteReply | undefined> {
  const { clock } = satellite;
  const options = limitTimeout(clock, { signal: call.request.signal }, satelliteTimeoutMs);
  return waitForEvent(clock, options, (settle) => {
    const abortController = new AbortController();
    const query = deriveCall(call, call.input, { signal: abortController.signal });
    relayCall(satellite, query).then(settle, settle);
    return () => abortController.abort();
  });
}

export function mergeListings(
  { listFields, localRowFields = [] }: Extract<Routing, { kind: "merge" }>,
  localResult: Fields,
  replies: readonly SatelliteReply[],
): Fields {
  const results = replies.flatMap((reply) => (reply instanceof PhuxError ? [] : [reply]));
  const clearLocalFields = (row: unknown): unknown => {
    for (const field of localRowFields) (row as Record<string, unknown>)[field] = null;
    return row;
  };
  const mergeRows = (field: string): unknown[] => [
    ...(localResult[field] as unknown[]),
    ...results.flatMap((result) => result[field] ?? []).map(clearLocalFields),
  ];
  return {
    ...localResult,
    ...Object.fromEntries(listFields.map((field) => [field, mergeRows(field)])),
    unreachable: replies.flatMap((reply) => (reply instanceof PhuxError ? reply.message : [])),
  };
}

export async function countSatellitePanes(
  satellites: readonly Satellite[],
  request: Request,
): Promise<Pick<Output<"status">, "satellite_terminals" | "unreachable">> {
  const call = { op: "ls", operation: catalog.ls, input: {}, request };
  const { terminals, unreachable } = mergeListings(
    catalog.ls.routing,
    { terminals: [], resources: [] },
    await querySatellites(satellites, call),
  ) as Output<"ls">;
  return { satellite_terminals: terminals.length, unreachable };
}
