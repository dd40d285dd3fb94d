// Declares every action that a key, the command palette or a click can run. ActionHandlers.ts
// implements them. The palette lists unbound actions in this order.

interface Parameter {
  /** Describes the valid values, for error messages. */
  readonly expected: string;
  readonly isValid: (value: unknown) => boolean;
}

export interface ActionDefinition {
  /** A short description for help. `{NAME}` is replaced by the value of that parameter. */
  readonly summary: string;
  /** One label for all the action's bindings in the key hints. */
  readonly groupLabel?: string;
  readonly parameters?: Readonly<Record<string, Parameter>>;
  /** The action changes nothing on the server, so a read-only client may run it. */
  readonly isReadOnly?: true;
  /** The action's key works again without the prefix for a short time. */
  readonly isRepeatable?: true;
}

const createEnumParameter = (...choices: string[]): Parameter => ({
  expected: choices.join(", ").replace(/, (\w+)$/, " or $1"),
  isValid: (value) => choices.includes(value as string),
});
const makeOptional = (parameter: Parameter): Parameter => ({
  ...parameter,
  isValid: (value) => value === undefined || parameter.isValid(value),
});
const wholeNumber: Parameter = {
  expected: "a whole number",
  isValid: (value) => Number.isInteger(value) && (value as number) >= 0,
};
const text: Parameter = { expected: "text", isValid: (value) => typeof value === "string" };
const direction = createEnumParameter("left", "right", "up", "down");

const definitions = {
  "split-pane": {
    summary: "split {direction}",
    // `vertical` and `horizontal` name the divider's orientation, as in `phux spawn --split`.
    parameters: {
      direction: makeOptional(createEnumParameter("right", "down", "vertical", "horizontal")),
    },
  },
  "focus-direction": {
    summary: "focus {direction}",
    groupLabel: "focus pane",
    parameters: { direction },
    isReadOnly: true,
  },
  "resize-pane": {
    summary: "resize {direction}",
    groupLabel: "resize pane",
    parameters: { direction, amount: makeOptional(wholeNumber) },
    isRepeatable: true,
  },
  "next-pane": { summary: "next pane", isReadOnly: true },
  "previous-pane": { summary: "previous pane", isReadOnly: true },
  "last-pane": { summary: "last pane", isReadOnly: true },
  "toggle-zoom": { summary: "zoom", isReadOnly: true },
  "kill-pane": { summary: "close pane" },
  "freeze-pane": { summary: "freeze pane" },
  "resume-pane": { summary: "resume pane" },

  "new-window": { summary: "new window" },
  "next-window": { summary: "next window", isReadOnly: true },
  "previous-window": { summary: "previous window", isReadOnly: true },
  "select-window": {
    summary: "window {index}",
    groupLabel: "go to window",
    parameters: { index: wholeNumber },
    isReadOnly: true,
  },
  "window-picker": { summary: "choose window", isReadOnly: true },
  "rename-window": { summary: "rename window" },
  "kill-window": { summary: "close window" },

  "new-session": { summary: "new session" },
  "session-picker": { summary: "choose session", isReadOnly: true },
  "rename-session": { summary: "rename session" },

  "next-attention": { summary: "waiting agent", isReadOnly: true },
  "return-from-attention": { summary: "back from agent", isReadOnly: true },
  "agent-fleet": { summary: "choose agent", isReadOnly: true },
  "toggle-sidebar": { summary: "sidebar", isReadOnly: true },

  "copy-mode": { summary: "scroll and copy", isReadOnly: true },
  paste: { summary: "paste last copy" },
  "send-prefix": { summary: "send the prefix" },
  "command-palette": { summary: "commands", isReadOnly: true },
  "show-help": { summary: "help", isReadOnly: true },
  "plugin-action": { summary: "{id}", parameters: { plugin: text, id: text } },
  detach: { summary: "detach", isReadOnly: true },
} satisfies Record<string, ActionDefinition>;

export type ActionName = keyof typeof definitions;

export const actionCatalog: Readonly<Record<ActionName, ActionDefinition>> = definitions;
export const actionNames = Object.keys(definitions) as readonly ActionName[];

/** An action and the values of its parameters. */
export interface Binding {
  readonly action: ActionName;
  readonly [parameter: string]: unknown;
}

/** Returns a promise if the action is asynchronous, so that later input can wait for it. */
export type ActionRunner = (binding: Binding) => unknown;
