import { createIntRange, Name, optional } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";
import { getConfigPath } from "@phux/runtime/Paths";
import * as Schema from "effect/Schema";
import * as Struct from "effect/Struct";
import { Endpoint, HostName } from "./Endpoint.ts";
import { defineHookList } from "./HookEvents.ts";
import { type Checked, unwrapChecked } from "./Problem.ts";
import { adaptRustConfig } from "./RustConfig.ts";
import { defineList, defineSetting, defineTable, Text, defineUniqueList } from "./TomlFields.ts";
import { readToml } from "./TomlFile.ts";

const MiB = 1024 * 1024;

const defineToggle = (fallback: boolean, description: string) =>
  defineSetting(Schema.Boolean, fallback, description);

/** The first choice is the default. */
const defineChoice = <const Choices extends readonly [string, ...string[]]>(
  choices: Choices,
  description: string,
) => defineSetting(Schema.Literals(choices), choices[0], description);

const defaults = defineTable("Panes and sessions.", {
  shell: optional(Text, "The program that a new pane runs. If unset, $SHELL, then /bin/sh."),
  term: defineSetting(Name, "xterm-256color", "TERM in every pane."),
  "history-limit": defineSetting(
    createIntRange(0, 100_000_000),
    50_000,
    "Lines of history kept per pane.",
  ),
  "history-bytes": defineSetting(
    createIntRange(0, 4096 * MiB),
    10 * MiB,
    "Bytes of history kept per pane. Whichever limit is reached first applies.",
  ),
  "window-size": defineChoice(
    ["smallest", "largest", "latest", "active", "manual"],
    "Which attached view decides a pane's size. `latest` and `active` both mean the last one used.",
  ),
  "session-name-template": defineSetting(
    Name,
    "${cwd-basename}",
    "The default session name. ${cwd-basename} is the name of its directory, and ${random-name} a random pair of words.",
  ),
  "cwd-inheritance": defineChoice(
    ["inherit-focused", "home", "session-root", "last-cwd-per-window"],
    "Where a new pane starts when it is given no directory.",
  ),
  "clipboard-write": defineChoice(
    ["allow", "ask", "deny"],
    "Whether the focused pane may set the clipboard with OSC 52.",
  ),
  mouse: defineToggle(true, "Use the mouse to focus, resize, scroll and copy."),
  "shell-integration": defineToggle(
    true,
    "Have bash, zsh and fish mark their prompts and commands.",
  ),
  "untrusted-paste": defineChoice(
    ["reject", "sanitize", "allow"],
    "How to handle an untrusted paste that contains control characters.",
  ),
  "retain-on-exit": defineToggle(false, "Keep every pane readable after its program exits."),
  "retain-on-exit-secs": defineSetting(
    createIntRange(1, limits.retainSeconds),
    600,
    "Seconds that an exited pane is kept, unless its `--retain` gives a duration.",
  ),
  "retain-on-exit-max-secs": defineSetting(
    createIntRange(1, limits.retainSeconds),
    limits.retainSeconds,
    "The maximum number of seconds that an exited pane is kept.",
  ),
  "retain-on-exit-max": defineSetting(
    createIntRange(0, limits.panes),
    256,
    "The maximum number of exited panes kept.",
  ),
  "event-journal-entries": defineSetting(
    createIntRange(1, 10_000_000),
    4096,
    "Events kept for `phux watch` to resume from.",
  ),
  "event-journal-bytes": defineSetting(
    createIntRange(1, 4096 * MiB),
    MiB,
    "Bytes of those events kept.",
  ),
  "agent-log-bytes": defineSetting(
    createIntRange(1, 4096 * MiB),
    4 * MiB,
    "Bytes kept per agent session.",
  ),
});

const notifications = defineTable("How an attached client tells you about agents.", {
  mode: defineChoice(["terminal", "system", "bell", "off"], "Where notifications go."),
  blocked: defineToggle(true, "Notify when an agent needs an answer."),
  done: defineToggle(true, "Notify when an agent finishes."),
  "suppress-focused": defineToggle(true, "Do not notify about the focused pane."),
  sound: defineToggle(false, "Play a sound as well."),
});

