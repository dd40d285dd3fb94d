import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type { LaunchedAs, ResumeRecord } from "@phux/protocol/Archive";
import { createStrictDecoder } from "@phux/protocol/Decode";
import { PhuxError } from "@phux/protocol/PhuxError";
import { groupArguments, selectOptions } from "./AgentArguments.ts";
import { getClaudeHookArguments } from "./ClaudeHooks.ts";
import { isShellSource } from "./Evaluators.ts";
import { findIntegration, type Integration } from "./Integrations.ts";
import { isConversationMissing } from "./SavedConversations.ts";
import { identityPlaceholder, rootPlaceholder } from "./Template.ts";
import { Argv } from "./TomlFields.ts";

export interface Launch {
  readonly integration: string;
  readonly plugin: string;
  readonly cwd: string;
  readonly working_directory: "workspace" | "plugin-root";
  readonly argv: readonly string[];
  /** Variables to add to the pane's environment. Every name starts with PHUX_. */
  readonly env: Readonly<Record<string, string>>;
  /** The record to declare for the pane's agent. */
  readonly agent: { readonly name: string; readonly kind: string | null };
  /** Null if phux does not know which session the agent will have. */
  readonly record: ResumeRecord | null;
  readonly resumed: boolean;
}

export interface LaunchOptions {
  /** The caller's directory. Default: this process's. */
  readonly cwd?: string;
  readonly extra?: readonly string[];
  /** A session to resume. It takes precedence over one named in `env`. */
  readonly resume?: string;
  /** The caller's environment, which may name a session to resume. Default: this process's. */
  readonly env?: NodeJS.ProcessEnv;
}

interface Identity {
  readonly id: string;
  readonly resumed: boolean;
}

// An agent's children inherit its id. This second variable distinguishes that from a request to
// resume, so that an agent which launches another does not reopen its own conversation.
const getOwnedVariableName = (name: string) => `${name}_OWNED`;

const getNativeSessionSettings = ({ session_identity }: Integration) =>
  session_identity?.mode === "native-or-phux" ? session_identity : undefined;

function validateIdentity(id: string, source: string): Identity {
  if (/^(?!-)\P{Cc}+$/u.test(id) && Buffer.byteLength(id) <= 1024) return { id, resumed: true };
  const rule = "must be 1 to 1024 bytes, with no control character or leading -";
  throw new PhuxError("invalid_launch_argv", `${source} ${rule}`, {
    remedy: "give the id that the agent itself shows for the session",
  });
}

function chooseIdentity(integration: Integration, options: LaunchOptions): Identity | undefined {
  const { extra = [], resume, env = process.env } = options;
  const sessions = getNativeSessionSettings(integration);
  const { native_env, fresh_args = [], resume_args = [], session_flags = [] } = sessions ?? {};
  const sessionFlag = extra.find((word) => session_flags.includes(word.split("=")[0]!));
  if (sessionFlag && resume === undefined) return undefined;
  if (sessionFlag) {
    throw new PhuxError("invalid_launch_argv", `resume and '${sessionFlag}' both choose a session`);
  }

  const inherited = native_env && env[native_env] !== env[getOwnedVariableName(native_env)];
  const requestedId = resume ?? (inherited ? env[native_env] : undefined);
  if (requestedId) {
    const source = resume === undefined ? native_env! : "resume";
    if (resume_args.length > 0) return validateIdentity(requestedId, source);
    const message = `${source} is set, but '${integration.id}' has no resume_args`;
    throw new PhuxError("invalid_launch_argv", message);
  }
  return fresh_args.length > 0 ? { id: randomUUID(), resumed: false } : undefined;
}

const decodeArgv = createStrictDecoder(Argv, "invalid_launch_argv");

function buildLaunch(
  integration: Integration,
  options: LaunchOptions,
  identity?: Identity,
): Launch {
  const { id, plugin, plugin_root, launch, agent_identity, session_identity } = integration;
  if (!launch) throw new PhuxError("unknown_integration", `'${id}' has no [launch] table`);
  const { command, working_directory } = launch;

  const sessionArgs =
    identity && session_identity?.[identity.resumed ? "resume_args" : "fresh_args"];
  const words = [...command, ...(sessionArgs ?? [])].map((word, index, all) => {
    if (identity && word === identityPlaceholder) return identity.id;
    // A shell expands the variable itself, and so never reads the path as source.
    if (plugin_root === null || isShellSource(all, index)) return word;
    return word.replaceAll(rootPlaceholder, () => plugin_root);
  });

  const { extra = [] } = options;
  const hooks = plugin_root === null && id === "claude" ? getClaudeHookArguments(extra) : [];

  const env: Record<string, string> = {};
  if (plugin_root) Object.assign(env, { PHUX_PLUGIN_ID: plugin, PHUX_PLUGIN_ROOT: plugin_root });
  const variable = session_identity?.native_env;
  if (identity && variable) env[variable] = env[getOwnedVariableName(variable)] = identity.id;

  return {
    integration: id,
    plugin,
    cwd: (working_directory === "plugin-root" && plugin_root) || resolve(options.cwd ?? "."),
    working_directory,
    argv: decodeArgv([...words, ...hooks, ...extra], "argv"),
    env,
    agent: { name: agent_identity?.name ?? id, kind: agent_identity?.kind ?? null },
    record: identity ? { plugin_id: plugin, integration_id: id, native_id: identity.id } : null,
    resumed: identity?.resumed ?? false,
  };
}

