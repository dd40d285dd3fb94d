import { getTags } from "@phux/metadata/Tags";
import { isLive, type Resource } from "@phux/organization/Records";
import { agentKeys } from "@phux/protocol/AgentNames";
import type { Output } from "@phux/protocol/Catalog";
import type { Exit } from "@phux/protocol/Fields";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { ClockService } from "@phux/runtime/Services";
import { createDeadline, waitForEvent } from "@phux/runtime/WaitOptions";
import { EventJournal } from "@phux/substrate/events/EventJournal";
import type { Pane } from "@phux/substrate/pane/Pane";
import type { ProcessInspector } from "@phux/substrate/process/ProcessInspector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { AttachmentRegistry } from "../../services/AttachmentRegistry.ts";
import {
  describeAgentSession,
  describeExecution,
  describeExit,
  getLifecycleState,
  readJsonMetadata,
} from "../../services/PaneDocuments.ts";
import { PaneInventory, type Target } from "../../services/PaneInventory.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import { ServerInstance } from "../../services/ServerInstance.ts";

function describeProcess(inspector: ProcessInspector, pane: Pane | undefined, exit: Exit | null) {
  const child = pane && !pane.hasExited ? inspector.getProcess(pane.pid) : undefined;
  const job = pane?.getForegroundProcess();
  const { phase = "unmarked", lastExitCode = null } = pane?.prompt.state ?? {};
  const state = pane?.prompt.isWaiting
    ? "at_prompt"
    : phase === "busy" && child
      ? "running"
      : "unknown";
  return {
    child: child ? { pid: child.pid, start_ms: child.startMs } : null,
    foreground: job ? { pgid: job.pgid, start_ms: job.startMs, name: job.name } : null,
    cwd: pane?.getCwd() ?? null,
    prompt: { state, last_exit_code: lastExitCode },
    exit,
  } as const;
}

/** Describes the exit of a resource whose pane has been released. */
function describeStoredExit({ activation: { outcome, endedAt } }: Resource): Exit | null {
  if (!outcome || outcome.type === "unobserved") return null;
  return {
    status: outcome.type === "exited" ? outcome.code : null,
    signal: outcome.type === "signaled" ? outcome.signal : null,
    reason: outcome.type,
    exited_at_ms: endedAt!,
    retained_until_ms: null,
  };
}

export const resourceHandlers = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const attachments = yield* AttachmentRegistry.Service;
  const journal = yield* EventJournal.Service;
  const instance = yield* ServerInstance.Service;
  const inspector = yield* ProcessInspectorService;
  const clock = yield* ClockService;
  const { repository, metadata } = inventory;

  const describeTargetExit = ({ pane, resource }: Target): Exit | null =>
    describeExit(lifecycle, pane) ?? (resource ? describeStoredExit(resource) : null);

  return defineHandlers({
    "resource.show"(input, { targets }) {
      const agentSession = targets.findAgentSession(input.target);
      const selector = agentSession ? formatPaneId(agentSession.parent) : input.target;
      const target = targets.resolveTarget(selector);
      const { id, resource, pane } = target;
      const execution = resource ? describeExecution(lifecycle, resource) : null;
      if (resource && input.target?.toLowerCase() === `^${resource.key}`) {
        return {
          schema_version: 2,
          authority: repository.store.authority,
          resource: resource.key,
          session: resource.session,
          name: resource.name,
          kind: "terminal",
          execution,
          terminal_id: pane ? id : null,
        };
      }
      const exit = describeTargetExit(target);
      return {
        schema_version: 1,
        resource: formatPaneId(agentSession?.id ?? id),
        key: agentSession ? null : (resource?.key ?? null),
        kind: agentSession ? "agent_session" : "terminal",
        parent: agentSession ? formatPaneId(id) : null,
        session: inventory.getSession(target)?.name ?? null,
        title: pane?.grid.title || null,
        cwd: pane?.getCwd() ?? resource?.recipe.cwd ?? null,
        lifecycle: getLifecycleState(pane),
        exit,
        execution,
        input_holder: null,
        viewers: resource ? attachments.countClients(resource.session) : 0,
        process: describeProcess(inspector, pane, exit),
        tags: getTags(metadata, id),
        agent: readJsonMetadata(inventory, id, agentKeys.record),
        agent_session: describeAgentSession(inventory, id),
        program_status: readJsonMetadata(inventory, id, agentKeys.status),
        unreachable: [],
      };
    },

    async "resource.wait"(input, request) {
      const startedAtMs = clock.getMonotonicMs();
      let target = request.targets.resolveTarget(input.target, "lingering");
      const { id } = target;
      request.setResumeInput({ target: formatPaneId(id) });
      const hasTargetEnded = (): boolean => {
        const current = inventory.findTarget(id, "lingering");
        if (!current) return true;
        target = current;
        return current.pane ? current.pane.hasExited : !isLive(current.resource!);
      };
      const waitOptions = {
        signal: request.signal,
        deadline: createDeadline(clock, input.timeout_ms),
      };
      const hasEnded = await waitForEvent<true>(clock, waitOptions, (settle) => {
        if (hasTargetEnded()) settle(true);
        // Settle after `PaneLifecycle` has handled the exit, so that the store matches the result.
        return journal.onAppend(() => hasTargetEnded() && setImmediate(settle, true));
      });

      const exit = describeTargetExit(target);
      const document: Output<"resource.wait"> = {
        schema_version: 1,
        resource: formatPaneId(id),
        outcome: exit ? "exited" : hasEnded ? "gone" : "timed_out",
        exit,
        retained: exit?.retained_until_ms != null,
        waited_ms: Math.round(clock.getMonotonicMs() - startedAtMs),
        cursor: `${instance.id}:${journal.lastSeq}`,
        evidence_lost: hasEnded === true && !exit && target.resource?.activation.state !== "failed",
      };
      if (exit) return document;
      throw hasEnded
        ? new PhuxError("pane_closed", `@${id} ended with no observed exit status`, { document })
        : new PhuxError("timed_out", `@${id} is still running after ${document.waited_ms} ms`, {
            document,
          });
    },
  });
});