// The client validates chords and actions. It skips an invalid binding and keeps the others.
const Bindings = Schema.Record(
  Schema.String,
  Schema.Union([
    Schema.String,
    Schema.StructWithRest(Schema.Struct({ action: Schema.String }), [
      Schema.Record(Schema.String, Schema.Json),
    ]),
  ]),
);

const keybindingFields = {
  prefix: defineSetting(Text, "C-a", "The chord that comes before a command key."),
  "which-key": defineToggle(true, "After the prefix, list the keys that may follow."),
  "which-key-delay-ms": defineSetting(
    createIntRange(0, 60_000),
    400,
    "Milliseconds before that list appears.",
  ),
  "prefix-table": defineSetting(
    Bindings,
    {},
    'Changes to the keys that follow the prefix: CHORD = "ACTION", { action = ... } or "none".',
  ),
  global: defineSetting(Bindings, {}, "Keys that act without the prefix, in the same form."),
};

/** Only the bindings, so that they can be checked although another key is invalid. */
export const BindingConfig = Schema.Struct({
  keybindings: defineTable("", Struct.pick(keybindingFields, ["prefix", "prefix-table", "global"])),
});

const PluginEntry = Schema.Struct({
  manifest: Text.annotate({
    description: "Its phux-plugin.toml: absolute, under ~/, or relative to this file.",
  }),
  enabled: defineToggle(true, "Whether its actions, hooks and integrations are in use."),
});
export type PluginEntry = typeof PluginEntry.Type;

export const Remote = Schema.Struct({
  name: HostName,
  endpoint: Endpoint,
  session: optional(Name, "The session to attach to there."),
});

export const Satellite = Schema.Struct({
  name: HostName,
  endpoint: Endpoint,
  enabled: defineToggle(true, "Whether a hub links to it."),
});

export const Config = Schema.Struct({
  defaults,
  notifications,
  keybindings: defineTable(
    "Keys in an attached client. Chords use C-, M- and S-.",
    keybindingFields,
  ),
  sidebar: defineTable("The list of agents.", {
    enabled: defineToggle(true, "Show it on attaching."),
    position: defineChoice(["left", "right"], "Which side it is on."),
  }),
  status: defineTable("The status bar.", {
    position: defineChoice(["bottom", "top"], "Which edge it is on."),
  }),
  plugins: defineList(PluginEntry, "A plugin. `phux plugin link` adds one."),
  remote: defineUniqueList(Remote, "name", "A machine for `phux -m`. `phux host add` adds one."),
  satellites: defineUniqueList(Satellite, "name", "A machine that `phux server --hub` links to."),
  hooks: defineTable(
    "Commands that the server runs. For each event the first matching entry runs, with each context key as PHUX_<KEY>.",
    {
      "after-new-pane": defineHookList("after-new-pane", "a pane has started"),
      "pane-exit": defineHookList("pane-exit", "a pane's program has exited"),
      "client-attached": defineHookList("client-attached", "a client attaches"),
      "client-detached": defineHookList("client-detached", "a client detaches"),
      "focus-changed": defineHookList("focus-changed", "a client focuses another pane"),
      "agent-state-changed": defineHookList("agent-state-changed", "an agent changes state"),
    },
  ),
});
export type Config = typeof Config.Type;

export const defaultConfig: Config = Schema.decodeSync(Config)({});

/** Without `ifMissing`, a missing file is a problem. */
export const readConfig = (path: string, ifMissing?: string): Checked<Config> =>
  readToml(Config, path, { ifMissing, adapt: adaptRustConfig });

/** A missing file gives the defaults. */
export const loadConfig = (path: string = getConfigPath()): Config =>
  unwrapChecked(readConfig(path, ""), "invalid_config");
