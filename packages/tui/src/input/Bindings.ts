import type { Config } from "@phux/config/Config";
import { formatSuggestion } from "@phux/config/Suggestion";
import type { KeyError } from "@phux/config/TomlFile";
import { getLegacyChord, isCharacter, parseChord } from "../terminal/Chords.ts";
import { actionCatalog, type ActionName, actionNames, type Binding } from "./ActionCatalog.ts";
import type { PluginAction } from "./PluginActions.ts";
import {
  findUnsupportedAction,
  findUnsupportedKeys,
  type RawBinding,
  translateBinding,
} from "./RustBindings.ts";

type BindingEntry = readonly [chord: string, binding: RawBinding | string];

/** An entry of the command palette. `keys` is empty if the command is not bound. */
export interface Command {
  readonly binding: Binding;
  readonly keys: string[];
}

const bindDirections = (action: ActionName, directions: Record<string, string>): BindingEntry[] =>
  Object.entries(directions).map(([key, direction]) => [key, { action, direction }]);

// Help lists the bindings in this order.
// prettier-ignore
const defaultBindings: readonly BindingEntry[] = [
  ...bindDirections("split-pane", { "|": "right", "%": "right", "-": "down", '"': "down" }),
  ...bindDirections("focus-direction", { h: "left", j: "down", k: "up", l: "right" }),
  ...bindDirections("focus-direction", { Left: "left", Down: "down", Up: "up", Right: "right" }),
  ...bindDirections("resize-pane", { H: "left", J: "down", K: "up", L: "right" }),
  ...Object.entries<ActionName>({
    o: "next-pane", ";": "previous-pane", "=": "last-pane", z: "toggle-zoom", x: "kill-pane",
    q: "next-attention", Q: "return-from-attention", A: "agent-fleet", b: "toggle-sidebar",
    c: "new-window", n: "next-window", Tab: "next-window", p: "previous-window",
    w: "window-picker", ",": "rename-window", X: "kill-window",
    C: "new-session", s: "session-picker", $: "rename-session",
    "[": "copy-mode", "]": "paste", f: "freeze-pane", u: "resume-pane",
    ":": "command-palette", Space: "command-palette", "?": "show-help", d: "detach",
  }),
  ...Array.from({ length: 10 }, (_, index): BindingEntry => [`${index}`, { action: "select-window", index }]),
];

const formatChordError = (word: string): string =>
  `not a chord: '${word}' is not a character or a key name, after any of C-, M- and S-`;

function findBindingError({ action, ...values }: RawBinding): string | undefined {
  if (action === "none") return undefined;
  if (!Object.hasOwn(actionCatalog, action)) {
    return `unknown action '${action}'${formatSuggestion(action, actionNames)}`;
  }
  const { parameters = {} } = actionCatalog[action as ActionName];
  const unknownName = Object.keys(values).find((name) => !Object.hasOwn(parameters, name));
  if (unknownName) return `${action} takes no '${unknownName}' parameter`;
  const invalid = Object.entries(parameters).find(([name, { isValid }]) => !isValid(values[name]));
  return invalid && `${action} needs '${invalid[0]}' to be ${invalid[1].expected}`;
}

function findBinding(table: ReadonlyMap<string, Binding>, chord: string): Binding | undefined {
  if (table.has(chord) || !chord.startsWith("C-")) return table.get(chord);
  return table.entries().find(([boundChord]) => getLegacyChord(boundChord) === chord)?.[1];
}

/** The effective bindings: the defaults, then plugins' keys that are unused, then the user's. */
export class Bindings {
  readonly prefix: string;
  readonly #prefixed = new Map<string, Binding>();
  readonly #global = new Map<string, Binding>();
  readonly #errors: KeyError[] = [];
  readonly #warnings: KeyError[] = [];
  readonly #pluginActions: readonly PluginAction[];

