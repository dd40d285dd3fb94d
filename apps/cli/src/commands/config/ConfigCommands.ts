import { existsSync } from "node:fs";
import { describeProblem } from "@phux/config/Problem";
import { getConfigPath } from "@phux/runtime/Paths";
import { toPrintable } from "@phux/runtime/Printable";
import { writeStderr, writeStdout } from "../../output/Stdio.ts";
import { formatTable } from "../../output/Table.ts";
import { sanitizeForTerminal } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { createInterruptSignal } from "../../terminal/InterruptSignal.ts";
import { defineVerb, restrictToLocalMachine } from "../Verb.ts";

const init = defineVerb({
  path: "config init",
  summary: "Write a config.toml that documents every setting and keeps the defaults.",
  flags: { force: { description: "Replace the file if it exists." } },
  operations: [],
  examples: ["phux config init"],
  json: { schemas: ["config.init"] },
  async run({ force }) {
    await (await import("@phux/config/ConfigFile")).initConfig({ force });
    const path = getConfigPath();
    return {
      document: { schema_version: 1, path },
      formatText: () => toPrintable(`wrote ${path}`),
    };
  },
});

const path = defineVerb({
  path: "config path",
  summary: "Print the path of config.toml, even if the file does not exist.",
  operations: [],
  examples: ["phux config path"],
  json: { schemas: ["config.path"] },
  async run() {
    const path = getConfigPath();
    return { document: { schema_version: 1, path }, formatText: () => sanitizeForTerminal(path) };
  },
});

const show = defineVerb({
  path: "config show",
  summary: "Print the effective configuration, including defaults.",
  flags: { default: { description: "Print only the defaults." } },
  operations: [],
  examples: ["phux config show"],
  json: { schemas: ["config.show"] },
  async run(args) {
    const { defaultConfig, loadConfig } = await import("@phux/config/Config");
    const { formatConfigAsToml } = await import("@phux/config/ConfigReference");
    const config = args.default ? defaultConfig : loadConfig();
    const document = { schema_version: 1 as const, path: getConfigPath(), config };
    return {
      document,
      formatText: () => sanitizeForTerminal(formatConfigAsToml(config).trimEnd()),
    };
  },
});

const check = defineVerb({
  path: "config check",
  summary: "Validate config.toml and its plugins, and exit 1 if there is a problem.",
  positionals: {
    file: {
      description: "The file to validate. Default: config.toml.",
      value: values.defineNonEmptyText("PATH"),
      optional: true,
    },
  },
  operations: [],
  examples: ["phux config check"],
  json: { schemas: ["config.check"] },
  async run({ file }, cli) {
    const { checkConfig, listConfigWarnings } = await import("@phux/config/ConfigCheck");
    const { checkBindings } = await import("@phux/tui/BindingCheck");
    const path = file ?? getConfigPath();
    const bindings = checkBindings(path);
    const problems = [...checkConfig(path), ...bindings.problems];
    const warnings = [...listConfigWarnings(path), ...bindings.warnings];
    if (!cli.isJson) for (const warning of warnings) cli.printWarning(describeProblem(warning));
    const ok = problems.length === 0;
    const exists = existsSync(path);
    const successMessage = exists
      ? `no problems in ${path}`
      : `there is no ${path}, so the defaults apply`;
    return {
      document: { schema_version: 1, path, exists, ok, problems, warnings },
      formatText: () => (ok ? toPrintable(successMessage) : problems.map(describeProblem)),
      exitCode: ok ? 0 : 1,
    };
  },
});

const reload = defineVerb({
  path: "config reload",
  summary: "Reload config.toml in the server and in attached clients.",
  details: [
    "An invalid file leaves the configuration unchanged. An invalid plugin is skipped, and " +
      "the exit code is then 1.",
  ],
  operations: ["config.reload"],
  examples: ["phux config reload"],
  json: { schemas: ["config.reload"] },
  async run(_args, cli) {
    const document = await cli.call("config.reload", {});
    for (const problem of document.skipped) cli.printWarning(`plugin skipped: ${problem}`);
    for (const warning of document.warnings ?? []) cli.printWarning(warning);
    const exitCode = document.skipped.length > 0 ? 1 : 0;
    return { document, exitCode, formatText: () => toPrintable(`reloaded ${document.path}`) };
  },
});

const run = defineVerb({
  path: "config run",
  summary: "Run a plugin's action, and exit with its status.",
  positionals: {
    plugin: { description: "An enabled plugin's id.", value: values.defineNonEmptyText("PLUGIN") },
    action: {
      description: "The id of one of its actions.",
      value: values.defineNonEmptyText("ACTION"),
    },
  },
  flags: {
    timeout: shared.createTimeoutFlag(
      "Terminate the action after this timeout, and exit 125. Default: no timeout.",
    ),
    cwd: {
      description:
        "The working directory, relative to the plugin's root. Default: the plugin's root.",
      value: values.defineNonEmptyText("PATH"),
    },
  },
  operations: [],
  examples: ["phux config run example.tools greet --timeout 30"],
  json: { schemas: ["config.run"] },
  async run({ plugin, action, timeout, cwd }, cli) {
    const { getActionExitCode, runAction } = await import("@phux/config/Actions");
    const document = await runAction({
      plugin_id: plugin,
      action_id: action,
      timeout_secs: timeout ? timeout / 1000 : undefined,
      cwd,
      env: { ...process.env, PHUX_SOCKET: cli.socket },
      signal: createInterruptSignal(),
    });
    if (!cli.isJson) {
      if (!cli.isQuiet) await writeStdout(sanitizeForTerminal(document.stdout));
      if (document.stderr)
        await writeStderr(sanitizeForTerminal(document.stderr.replace(/\n$/, "")));
      if (document.truncated) cli.printWarning("the action's output was truncated");
      if (document.outcome === "timed_out") cli.printWarning(`${action} timed out`);
    }
    return { document, exitCode: getActionExitCode(document) };
  },
});

const agents = defineVerb({
  path: "config agents",
  summary: "List the agents that plugins declare, with their current state if a server is running.",
  operations: [],
  examples: ["phux config agents"],
  json: { schemas: ["config.agents"], version: 2 },
  async run(_args, cli) {
    const { listConfiguredAgents } = await import("@phux/config/ConfiguredAgents");
    const plugins = (await import("@phux/config/Plugins")).loadPlugins();
    const panes = (await cli.connectIfRunning()) ? (await cli.call("agent.list", {})).agents : null;
    const live = panes?.flatMap(({ terminal, record, question, attention }) => {
      if (!record) return [];
      const { name, kind = null, state } = record;
      return { terminal, name, kind, state, attention, asked: question !== null };
    });
    const document = listConfiguredAgents(plugins, live ?? null);
    return {
      document,
      formatText: () =>
        formatTable(
          document.agents,
          {
            PLUGIN: ({ plugin_id }) => plugin_id,
            AGENT: ({ id }) => id,
            STATE: ({ state }) => state,
            ATTENTION: ({ attention }) => attention,
            PANE: ({ runtime }) => runtime?.terminal,
          },
          "no plugin declares an agent",
        ),
    };
  },
});

export const verbs = [
  ...[init, path, show, check, run, agents].map(restrictToLocalMachine),
  reload,
];