/** Resumes the session that the integration's variable names, or else starts a new one. */
export const resolveLaunch = (integration: Integration, options: LaunchOptions = {}): Launch =>
  buildLaunch(integration, options, chooseIdentity(integration, options));

export interface ResumeOptions {
  /** The arguments of the original launch. */
  readonly extra?: readonly string[] | undefined;
  /** The agent has not run with `extra` yet, so a prompt in it is still due. */
  readonly isFirstStart?: boolean;
  /** The environment of the new pane, which locates the agent's saved conversations. */
  readonly env?: NodeJS.ProcessEnv;
  /** Receives a message for each thing that the launch does not bring back. */
  readonly onWarning?: (message: string) => void;
}

function findOwningIntegration(
  integrations: readonly Integration[],
  { plugin_id, integration_id }: ResumeRecord | LaunchedAs,
): Integration {
  const integration =
    integrations.find(({ id, plugin }) => id === integration_id && plugin === plugin_id) ??
    findIntegration(integrations, integration_id);
  if (integration.plugin !== plugin_id) {
    const message = `'${integration_id}' now belongs to ${integration.plugin}, not ${plugin_id}`;
    throw new PhuxError("registry", message, {
      remedy: "enable the plugin that started this agent, and disable the other",
    });
  }
  return integration;
}

/** Returns the conversation that `integration` can resume, if there is one. */
function findResumableIdentity(
  integration: Integration,
  nativeId: string | undefined,
  { env = process.env, onWarning }: ResumeOptions,
): Identity | undefined {
  const sessions = getNativeSessionSettings(integration);
  if (sessions?.restore !== "external-cli" || sessions.resume_args.length === 0) return undefined;
  const { id, plugin_root } = integration;
  if (
    nativeId !== undefined &&
    !(plugin_root === null && isConversationMissing(id, nativeId, env))
  ) {
    return validateIdentity(nativeId, "native_id");
  }
  const reason =
    nativeId === undefined
      ? "phux does not know the id of its last one"
      : `it has not saved ${nativeId}, as happens before the first prompt`;
  onWarning?.(`${id} starts a new conversation: ${reason}`);
  return undefined;
}

/** Rebuilds a saved agent's launch from the current template. `resumed` is false for a new session. */
export function resolveResume(
  integrations: readonly Integration[],
  saved: ResumeRecord | LaunchedAs,
  cwd: string,
  options: ResumeOptions = {},
): Launch {
  const integration = findOwningIntegration(integrations, saved);
  const { extra = [], isFirstStart, onWarning } = options;
  const startWith = (args: readonly string[]): Launch =>
    resolveLaunch(integration, { cwd, extra: args, env: {} });
  const nativeId = "native_id" in saved ? saved.native_id : undefined;
  if (nativeId === undefined && isFirstStart) return startWith(extra);

  const groups = groupArguments(integration, extra);
  const selected = selectOptions(groups ?? []);
  if (selected.omittedFlags.length > 0) {
    const flags = selected.omittedFlags.join(", ");
    onWarning?.(`${integration.id} starts without ${flags}: the next argument may be a prompt`);
  }
  if (nativeId === undefined) {
    // Flags such as `--continue` are then the only reference to the conversation.
    const sessionArgs = groups?.flatMap(({ role, words }) => (role === "session" ? words : []));
    if (sessionArgs?.length) return startWith([...sessionArgs, ...selected.options]);
  } else if (!groups && extra.length > 0) {
    onWarning?.(
      `${integration.id} starts without its arguments: its template has no [flags] table`,
    );
  }
  const identity = findResumableIdentity(integration, nativeId, options);
  if (identity) return buildLaunch(integration, { cwd, extra: selected.options }, identity);
  return startWith(groups || nativeId !== undefined ? selected.options : extra);
}

/** The document of `phux launch --print`. */
export function describeLaunch({ integration, plugin, cwd, working_directory, argv }: Launch) {
  return { schema_version: 1 as const, integration, plugin, cwd, working_directory, argv };
}
