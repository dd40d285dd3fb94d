// The actions that open a picker of windows, sessions, agents or commands.
import { getStatePen, renderAgentSymbol } from "../chrome/AgentSymbols.ts";
import type { OverlayManager } from "../modes/Overlay.ts";
import { Picker, type PickerItem } from "../modes/Picker.ts";
import type { Span } from "../paint/Line.ts";
import type { Settings } from "../Settings.ts";
import type { Focus } from "../view-model/Focus.ts";
import type { SessionCache } from "../view-model/SessionCache.ts";
import type { ActionRunner } from "./ActionCatalog.ts";
import type { Command } from "./Bindings.ts";

interface Dependencies {
  readonly focus: Focus;
  readonly overlays: OverlayManager;
  readonly sessions: SessionCache;
  readonly settings: Settings;
}

const openPicker = (overlays: OverlayManager, title: string, items: readonly PickerItem[]): void =>
  overlays.openOverlay(new Picker(overlays, title, items));

/** Returns an item that focuses one of `panes`, with the symbol of their most urgent agent. */
function createFocusItem(
  { focus, sessions, settings }: Dependencies,
  panes: readonly string[],
  spans: Span[],
  detail = panes.join(" "),
): PickerItem {
  const agent = sessions.findMostUrgentAgent(panes);
  return {
    spans: [agent ? renderAgentSymbol(agent, settings.theme) : ["  "], ...spans],
    detail,
    isCurrent: panes.includes(focus.terminal!),
    onSelect: () => focus.selectPreferredPane(panes),
  };
}

export function openWindowPicker(dependencies: Dependencies): void {
  const { focus, overlays, sessions, settings } = dependencies;
  const items = sessions.sessions.flatMap(({ name, windows }) =>
    windows.map((window) =>
      createFocusItem(dependencies, window.panes, [
        [`${name}:${window.index} `, settings.theme.dim],
        [focus.getWindowLabel(window)],
      ]),
    ),
  );
  openPicker(overlays, "Windows", items);
}

export function openSessionPicker(
  dependencies: Dependencies,
  onSelectEmptySession: (sessionKey: string) => unknown,
): void {
  const { focus, overlays, sessions } = dependencies;
  const items = sessions.sessions.map(({ name, key, windows }) => {
    const labels = windows.map((window) => focus.getWindowLabel(window)).join(", ");
    const panes = windows.flatMap((window) => window.panes);
    const item = createFocusItem(dependencies, panes, [[name]], labels || "empty");
    return windows.length > 0 ? item : { ...item, onSelect: () => onSelectEmptySession(key) };
  });
  openPicker(overlays, "Sessions", items);
}

export function openAgentPicker(dependencies: Dependencies): void {
  const { overlays, sessions, settings } = dependencies;
  const items = sessions.agents.map((agent) => {
    const { terminal, state, question = "", location } = agent;
    const spans: Span[] = [
      [sessions.getPaneName(terminal), settings.theme.bold],
      [` ${state} `, getStatePen(agent, settings.theme)],
      [question],
    ];
    const detail = terminal.includes("/") ? terminal : `${location} ${terminal}`;
    return createFocusItem(dependencies, [terminal], spans, detail);
  });
  openPicker(overlays, "Agents", items);
}

function createCommandItem(
  { bindings, theme }: Settings,
  { binding, keys }: Command,
  runAction: ActionRunner,
): PickerItem {
  return {
    spans: [[keys.join(", ").padEnd(21), theme.accent], [` ${bindings.getSummary(binding)}`]],
    detail: binding.action,
    onSelect: () => runAction(binding),
  };
}

export function openCommandPalette(
  { overlays, settings }: Dependencies,
  runAction: ActionRunner,
): void {
  const commands = settings.bindings.listCommands();
  const items = commands.map((command) => createCommandItem(settings, command, runAction));
  openPicker(overlays, "Commands", items);
}

export function openHelp({ overlays, settings }: Dependencies, runAction: ActionRunner): void {
  const commands = settings.bindings.listCommands().filter(({ keys }) => keys.length > 0);
  const items = commands.map((command) => createCommandItem(settings, command, runAction));
  openPicker(overlays, "Keys", items);
}
