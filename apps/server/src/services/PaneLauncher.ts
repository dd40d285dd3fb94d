import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Launch } from "@phux/config/Launch";
import { readAgentRecord } from "@phux/detector";
import { editTags } from "@phux/metadata/Tags";
import type { Draft, LayoutPosition } from "@phux/organization/Draft";
import type { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { Activation, Entry, LaunchSpec, Resource, Session } from "@phux/organization/Records";
import { type Environment, omitGitContext, omitOuterIdentity } from "@phux/runtime/Environment";
import { agentKeys } from "@phux/protocol/AgentNames";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Caller } from "@phux/protocol/Wire";
import { createHexId } from "@phux/runtime/Ids";
import type { Logger } from "@phux/runtime/Logger";
import { LoggerService } from "@phux/runtime/Services";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { Pane } from "@phux/substrate/pane/Pane";
import type { PaneLabel } from "@phux/substrate/pane/PaneLabel";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import type { LaunchFailure } from "@phux/substrate/pty-host/HostProtocol";
import { getInteractiveShellKind } from "@phux/substrate/shell/ShellKind";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { declareAgent, initializeAgent } from "./AgentResumption.ts";
import { ConfigStore } from "./ConfigStore.ts";
import { readJsonMetadata } from "./PaneDocuments.ts";
import { PaneInventory } from "./PaneInventory.ts";
import { PaneLifecycle } from "./PaneLifecycle.ts";
import { type RestorePlan, RestorePlanner } from "./RestorePlanner.ts";
import { ServerInstance } from "./ServerInstance.ts";
import { integrateShell } from "./ShellScripts.ts";
import { expandSessionName } from "./SessionNames.ts";

/** The input fields that the spawning operations share. */
export interface LaunchOptions {
  readonly command?: readonly string[] | undefined;
  readonly cwd?: string | null | undefined;
  readonly env?: Environment | undefined;
  readonly cols?: number | undefined;
  readonly rows?: number | undefined;
  /** 0 selects `retain-on-exit-secs`. */
  readonly retain_secs?: number | undefined;
}

/** The parameters of a launch that are not stored. */
export interface LaunchContext {
  readonly caller: Caller | undefined;
  readonly exec?: PaneLabel["exec"];
  readonly execKey?: PaneLabel["execKey"];
  readonly env?: Environment | undefined;
  readonly agent?: Launch | undefined;
  readonly identity?: RestorePlan["identity"];
}

export interface PanePlacement {
  readonly position: LayoutPosition;
  /** May create the session in `draft`, which commits it together with the resource. */
  readonly getSessionKey: (draft: Draft) => string;
}

export interface ResourceOptions extends LaunchContext, PanePlacement {
  readonly launchSpec: LaunchSpec;
  readonly name?: string | null | undefined;
  /** Makes the resource durable. A failed launch is then recorded, and is not an error. */
  readonly writeReceipt?: (draft: Draft, entry: Entry) => void;
}

interface Dependencies {
  readonly inventory: PaneInventory;
  readonly panes: PaneTable;
  readonly lifecycle: PaneLifecycle;
  readonly configStore: ConfigStore;
  readonly instance: ServerInstance;
  readonly logger: Logger;
  readonly hostId: string;
}

/** Holds the `phux` launcher. It goes first on PATH, so that a pane runs this build's CLI. */
const launcherDirectory = resolve(import.meta.dirname, "../bin");
/** The emulator's minimum width. */
export const minCols = 2;

function prependLauncherDirectory(path = "/usr/local/bin:/usr/bin:/bin"): string {
  const directories = path.split(":").filter((directory) => directory !== launcherDirectory);
  return [launcherDirectory, ...directories].join(":");
}

const describeFailure = ({ stage, errno }: LaunchFailure): Partial<Activation> => ({
  state: "failed",
  outcome: { type: "unobserved" },
  diagnostic: { stage, errno },
});

function createSpawnError({ stage, message }: LaunchFailure): PhuxError {
  const remedy = "close some panes, or lift the limit that the message names";
  return new PhuxError("spawn_failed", message, stage === "pty" ? { remedy } : {});
}

/** Creates resources, and starts their panes. */
export class PaneLauncher {
  static readonly Service = Context.Service<PaneLauncher>("@phux/server/PaneLauncher");
  static readonly layer = Layer.effect(
    PaneLauncher.Service,
    Effect.gen(function* () {
      const instance = yield* ServerInstance.Service;
      return new PaneLauncher({
        inventory: yield* PaneInventory.Service,
        panes: yield* PaneTable.Service,
        lifecycle: yield* PaneLifecycle.Service,
        configStore: yield* ConfigStore.Service,
        instance,
        logger: yield* LoggerService,
        hostId: (yield* HostConnection.Service).hello.host,
      });
    }),
  );

