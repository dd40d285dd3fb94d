// The operations on resources that have ended.
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import { isLive, type Resource } from "@phux/organization/Records";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import { describeWarnings, type RestoreWarning } from "../../services/RestorePlanner.ts";

const formatShortKey = (key: string): string => `^${key.slice(0, 10)}`;

export const relaunchHandlers = Effect.gen(function* () {
  const repository = yield* OrganizationRepository.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const launcher = yield* PaneLauncher.Service;

  /** Returns the current record of `resource`. Throws unless its process has certainly exited. */
  const requireEnded = (resource: Resource): Resource => {
    if (resource.activation.state === "lost") lifecycle.recheckLostResource(resource);
    const current = repository.resources.get(resource.key)!;
    const terminal = formatPaneId(current.activation.terminalId);
    if (isLive(current)) {
      throw new PhuxError("conflict", `${terminal} is still running`, {
        remedy: "end it with `phux kill`",
      });
    }
    if (current.activation.state !== "lost") return current;
    const message = `${terminal} was lost with its host, and its program may still be running`;
    throw new PhuxError("execution_uncertain", message);
  };

  const getRevision = (sessionKey: string): number =>
    repository.sessions.get(sessionKey)?.revision ?? 0;

  return defineHandlers({
    async relaunch({ target }, { targets, caller }) {
      const resource = requireEnded(targets.resolveResource(target).resource);
      const { id, warnings } = await launcher.relaunchResource(resource, caller);
      const terminal = formatPaneId(id);
      return {
        schema_version: 1,
        verb: "relaunch",
        target,
        key: formatShortKey(resource.key),
        revision: getRevision(resource.session),
        terminal,
        terminal_id: terminal,
        ...describeWarnings(warnings.map((message) => ({ terminal, message }))),
      };
    },

    rm({ target }, { targets }) {
      const createResult = (key: string, revision: number) =>
        ({
          schema_version: 1,
          verb: "rm",
          target,
          key: formatShortKey(key),
          revision,
          terminal: null,
          terminal_id: null,
        }) as const;
      const session = targets.findWholeSession(target);
      if (session) {
        repository.transact((draft) => draft.deleteSession(session.key));
        return createResult(session.key, session.revision);
      }
      const { resource, pane } = targets.resolveResource(target);
      const { key } = requireEnded(resource);
      repository.transact((draft) => draft.removeResource(key));
      if (pane) lifecycle.discardRetainedPane(pane);
      return createResult(key, getRevision(resource.session));
    },

    async restore({ session }, { targets, caller }) {
      const restored: { key: string; terminal: string }[] = [];
      const failed: { key: string; code: string; message: string }[] = [];
      const warnings: RestoreWarning[] = [];
      for (const { id } of targets.listTargets(session)) {
        const resource = repository.getResourceByTerminal(id);
        if (!resource?.activation.interrupted || isLive(resource)) continue;
        const { key } = resource;
        try {
          const result = await launcher.relaunchResource(requireEnded(resource), caller);
          const terminal = formatPaneId(result.id);
          restored.push({ key, terminal });
          warnings.push(...result.warnings.map((message) => ({ terminal, message })));
        } catch (error) {
          if (!(error instanceof PhuxError)) throw error;
          failed.push({ key, code: error.code, message: error.message });
        }
      }
      return { schema_version: 1, restored, failed, ...describeWarnings(warnings) };
    },
  });
});
