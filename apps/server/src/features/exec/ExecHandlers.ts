import type { Draft } from "@phux/organization/Draft";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import { PhuxError } from "@phux/protocol/PhuxError";
import { ClockService } from "@phux/runtime/Services";
import { waitForEvent } from "@phux/runtime/WaitOptions";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { defineStateFormat } from "@phux/substrate/host-connection/StateFormat";
import type { Pane } from "@phux/substrate/pane/Pane";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import { pagerVariables } from "@phux/substrate/shell/RunProtocol";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { createWindowPlacement } from "../../request/PanePlacement.ts";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { describeExit, describeTerminal } from "../../services/PaneDocuments.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import { ExecReader } from "./ExecReader.ts";

const noPagerEnv = {
  ...Object.fromEntries(pagerVariables.map((name) => [name, "cat"])),
  AWS_PAGER: "",
};

/** The start keys of commands that were ended for lack of a reader. A retry must not rerun them. */
export const abandonedExecsFormat = defineStateFormat({
  key: "abandoned-execs",
  version: 1,
  encoding: "json",
  schema: Schema.Array(Schema.String),
});
const maxAbandonedKeys = 4096;

export const execHandlers = Effect.gen(function* () {
  const launcher = yield* PaneLauncher.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const repository = yield* OrganizationRepository.Service;
  const host = yield* HostConnection.Service;
  const clock = yield* ClockService;
  const readers = new Map<number, ExecReader>();

  const panes = yield* PaneTable.Service;
  const abandonedSlot = (yield* HostStateStore.Service).openSlot(abandonedExecsFormat);
  let abandonedKeys = abandonedSlot.read() ?? [];

  panes.onPane((pane) => {
    if (!pane.label.exec) return;
    const releaseHold = lifecycle.holdPane(pane);
    const reader = new ExecReader(pane, clock, async (isAbandoned) => {
      readers.delete(pane.id);
      if (isAbandoned && pane.label.execKey !== undefined) {
        abandonedKeys = [...abandonedKeys, pane.label.execKey].slice(-maxAbandonedKeys);
        abandonedSlot.set(abandonedKeys);
      }
      // No result could list a spared daemon here.
      if (!pane.label.resource) await lifecycle.killPanes([pane], { daemonPids: [] });
      releaseHold();
    });
    readers.set(pane.id, reader);
  }, "features");

  const claimReader = (target: string, { targets, client }: Request): [Pane, ExecReader] => {
    const pane = targets.resolvePane(target, "lingering");
    const reader = readers.get(pane.id);
    if (!reader) {
      const message = `@${pane.id} was not started by exec.start, or its reader was released`;
      throw new PhuxError("wrong_resource_kind", message);
    }
    reader.setOwner(client.disconnectSignal);
    return [pane, reader];
  };

  /** Returns the pane that the first attempt started, or undefined if it certainly started none. */
  const findStartedPane = (startKey: string | undefined, firstHost: string): number | undefined => {
    if (startKey === undefined) {
      throw new PhuxError("invalid_argument", "`retry_host` requires `start_key`");
    }
    const id = readers.keys().find((paneId) => panes.get(paneId)?.label.execKey === startKey);
    const isUnknown = firstHost !== host.hello.host || abandonedKeys.includes(startKey);
    if (id !== undefined || !isUnknown) return id;
    const message = "the reply to exec.start was lost, and its command may have run";
    throw new PhuxError("outcome_unknown", message, { outcome: "unknown" });
  };

  return defineHandlers({
    async "exec.start"(input, { caller, targets, client }) {
      if (input.session !== undefined && !input.keep) {
        const message = `\`session\` ('${input.session}') requires \`keep: true\``;
        throw new PhuxError("invalid_argument", message);
      }
      const retain_secs = input.keep ? 0 : undefined;
      const launchSpec = launcher.createLaunchSpec({ ...input, retain_secs }, caller);
      const context = {
        caller,
        exec: input.stdin ?? "terminal",
        execKey: input.start_key,
        env: input.no_pager ? noPagerEnv : {},
      };
      const getSessionKey = (draft: Draft): string =>
        input.session !== undefined || repository.sessions.size > 0
          ? targets.resolveSession(input.session).key
          : launcher.createDefaultSession(draft, launchSpec.cwd).key;
      const placement = createWindowPlacement(getSessionKey);
      const startedId =
        input.retry_host === undefined
          ? undefined
          : findStartedPane(input.start_key, input.retry_host);
      const id =
        startedId ??
        (input.keep
          ? await launcher.createResource({ launchSpec, ...placement, ...context })
          : await launcher.createStandalonePane(launchSpec, context));
      readers.get(id)?.setOwner(client.disconnectSignal);
      return { schema_version: 1, ...describeTerminal(id) };
    },

    async "exec.read"({ target, offset }, request) {
      const [pane, reader] = claimReader(target, request);
      reader.discardBefore(offset);
      const isReadable = (): boolean => pane.unreadBytes > 0 || pane.hasExited;
      if (!isReadable()) request.setResumeInput({});
      await pane.waitUntil(isReadable, request);
      const { data, isLast } = reader.peekOutput();
      return { data: data.toString("base64"), exit: isLast ? describeExit(lifecycle, pane) : null };
    },

    "exec.write"({ target, offset, data, end = false }, request) {
      const [pane] = claimReader(target, request);
      return new Promise((resolve) => {
        const requestId = host.registerRequest<"fed">(({ open }) => resolve({ open }));
        host.send({ type: "feed", request: requestId, pane: pane.id, offset, end }, [
          Buffer.from(data, "base64"),
        ]);
      });
    },

    async "exec.hold"({ target }, request) {
      const [, reader] = claimReader(target, request);
      request.setResumeInput({});
      await waitForEvent<true>(clock, request, (settle) => reader.onClosed(() => settle(true)));
      return {};
    },

    async "exec.release"({ target }, { targets }) {
      await readers.get(targets.resolvePane(target, "lingering").id)?.close();
      return {};
    },
  });
});
