// Looks up satellites within a request's grants.
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Fleet } from "../../services/fleet/Fleet.ts";
import type { Satellite } from "../../services/fleet/Satellite.ts";
import type { Access } from "../Access.ts";
import type { RoutedCall } from "./Relay.ts";
import { createPartialViewError } from "./RemoteTargets.ts";

export const listAllowedSatellites = (fleet: Fleet, access: Access): Satellite[] =>
  fleet.satellites.filter(({ name }) => access.isAllowed({ satellite: name }));

export function getSatellite(fleet: Fleet, access: Access, name: string): Satellite {
  const satellite = fleet.satellites.find((candidate) => candidate.name === name);
  if (!satellite || !access.canSee({ satellite: name })) {
    throw new PhuxError("unknown_host", `this hub has no satellite '${name.slice(0, 80)}'`);
  }
  access.checkAllowed({ satellite: name });
  return satellite;
}

/** Throws `partial_view` if the satellite's link is silent or down. */
export function getReachableSatellite(fleet: Fleet, call: RoutedCall, name: string): Satellite {
  const satellite = getSatellite(fleet, call.request.access, name);
  const { problem } = satellite;
  if (problem) throw createPartialViewError(call, problem.message).with({ remedy: problem.remedy });
  return satellite;
}
