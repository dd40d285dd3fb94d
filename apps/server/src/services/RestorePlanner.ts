import { statSync } from "node:fs";
import { type Integration, loadIntegrations } from "@phux/config/Integrations";
import { type Launch, resolveResume } from "@phux/config/Launch";
import type { Resource } from "@phux/organization/Records";
import type { Caller } from "@phux/protocol/Wire";
import { isShellSpec } from "./AgentResumption.ts";

/** How a new activation of a resource continues from the previous one. */
export interface RestorePlan {
  readonly cwd: string;
  readonly agent: Launch | undefined;
  /** The name that the pane's agent had been given. */
  readonly identity: { readonly name: string; readonly kind: string | undefined } | undefined;
  readonly tags: readonly string[];
  /** One message for each thing that does not come back. */
  readonly warnings: readonly string[];
}

export interface RestoreWarning {
  readonly terminal: string;
  readonly message: string;
}

/** Returns the `warnings` field of a result, which is absent if everything came back. */
export const describeWarnings = (warnings: readonly RestoreWarning[]) =>
  warnings.length > 0 ? { warnings } : {};

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Plans the activations of one request. It reads the integrations at most once. */
export class RestorePlanner {
  readonly #caller: Caller | undefined;
  readonly #isNameInUse: (name: string) => boolean;
  #integrations: Integration[] | undefined;

  constructor(caller: Caller | undefined, isNameInUse: (name: string) => boolean) {
    this.#caller = caller;
    this.#isNameInUse = isNameInUse;
  }

  /** `isFirstStart` is true if the resource's program has never run, so its prompt is still due. */
  createPlan(resource: Resource, isFirstStart: boolean): RestorePlan {
    const { recipe, lastState: { cwd: lastCwd, program, tags = [], agent: saved } = {} } = resource;
    const warnings: string[] = [];
    const cwd = lastCwd !== undefined && isDirectory(lastCwd) ? lastCwd : recipe.cwd;
    const isCwdMissing = lastCwd !== undefined && lastCwd !== cwd;
    if (isCwdMissing)
      warnings.push(`its last directory ${lastCwd} is gone, so it starts in ${cwd}`);

    // An agent must not carry on in another directory.
    const agent = isCwdMissing ? undefined : this.#planAgent(resource, cwd, isFirstStart, warnings);
    const isAgentLost = !agent && isShellSpec(recipe);
    if (isAgentLost && (program ?? saved)) {
      const label = `${program ?? saved?.kind ?? "an agent"}${saved?.name ? ` ('${saved.name}')` : ""}`;
      const nativeId = resource.conversation?.record.native_id;
      const detail = nativeId === undefined ? "" : `; its conversation was ${nativeId}`;
      warnings.push(`its shell was running ${label}, which is not started again${detail}`);
    }

    const name = isAgentLost ? undefined : saved?.name;
    const isNameTaken = name !== undefined && name !== agent?.agent.name && this.#isNameInUse(name);
    if (isNameTaken)
      warnings.push(`its agent is no longer named '${name}': another agent has that name`);
    const identity = name === undefined || isNameTaken ? undefined : { name, kind: saved?.kind };
    return { cwd, agent, identity, tags, warnings };
  }

  #planAgent(
    { recipe, conversation, lastState }: Resource,
    cwd: string,
    isFirstStart: boolean,
    warnings: string[],
  ): Launch | undefined {
    const saved = lastState?.agent;
    const launch = recipe.launch ?? saved?.launch;
    // A command that a person typed may have been a one-off, such as `codex login`.
    const isManaged = recipe.launch !== undefined || saved?.managed;
    const record = conversation?.record ?? (isManaged ? launch : undefined);
    if (!record) return undefined;
    const { integration_id: id } = record;
    const integrations = (this.#integrations ??= loadIntegrations());
    // Any program may report a conversation. Without an integration, the pane runs its own command.
    if (!recipe.launch && !integrations.some((integration) => integration.id === id)) {
      warnings.push(`no integration can resume the '${id}' agent in ${recipe.cwd}`);
      return undefined;
    }
    const extra = launch?.integration_id === id ? launch.extra : undefined;
    if (!extra)
      warnings.push(`${id} starts with its default options: phux does not know the last ones`);
    if (saved?.omitted_flags) {
      warnings.push(
        `${id} starts without ${saved.omitted_flags.join(", ")}, which phux did not store`,
      );
    }
    return resolveResume(integrations, record, conversation?.cwd ?? cwd, {
      extra,
      isFirstStart,
      env: { ...(this.#caller?.env ?? process.env), ...recipe.env },
      onWarning: (message) => warnings.push(message),
    });
  }
}
