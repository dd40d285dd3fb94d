import { findIntegration, loadIntegrations } from "@phux/config/Integrations";
import { resolveLaunch } from "@phux/config/Launch";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import * as Effect from "effect/Effect";
import {
  createWindowPlacement,
  type PlacementInput,
  resolvePlacement,
} from "../../request/PanePlacement.ts";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { describeTerminal } from "../../services/PaneDocuments.ts";
import { PaneLauncher, type PanePlacement } from "../../services/PaneLauncher.ts";

export const launchHandlers = Effect.gen(function* () {
  const launcher = yield* PaneLauncher.Service;
  const repository = yield* OrganizationRepository.Service;

  /** Unlike `spawn`, `launch` creates a session if the server has none. */
  function resolveAgentPlacement(
    input: PlacementInput,
    cwd: string,
    request: Request,
  ): PanePlacement {
    const hasPlacement =
      (input.target ?? input.session ?? input.split ?? input.ratio) !== undefined;
    if (hasPlacement || repository.sessions.size > 0) return resolvePlacement(input, request);
    request.access.checkAllowed({});
    return createWindowPlacement((draft) => launcher.createDefaultSession(draft, cwd).key);
  }

  return defineHandlers({
    async launch({ extra = [], resume, ...input }, request) {
      const { caller } = request;
      const defaultSpec = launcher.createLaunchSpec({ cwd: input.cwd }, caller);
      const options = { cwd: defaultSpec.cwd, extra, resume, env: caller?.env ?? {} };
      const agent = resolveLaunch(findIntegration(loadIntegrations(), input.integration), options);
      const { integration, plugin, argv, cwd } = agent;
      const launch = { plugin_id: plugin, integration_id: integration, extra };
      const id = await launcher.createResource({
        launchSpec: { ...defaultSpec, argv, cwd, launch },
        ...resolveAgentPlacement(input, cwd, request),
        caller,
        agent,
      });
      return { schema_version: 1, ...describeTerminal(id), integration, plugin, argv };
    },
  });
});
