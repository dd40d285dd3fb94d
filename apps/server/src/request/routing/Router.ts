// Sends each call to the machines that its operation's `routing` and its selectors name.
import type { Fields } from "@phux/client/transport";
import { catalog } from "@phux/protocol/Catalog";
import type { RaceRouting } from "@phux/protocol/Operation";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Fleet } from "../../services/fleet/Fleet.ts";
import type { Satellite } from "../../services/fleet/Satellite.ts";
import { getMachineInput, localMachine } from "./FleetCursor.ts";
import { mergeListings, querySatellites } from "./FleetListing.ts";
import { raceMachines, type RaceParticipant } from "./FleetRace.ts";
import { type LocalHandler, relayCall, relayStream, type RoutedCall } from "./Relay.ts";
import { findOnSatellites, parseRemoteTarget } from "./RemoteTargets.ts";
import { getReachableSatellite, getSatellite, listAllowedSatellites } from "./SatelliteAccess.ts";

/** Only `@N` and `.` always select a pane of this machine. */
const isName = (target: string | undefined): target is string =>
  target !== undefined && !/^[@.]/.test(target);

const readField = ({ input }: RoutedCall, field: string | undefined): string | undefined =>
  field === undefined ? undefined : (input[field] as string | undefined);

/** Returns the call's result, a promise of it, or a stream's feed. */
export function routeCall(fleet: Fleet, call: RoutedCall, handleLocally: LocalHandler): unknown {
  const { routing } = call.operation;
  const satelliteName =
    routing.kind === "launch" ? readField(call, routing.satelliteField) : undefined;
  if (!fleet.isHub) {
    if (satelliteName !== undefined) throw createNotHubError(satelliteName);
    return handleLocally(call);
  }

  const target = readField(call, routing.selectorField);
  const localSelectors = (routing.localSelectorFields ?? []).flatMap(
    (field) => readField(call, field) ?? [],
  );
  const remoteSelector = localSelectors.find(parseRemoteTarget);
  if (remoteSelector) throw createNotForwardedError(call, remoteSelector);
  if (routing.kind === "launch" && satelliteName !== undefined) {
    const satellite = getSatellite(fleet, call.request.access, satelliteName);
    if (target !== undefined) throw createNotForwardedError(call, satellite.name);
    return launchOnSatellite(satellite, call, routing.satelliteField, localSelectors.length > 0);
  }
  const turn = routing.kind === "forward" ? readField(call, routing.turnField) : undefined;
  if (parseRemoteTarget(target) || turn?.includes("/")) return forwardCall(fleet, call, target);

  const runLocally = (): unknown =>
    handleLocally({ ...call, input: getMachineInput(localMachine, call) });
  const race = routing.kind === "forward" ? routing.race : undefined;
  if (race && call.input[race.flagField] && target === undefined) {
    return listRaceParticipants(fleet, call, race).then((participants) => {
      const clock = participants.find(({ satellite }) => satellite)?.satellite?.clock;
      return clock
        ? raceMachines({ clock, call, race, handleLocally }, participants)
        : runLocally();
    });
  }
  const satellites = listAllowedSatellites(fleet, call.request.access);
  if (satellites.length === 0) return runLocally();
  if (isName(target)) {
    return runWithFallback(runLocally, async (localError) =>
      forwardCall(fleet, call, await findOnSatellites(target, localError, call, satellites)),
    );
  }
  if (routing.kind !== "merge" || localSelectors.length > 0) return runLocally();
  return Promise.all([runLocally(), querySatellites(satellites, call)]).then(
    ([localResult, replies]) => mergeListings(routing, localResult as Fields, replies),
  );
}

/** Unlike an `async` function, this keeps a synchronous handler in request order. */
function runWithFallback(action: () => unknown, fallback: (error: unknown) => unknown): unknown {
  try {
    const result = action();
    return result instanceof Promise ? result.catch(fallback) : result;
  } catch (error) {
    return fallback(error);
  }
}

/** Forwards to the satellite named by `target` (`HOST/@N`) or by the turn id (`HOST/7-3`). */
function forwardCall(fleet: Fleet, call: RoutedCall, target: string | undefined): unknown {
  const { routing, stream } = call.operation;
  if (routing.kind !== "forward") throw createNotForwardedError(call, target!);
  const turn = readField(call, routing.turnField);
  const remote = parseRemoteTarget(target);
  const [turnId, host = remote!.host] = turn?.split("/").reverse() ?? [];
  if (remote ? remote.host !== host : target !== undefined && !isName(target)) {
    throw new PhuxError("no_such_turn", `turn ${turn} does not belong to ${target}`);
  }
  const input = {
    ...getMachineInput(host, call),
    [routing.selectorField]: remote?.terminal ?? target,
    ...(routing.turnField && { [routing.turnField]: turnId }),
  };
  const satellite = getReachableSatellite(fleet, call, host);
  return (stream ? relayStream : relayCall)(satellite, { ...call, input });
}

async function launchOnSatellite(
  satellite: Satellite,
  call: RoutedCall,
  satelliteField: string,
  hasSession: boolean,
): Promise<Fields> {
  if (satellite.problem) throw satellite.problem.with({ outcome: "not_sent" });
  const input = { ...call.input, [satelliteField]: undefined };
  const sendLaunch = (): Promise<Fields> => relayCall(satellite, { ...call, input });
  const result = await sendLaunch().catch(async (error: PhuxError) => {
    if (error.code !== "no_such_target" || hasSession) throw error;
    // A server that the bridge has just started has no session for the pane.
    const creation = { op: "new", operation: catalog.new, input: { name: "default", empty: true } };
    await relayCall(satellite, { ...call, ...creation }).catch((failure: PhuxError) => {
      if (failure.code !== "session_exists") throw failure;
    });
    return sendLaunch();
  });
  return { ...result, [satelliteField]: satellite.name };
}

async function listRaceParticipants(
  fleet: Fleet,
  call: RoutedCall,
  race: RaceRouting,
): Promise<RaceParticipant[]> {
  const satellites = listAllowedSatellites(fleet, call.request.access);
  const targets = call.input[race.selectorsField] as readonly string[] | undefined;
  if (!targets?.length) return [{}, ...satellites.map((satellite) => ({ satellite }))];

  const qualifyTarget = async (target: string): Promise<string> => {
    if (parseRemoteTarget(target) || !isName(target)) return target;
    try {
      call.request.targets.resolveAllTargets(target);
      return target;
    } catch (localError) {
      return findOnSatellites(target, localError, call, satellites);
    }
  };
  const targetsByHost = Map.groupBy(
    await Promise.all(targets.map(qualifyTarget)),
    (target) => parseRemoteTarget(target)?.host,
  );
  return Array.from(targetsByHost, ([host, hostTargets]) => ({
    satellite: host === undefined ? undefined : getReachableSatellite(fleet, call, host),
    targets: hostTargets.map((target) => parseRemoteTarget(target)?.terminal ?? target),
  }));
}

const createNotForwardedError = ({ op }: RoutedCall, destination: string): PhuxError =>
  new PhuxError("satellite_target", `a hub does not forward ${op} to ${destination}`, {
    remedy: "send the command to that machine's own server, with `phux -m HOST`",
  });

const createNotHubError = (satelliteName: string): PhuxError =>
  new PhuxError(
    "unknown_host",
    `this server is not a hub, so it has no satellite '${satelliteName.slice(0, 80)}'`,
    { remedy: "make it a hub with `phux server start --hub`" },
  );
