import type { Draft } from "@phux/organization/Draft";
import type { Session } from "@phux/organization/Records";
import { PhuxError } from "@phux/protocol/PhuxError";
import { canonicalizePath, createWorkspaceError, isWithin } from "@phux/workspace/Repository";
import { deriveSessionName, type Sessions } from "@phux/workspace/Worktrees";
import * as Effect from "effect/Effect";
import { createWindowPlacement } from "../../request/PanePlacement.ts";
import type { Request } from "../../request/Request.ts";
import { AgentRegistry } from "../../services/agent/AgentRegistry.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";

/** Implements the session operations that `@phux/workspace` calls, for one request. */
export const createWorktreeSessions = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const agents = yield* AgentRegistry.Service;
  const launcher = yield* PaneLauncher.Service;
  const lifecycle = yield* PaneLifecycle.Service;

  const findSession = (name: string): Session | undefined =>
    inventory.listSessions().find((session) => session.name === name);

  /** The name alone is not enough: two repositories may each have a worktree named `fix`. */
  const wasStartedIn = (session: Session, path: string): boolean =>
    session.name === deriveSessionName(path) &&
    inventory
      .listSessionTargets(session)
      .some(({ resource }) => canonicalizePath(resource!.recipe.cwd) === path);

  return ({ caller, targets }: Request): Sessions => ({
    findBoundSession(path) {
      const sessions = inventory.listSessions();
      const session =
        sessions.find(({ worktree }) => worktree === path) ??
        sessions.find((candidate) => !candidate.worktree && wasStartedIn(candidate, path));
      return session?.name;
    },
    checkNameUnused(name) {
      if (!findSession(name)) return;
      throw new PhuxError("session_exists", `a session named '${name}' already exists`, {
        remedy: "choose another name with --session",
      });
    },
    async openSession(name, path, command) {
      const existing = findSession(name);
      const sessionTargets = existing ? inventory.listSessionTargets(existing) : [];
      const runningTarget = sessionTargets.find(({ pane }) => pane && !pane.hasExited);
      if (runningTarget) return runningTarget.id;
      const bindSession = (draft: Draft): string => {
        const session = { ...(existing ?? draft.createSession(name, true)), worktree: path };
        draft.sessions.set(session.key, session);
        return session.key;
      };
      return launcher.launchPane(
        { command, cwd: path },
        createWindowPlacement(bindSession),
        caller,
      );
    },
    checkNoActiveAgent(path, name) {
      const session = name === undefined ? undefined : findSession(name);
      const sessionTargets = session ? inventory.listSessionTargets(session) : [];
      for (const agent of agents.listAgents()) {
        if (agent.tracker.nextCheckAt !== null) agent.runCheck();
        const { pane, state, terminal } = agent;
        // An agent that is blocked outside a turn, as by a trust dialog, has no work to lose.
        const isInTurn = state === "working" || agent.tracker.turn !== null;
        if (!isInTurn || agent.hasDeparted) continue;
        const isInSession = sessionTargets.some(({ id }) => id === pane.id);
        if (!isInSession && !isWithin(pane.getCwd() ?? "/", path)) continue;
        throw createWorkspaceError(
          `the agent in ${terminal} is ${state} in ${path}, and its turn has not ended`,
          `wait with \`phux agent wait ${terminal}\`, or discard the turn with --force`,
        );
      }
    },
    killSession: async (name) => lifecycle.closeTargets(targets.resolveKillSelection(name)),
  });
});
