import type { LayoutPosition } from "@phux/organization/Draft";
import type { Session, StoredReceipt } from "@phux/organization/Records";
import { getEntryLocations } from "@phux/organization/Trees";
import type { CreateRequest, Receipt } from "@phux/protocol/Durable";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { describeWorkflow } from "@phux/protocol/Workflow";
import { ClockService } from "@phux/runtime/Services";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { describeExecution } from "../../services/PaneDocuments.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { PaneLauncher } from "../../services/PaneLauncher.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import { ServerInstance } from "../../services/ServerInstance.ts";

const getSortedEntries = (fields: object) =>
  Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1));

/**
 * Returns the same text for requests that differ only in letter case, key order or explicit
 * defaults. Stored receipts hold a digest of this text, so its format must not change.
 */
function serializeRequest({ session, argv, cwd, env, name, placement }: CreateRequest): string {
  const placementJson = JSON.stringify(getSortedEntries(placement ?? { type: "new_group" }));
  return JSON.stringify([
    session.toLowerCase(),
    argv ?? [],
    cwd,
    getSortedEntries(env ?? {}),
    name,
    placementJson.toLowerCase(),
  ]);
}

export const terminalHandlers = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const lifecycle = yield* PaneLifecycle.Service;
  const launcher = yield* PaneLauncher.Service;
  const instance = yield* ServerInstance.Service;
  const clock = yield* ClockService;
  const { repository } = inventory;
  const { store } = repository;
  /** By idempotency key. A replayed request waits for the launch, in order to report its outcome. */
  const pendingLaunches = new Map<string, Promise<unknown>>();

  const describeReceipt = (receipt: StoredReceipt, isReplayed: boolean): Receipt => {
    const { idempotency_key, session, resource: key, arrangement, entry } = receipt;
    const resource = repository.resources.get(key);
    const isOriginal = resource?.session === session && resource.activation.number === 1;
    const pane = isOriginal ? inventory.getResourceTarget(key).pane : undefined;
    return {
      schema_version: 1,
      idempotency_key,
      replayed: isReplayed,
      authority: store.authority,
      session,
      resource: key,
      placement: { arrangement, entry },
      execution: isOriginal ? describeExecution(lifecycle, resource) : null,
      terminal: pane ? formatPaneId(pane.id) : null,
      terminal_id: pane?.id ?? null,
    };
  };

  const resolvePosition = ({ placement }: CreateRequest, session: Session): LayoutPosition => {
    if (placement?.type !== "beside") return { newWindow: null };
    const entryId = placement.entry.toLowerCase();
    const location = getEntryLocations(session)
      .values()
      .find(({ entry }) => entry.entry === entryId);
    if (!location) {
      const message = `\`placement.entry\` (${entryId}) is not in session '${session.name}'`;
      throw new PhuxError("not_found", message);
    }
    const { key, activation } = repository.resources.get(location.entry.resource)!;
    const isAnchorUnchanged =
      key === placement.resource.toLowerCase() &&
      activation.instance === placement.instance.toLowerCase() &&
      activation.number === placement.activation;
    if (!isAnchorUnchanged) {
      const message = `the resource or execution at \`placement.entry\` (${entryId}) has changed`;
      throw new PhuxError("stale", message);
    }
    const orientation = placement.axis === "horizontal" ? "side_by_side" : "stacked";
    return { beside: key, orientation, ratio: placement.ratio };
  };

  return defineHandlers({
    "terminal.describe": () => describeWorkflow(store.authority, instance.id),

    async "terminal.create"(input, { access, caller }) {
      const sessionKey = input.session.toLowerCase();
      const idempotency_key = input.idempotency_key.toLowerCase();
      access.checkAllowed({ session: sessionKey });
      const digest = store.computeDigest(serializeRequest(input));
      const existingReceipt = store.findReceipt(idempotency_key, clock.getEpochMs());
      if (existingReceipt?.digest === digest) {
        await pendingLaunches.get(idempotency_key);
        return describeReceipt(existingReceipt, true);
      }
      if (existingReceipt) {
        const message = `\`idempotency_key\` (${idempotency_key}) was already used for a different request`;
        throw new PhuxError("duplicate_operation", message);
      }
      const session = repository.sessions.get(sessionKey);
      if (!session) throw new PhuxError("not_found", `no session has the key ${sessionKey}`);

      let receipt!: StoredReceipt;
      const launch = launcher.createResource({
        launchSpec: launcher.createLaunchSpec({ ...input, command: input.argv }, caller),
        getSessionKey: () => sessionKey,
        position: resolvePosition(input, session),
        name: input.name,
        caller,
        writeReceipt(draft, { entry, resource }) {
          draft.receipt = receipt = {
            idempotency_key,
            digest,
            session: sessionKey,
            arrangement: session.arrangement,
            entry,
            resource,
            created_at_ms: clock.getEpochMs(),
          };
        },
      });
      pendingLaunches.set(idempotency_key, launch);
      await launch.finally(() => pendingLaunches.delete(idempotency_key));
      return describeReceipt(receipt, false);
    },

    "terminal.operation"(input, { access }) {
      const session = input.session.toLowerCase();
      const idempotencyKey = input.idempotency_key.toLowerCase();
      access.checkAllowed({ session });
      const receipt = store.findReceipt(idempotencyKey, clock.getEpochMs());
      if (receipt?.session === session) return describeReceipt(receipt, true);
      const message = `session ${session} has no receipt for \`idempotency_key\` (${idempotencyKey})`;
      throw new PhuxError("receipt_not_retained", message, { outcome: "unknown" });
    },
  });
});
