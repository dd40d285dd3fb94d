import type { Output } from "@phux/protocol/Catalog";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { listAllowedSatellites } from "../../request/routing/SatelliteAccess.ts";
import { ConfigStore } from "../../services/ConfigStore.ts";
import { Fleet } from "../../services/fleet/Fleet.ts";

export const fleetHandlers = Effect.gen(function* () {
  const fleet = yield* Fleet.Service;
  const configStore = yield* ConfigStore.Service;

  const describeLinks = ({ access }: Request): Output<"host.ls"> => ({
    schema_version: 1,
    hub: fleet.isHub,
    links: listAllowedSatellites(fleet, access).map((satellite) => satellite.getStatus()),
  });

  return defineHandlers({
    "host.ls": (_, request) => describeLinks(request),

    async "host.link"({ start }, request) {
      if (start || fleet.isHub) {
        configStore.reloadConfig();
        await fleet.startHub();
      }
      return describeLinks(request);
    },
  });
});