  readonly #dependencies: Dependencies;
  readonly #repository: OrganizationRepository;
  #pendingSpawnCount = 0;

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.#repository = dependencies.inventory.repository;
  }

  /** Applies the configured defaults to `options`, and resolves `cwd` against the caller's. */
  createLaunchSpec(options: LaunchOptions, caller: Caller | undefined): LaunchSpec {
    const { defaults } = this.#dependencies.configStore.getConfig();
    const isRetained = options.retain_secs !== undefined || defaults["retain-on-exit"];
    const retainSecs = options.retain_secs || defaults["retain-on-exit-secs"];
    const baseDirectory = caller ? caller.cwd : homedir();
    const cwd = options.cwd ?? ".";
    if (baseDirectory === undefined && !cwd.startsWith("/")) {
      const message = `cannot resolve \`cwd\` ('${cwd}'): the current directory no longer exists`;
      throw new PhuxError("spawn_failed", message);
    }
    return {
      argv: options.command ?? [],
      cwd: resolve(baseDirectory ?? "/", cwd),
      env: options.env ?? {},
      cols: Math.max(minCols, options.cols ?? 80),
      rows: options.rows ?? 24,
      retainSecs: isRetained ? Math.min(retainSecs, defaults["retain-on-exit-max-secs"]) : 0,
    };
  }

  /** Creates a session with an unused name, from `session-name-template` and `cwd`. */
  createDefaultSession(draft: Draft, cwd: string, keepEmpty = false): Session {
    const { defaults } = this.#dependencies.configStore.getConfig();
    const baseName = expandSessionName(defaults["session-name-template"], cwd);
    let name = baseName;
    for (let suffix = 2; draft.hasSessionNamed(name); suffix++) name = `${baseName}-${suffix}`;
    return draft.createSession(name, keepEmpty);
  }

  /** Throws unless `paneCount` more panes may start. */
  checkCapacity(paneCount = 1): void {
    const { lifecycle, panes } = this.#dependencies;
    if (lifecycle.isStopping) {
      throw new PhuxError("spawn_failed", "cannot start a pane: the server is stopping");
    }
    const runningCount =
      panes.listPanes().filter((pane) => !pane.hasExited).length + this.#pendingSpawnCount;
    if (runningCount + paneCount <= limits.panes) return;
    throw new PhuxError(
      "limit_exceeded",
      `a server runs at most ${limits.panes} panes: ${runningCount} running, ${paneCount} requested`,
    );
  }

  createActivation(draft: Draft, number: number): Activation {
    return {
      number,
      terminalId: draft.allocateTerminalId(),
      instance: this.#dependencies.instance.id,
      host: this.#dependencies.hostId,
      state: "starting",
      outcome: null,
      endedAt: null,
      diagnostic: null,
      process: null,
      interrupted: false,
    };
  }

  /** Starts a pane from the input of an operation. Returns the terminal id. */
  launchPane(
    options: LaunchOptions,
    placement: PanePlacement,
    caller: Caller | undefined,
  ): Promise<number> {
    const launchSpec = this.createLaunchSpec(options, caller);
    return this.createResource({ launchSpec, ...placement, caller });
  }

  /** Commits a resource and its placement before starting its process. Returns the terminal id. */
  async createResource(options: ResourceOptions): Promise<number> {
    this.checkCapacity();
    const repository = this.#repository;
    const { launchSpec, position, writeReceipt, name = null } = options;
    const nextSessionId = repository.counters.session + 1;
    const key = repository.transact((draft) => {
      const session = options.getSessionKey(draft);
      const activation = this.createActivation(draft, 1);
      const fields = { session, name, recipe: launchSpec, durable: writeReceipt !== undefined };
      const entry = draft.addResource({ ...fields, activation }, position);
      writeReceipt?.(draft, entry);
      return entry.resource;
    });
    const resource = repository.resources.get(key)!;
    const { session, activation } = resource;
    const isNewSession = repository.sessions.get(session)!.id === nextSessionId;

    const result = await this.#spawnPane(activation.terminalId, launchSpec, options, resource);
    if (result instanceof Pane) return result.id;
    this.#dependencies.lifecycle.persistChange(key, (draft) => {
      draft.updateActivation(key, describeFailure(result));
      if (writeReceipt) return;
      draft.removeResource(key);
      if (isNewSession && draft.sessions.get(session)?.windows.length === 0) {
        draft.deleteSession(session);
      }
    });
    if (writeReceipt) return activation.terminalId;
    throw createSpawnError(result);
  }

  /** Starts a pane that has no resource and is in no session. Returns the terminal id. */
  async createStandalonePane(launchSpec: LaunchSpec, context: LaunchContext): Promise<number> {
    this.checkCapacity();
    const id = this.#repository.transact((draft) => draft.allocateTerminalId());
    const result = await this.#spawnPane(id, launchSpec, context);
    if (result instanceof Pane) return id;
    throw createSpawnError(result);
  }

  createRestorePlanner(caller: Caller | undefined): RestorePlanner {
    const { inventory, panes } = this.#dependencies;
    const readAgentName = ({ id }: Pane) =>
      readAgentRecord(readJsonMetadata(inventory, id, agentKeys.record))?.name;
    return new RestorePlanner(caller, (name) =>
      panes.listPanes().some((pane) => !pane.hasExited && readAgentName(pane) === name),
    );
  }

  /** Starts a committed activation. If `isRestorable`, `restore` retries a failed launch. */
  async startActivation(
    key: string,
    { cwd, agent, identity, tags }: RestorePlan,
    caller: Caller | undefined,
    isRestorable: boolean,
  ): Promise<number> {
    const resource = this.#repository.resources.get(key)!;
    const { terminalId } = resource.activation;
    if (tags.length > 0) editTags(this.#dependencies.inventory.metadata, [terminalId], "add", tags);
    const context = { caller, agent, identity };
    const result = await this.#spawnPane(
      terminalId,
      { ...resource.recipe, cwd },
      context,
      resource,
    );
    if (result instanceof Pane) return result.id;
    const change = { ...describeFailure(result), interrupted: isRestorable };
    this.#dependencies.lifecycle.persistChange(key, (draft) => draft.updateActivation(key, change));
    throw createSpawnError(result);
  }

  /** Starts a new activation of an ended resource, and resumes its agent. */
  async relaunchResource(
    resource: Resource,
    caller: Caller | undefined,
  ): Promise<{ id: number; warnings: readonly string[] }> {
    this.checkCapacity();
    const { panes, lifecycle } = this.#dependencies;
    const { key, activation: previous } = resource;
    const isFirstStart =
      previous.state === "failed" && previous.number === 1 && !resource.lastState?.agent;
    const plan = this.createRestorePlanner(caller).createPlan(resource, isFirstStart);
    this.#repository.transact((draft) =>
      draft.updateActivation(key, this.createActivation(draft, previous.number + 1)),
    );
    const previousPane = panes.get(previous.terminalId);
    if (previousPane) lifecycle.discardRetainedPane(previousPane);
    const id = await this.startActivation(key, plan, caller, previous.interrupted);
    return { id, warnings: plan.warnings };
  }

  async #spawnPane(
    id: number,
    launchSpec: LaunchSpec,
    { caller, exec, execKey, env: contextEnv, agent, identity }: LaunchContext,
    resource?: Resource,
  ): Promise<Pane | LaunchFailure> {
    const { inventory, panes, configStore, instance, logger } = this.#dependencies;
    const { defaults } = configStore.getConfig();
    const { env: explicitEnv, cols, rows } = launchSpec;
    const callerEnv = omitOuterIdentity(caller?.env ?? process.env);
    // An `exec` in the caller's directory stands in for a child process, as a git hook would start.
    const isCallerCommand = exec !== undefined && launchSpec.cwd === caller?.cwd;
    const inheritedEnv = isCallerCommand ? callerEnv : omitGitContext(callerEnv);
    const defaultShell = defaults.shell ?? ((explicitEnv.SHELL ?? inheritedEnv.SHELL) || "/bin/sh");
    const specArgv = launchSpec.argv.length > 0 ? launchSpec.argv : [defaultShell];
    // An agent that ran in a shell is typed into a new shell, which remains when the agent exits.
    const agentShell = agent && !launchSpec.launch ? getInteractiveShellKind(specArgv) : undefined;
    const agentProgram = agentShell ? undefined : agent;
    const { argv, cwd } = agentProgram ?? { argv: specArgv, cwd: launchSpec.cwd };
    const env: Record<string, string> = {
      ...inheritedEnv,
      COLORTERM: "truecolor",
      ...contextEnv,
      ...explicitEnv,
      ...agentProgram?.env,
      TERM: defaults.term,
      PWD: cwd,
      PHUX_TERMINAL_ID: String(id),
      PHUX_SOCKET: instance.options.socket,
    };
    env.PATH = prependLauncherDirectory(env.PATH);

    const plainLaunch = { argv, env };
    const token = createHexId(6);
    const launch =
      defaults["shell-integration"] && !exec
        ? integrateShell(plainLaunch, { socket: instance.options.socket, token }, logger)
        : plainLaunch;
    const label: PaneLabel = {
      argv: launch.argv,
      history: { rows: defaults["history-limit"], bytes: defaults["history-bytes"] },
      token: launch === plainLaunch ? undefined : token,
      resource: resource?.key,
      session: resource?.session,
      exec,
      execKey,
    };
    const ptyLaunch = { ...launch, cwd, cols, rows, piped: exec === "pipe" };
    this.#pendingSpawnCount++;
    const result = await panes.spawnPane(id, ptyLaunch, label);
    this.#pendingSpawnCount--;
    if (!(result instanceof Pane)) return result;
    const declaredAgent = identity ?? agentProgram?.agent;
    if (declaredAgent) declareAgent(inventory.metadata, result, declaredAgent);
    if (agent) initializeAgent(inventory.metadata, logger, result, agent, agentShell);
    return result;
  }
}