  constructor(
    config: Pick<Config["keybindings"], "prefix" | "prefix-table" | "global">,
    pluginActions: readonly PluginAction[],
  ) {
    this.#pluginActions = pluginActions;
    const prefix = parseChord(config.prefix);
    if (!prefix) {
      this.#errors.push({
        path: ["keybindings", "prefix"],
        message: formatChordError(config.prefix),
      });
    }
    this.prefix = prefix ?? "C-a";
    this.#addBindings("prefix-table", [...defaultBindings, [this.prefix, "send-prefix"]]);
    for (const { plugin, id, keys } of pluginActions) {
      const chord = parseChord(keys ?? "");
      if (chord && !this.#prefixed.has(chord)) {
        this.#prefixed.set(chord, { action: "plugin-action", plugin, id });
      }
    }
    this.#addBindings("prefix-table", Object.entries(config["prefix-table"]));
    this.#addBindings("global", Object.entries(config.global));
  }

  /** The config entries that were skipped, each with the reason. */
  get errors(): readonly KeyError[] {
    return this.#errors;
  }

  /** The config entries that need a feature of the Rust phux. Their keys are unbound. */
  get warnings(): readonly KeyError[] {
    return this.#warnings;
  }

  isPrefix(chord: string): boolean {
    return chord === this.prefix || chord === getLegacyChord(this.prefix);
  }

  findPrefixedBinding(chord: string): Binding | undefined {
    return findBinding(this.#prefixed, chord);
  }

  findGlobalBinding(chord: string): Binding | undefined {
    return findBinding(this.#global, chord);
  }

  /** Returns the first key sequence bound to `action`, such as `C-a d`, or "" if there is none. */
  getKeysForAction(action: ActionName): string {
    return this.#listBindings().find(([, binding]) => binding.action === action)?.[0] ?? "";
  }

  getSummary(binding: Binding): string {
    const pluginAction = this.#pluginActions.find(
      ({ plugin, id }) => plugin === binding.plugin && id === binding.id,
    );
    const getParameter = (_: string, name: string): string =>
      `${(binding[name] as string | undefined) ?? ""}`;
    const { summary } = actionCatalog[binding.action];
    return pluginAction?.title ?? summary.replace(/\{(\w+)\}/, getParameter).trim();
  }

  /** Returns the bound commands, then the unbound actions without parameters, then plugins'. */
  listCommands(): Command[] {
    const commands = new Map<string, Command>();
    const addCommand = (binding: Binding): Command => {
      const id = JSON.stringify(binding);
      if (!commands.has(id)) commands.set(id, { binding, keys: [] });
      return commands.get(id)!;
    };
    for (const [keys, binding] of this.#listBindings()) addCommand(binding).keys.push(keys);
    for (const action of actionNames) if (!actionCatalog[action].parameters) addCommand({ action });
    for (const { plugin, id } of this.#pluginActions)
      addCommand({ action: "plugin-action", plugin, id });
    return [...commands.values()];
  }

  /** Returns the keys that may follow the prefix, grouped by action. */
  listKeyHints(): [keys: string, summary: string][] {
    const groups = Map.groupBy(
      this.#prefixed,
      ([, binding]) => actionCatalog[binding.action].groupLabel ?? this.getSummary(binding),
    );
    return Array.from(groups, ([summary, entries]) => {
      const chords = entries.map(([chord]) => chord);
      const keys = (chords.length > 2 ? chords.filter(isCharacter) : chords).join(" ");
      return [keys.replace("0 1 2 3 4 5 6 7 8 9", "0-9") || chords[0]!, summary];
    });
  }

  #listBindings(): [keys: string, binding: Binding][] {
    const prefixed = Array.from(this.#prefixed, ([chord, binding]): [string, Binding] => [
      `${this.prefix} ${chord}`,
      binding,
    ]);
    return [...this.#global, ...prefixed];
  }

  #addBindings(tableName: "prefix-table" | "global", entries: readonly BindingEntry[]): void {
    const table = tableName === "global" ? this.#global : this.#prefixed;
    for (const [word, value] of entries) {
      const chord = parseChord(word);
      const binding = translateBinding(typeof value === "string" ? { action: value } : value);
      const path = ["keybindings", tableName, word];
      const feature = chord ? findUnsupportedAction(binding) : findUnsupportedKeys(word);
      if (feature) {
        // The key's default action must not run instead: it may be `kill-pane`.
        if (chord) table.delete(chord);
        this.#warnings.push({ path, message: `unbound: only the Rust phux supports ${feature}` });
        continue;
      }
      const message = chord ? findBindingError(binding) : formatChordError(word);
      if (message) this.#errors.push({ path, message });
      else if (binding.action === "none") table.delete(chord!);
      else table.set(chord!, binding as Binding);
    }
  }
}
