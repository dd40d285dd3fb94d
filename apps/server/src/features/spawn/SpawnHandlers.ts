import type { Draft } from "@phux/organization/Draft";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import * as Effect from "effect/Effect";
import {
  createWindowPlacement,
  type PlacementInput,
  resolvePlacement,
} from "../../request/PanePlacement.ts";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { describeTerminal } from "../../services/PaneDocuments.ts";
import { type LaunchOptions, PaneLauncher } from "../../services/PaneLauncher.ts";

export const spawnHandlers = Effect.gen(function* () {
  const launcher = yield* PaneLauncher.Service;
  const repository = yield* OrganizationRepository.Service;

  const spawnPane = async (input: LaunchOptions & PlacementInput, request: Request) => {
    const id = await launcher.launchPane(input, resolvePlacement(input, request), request.caller);
    return { schema_version: 1, ...describeTerminal(id), satellite: null } as const;
  };

  return defineHandlers({
    async new(input, { caller }) {
      if (input.empty && (input.command?.length || input.env)) {
        const field = input.command?.length ? "command" : "env";
        const message = `\`empty\` creates no pane, so it cannot be combined with \`${field}\``;
        throw new PhuxError("invalid_argument", message);
      }
      const launchSpec = launcher.createLaunchSpec(input, caller);
      let sessionFields = { session: "", key: "" };
      const createSession = (draft: Draft): string => {
        const { name, key } =
          input.name === undefined
            ? launcher.createDefaultSession(draft, launchSpec.cwd, input.empty)
            : draft.createSession(input.name, true);
        sessionFields = { session: name, key };
        return key;
      };
      if (input.empty) {
        repository.transact(createSession);
        return { schema_version: 1, ...sessionFields, terminal: null, terminal_id: null };
      }
      const placement = createWindowPlacement(createSession);
      const id = await launcher.createResource({ launchSpec, ...placement, caller });
      return { schema_version: 1, ...sessionFields, ...describeTerminal(id) };
    },

    spawn: spawnPane,

    split(input, request) {
      const { id, pane, resource } = request.targets.resolveTarget(input.target);
      const split = input.direction === "right" ? "vertical" : "horizontal";
      const cwd = input.cwd ?? pane?.getCwd() ?? resource?.recipe.cwd;
      return spawnPane({ ...input, target: formatPaneId(id), split, cwd }, request);
    },
  });
});
