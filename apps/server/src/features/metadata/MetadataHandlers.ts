import { checkClientMayWrite, getScopeTerminalId, type Scope } from "@phux/metadata/MetadataTable";
import { editTags, getTags } from "@phux/metadata/Tags";
import type { Input } from "@phux/protocol/Catalog";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { PaneInventory, type Target } from "../../services/PaneInventory.ts";

type ScopeInput = Pick<Input<"meta.get">, "scope" | "target">;

/** A subscription's queue drops its oldest values above this size, and reports them as `skipped`. */
const maxQueuedBytes = 4 * 1024 * 1024;

function resolveScope(
  { scope = "terminal", target }: ScopeInput,
  { targets, access }: Request,
): Scope {
  if (scope === "terminal") return `terminal:${targets.resolveTarget(target).id}`;
  if (scope === "session") return `session:${targets.resolveSession(target).key}`;
  if (target !== undefined) {
    const message = `\`target\` ('${target}') cannot be combined with the global scope`;
    throw new PhuxError("invalid_argument", message);
  }
  access.checkAllowed({});
  return "global";
}

/** Returns a selector for `scope` that does not depend on the focus. */
const getStableSelector = (scope: Scope): string | undefined =>
  scope === "global" ? undefined : scope.replace("terminal:", "@").replace("session:", "^");

export const metadataHandlers = Effect.gen(function* () {
  const inventory = yield* PaneInventory.Service;
  const { metadata } = inventory;

  const writeValue = (input: Input<"meta.delete">, value: string | null, request: Request) => {
    const { key } = input;
    const scope = resolveScope(input, request);
    checkClientMayWrite(key);
    return { schema_version: 1, key, changed: metadata.set(scope, key, value) } as const;
  };

  const describeTags = (targets: readonly Target[]) => {
    const terminals = targets.map(({ id }) => ({
      terminal: formatPaneId(id),
      tags: getTags(metadata, id),
    }));
    return { schema_version: 1, terminals } as const;
  };

  const updateTags = (action: "add" | "remove", input: Input<"tag.add">, request: Request) => {
    const targets = request.targets.resolveAllTargets(input.target);
    const ids = targets.map(({ id }) => id);
    editTags(metadata, ids, action, input.tags);
    return describeTags(targets);
  };

  return defineHandlers({
    "meta.get": (input, request) => ({
      schema_version: 1,
      key: input.key,
      value: metadata.get(resolveScope(input, request), input.key),
    }),
    "meta.set": (input, request) => writeValue(input, input.value, request),
    "meta.delete": (input, request) => writeValue(input, null, request),
    "meta.list": (input, request) => ({
      schema_version: 1,
      keys: metadata.listKeys(resolveScope(input, request), input.prefix),
    }),

    "meta.subscribe"(input, request) {
      const { key } = input;
      const scope = resolveScope(input, request);
      const paneId = getScopeTerminalId(scope);
      const queue = [metadata.get(scope, key)];
      let skippedCount = 0;
      let hasEnded = false;
      request.setResumeInput({ target: getStableSelector(scope) });

      const isQueueFull = (): boolean =>
        queue.length > limits.streamWindow ||
        queue.reduce((sum, value) => sum + (value?.length ?? 0), 0) > maxQueuedBytes;
      // A pane can move out of the session that a grant covers.
      const isStillAllowed = (): boolean => {
        const target = paneId !== undefined && inventory.findTarget(paneId);
        return !target || request.access.isAllowed(inventory.getSubject(target));
      };
      return {
        subscribe: (notifyReader) =>
          metadata.subscribe(scope, key, {
            onChange(value) {
              hasEnded ||= !isStillAllowed();
              if (!hasEnded) queue.push(value);
              for (; isQueueFull(); skippedCount++) queue.shift();
              notifyReader();
            },
            onEnd() {
              hasEnded = true;
              notifyReader();
            },
          }),
        next() {
          if (queue.length === 0) return hasEnded ? "end" : undefined;
          const item = { key, value: queue.shift()!, skipped: skippedCount || undefined };
          skippedCount = 0;
          return { item };
        },
      };
    },

    "tag.ls": ({ target }, { targets }) => describeTags(targets.resolveAllTargets(target)),
    "tag.add": (input, request) => updateTags("add", input, request),
    "tag.rm": (input, request) => updateTags("remove", input, request),
  });
});
