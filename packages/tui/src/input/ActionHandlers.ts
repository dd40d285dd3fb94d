import type { Clipboard } from "../Clipboard.ts";
import type { CopyModes } from "../modes/CopyModes.ts";
import type { ScreenRenderer } from "../screen/ScreenRenderer.ts";
import type { Direction } from "../view-model/Geometry.ts";
import { actionCatalog, type ActionName, type ActionRunner } from "./ActionCatalog.ts";
import * as focusActions from "./FocusActions.ts";
import * as layoutActions from "./LayoutActions.ts";
import * as pickerActions from "./PickerActions.ts";
import { runPluginAction } from "./PluginActions.ts";

interface ActionDependencies extends focusActions.Dependencies, layoutActions.Dependencies {
  readonly clipboard: Clipboard;
  readonly copyModes: CopyModes;
  readonly renderer: Pick<ScreenRenderer, "focusedView">;
  readonly onDetach: () => void;
}

/** The runner assumes that `Bindings` has validated each binding's parameters. */
export function createActionRunner(dependencies: ActionDependencies): ActionRunner {
  const { client, clipboard, copyModes, focus, layout, messages, renderer, settings } =
    dependencies;

  const signalPane = async (signal: "freeze" | "resume"): Promise<void> => {
    await client.phux.call("signal", { target: focus.terminal!, signal });
    const resumeKeys = settings.bindings.getKeysForAction("resume-pane");
    messages.showMessage(signal === "freeze" ? `frozen; ${resumeKeys} resumes` : "resumed");
  };

  const handlers: Record<ActionName, ActionRunner> = {
    "split-pane": ({ direction }) =>
      layoutActions.splitPane(
        dependencies,
        direction === "right" || direction === "vertical" ? "right" : "down",
      ),
    "focus-direction": ({ direction }) =>
      focusActions.focusAdjacentPane(dependencies, direction as Direction),
    "resize-pane": ({ direction, amount = 5 }) =>
      layoutActions.resizePane(dependencies, direction as Direction, amount as number),
    "next-pane": () => focusActions.cyclePanes(focus, 1),
    "previous-pane": () => focusActions.cyclePanes(focus, -1),
    "last-pane": () => focus.selectPane(focus.previousPane),
    "toggle-zoom": () => focus.setZoomed(!focus.isZoomed),
    "kill-pane": () => layoutActions.killPane(dependencies),
    "freeze-pane": () => signalPane("freeze"),
    "resume-pane": () => signalPane("resume"),

    "new-window": () => layoutActions.createWindow(dependencies, focus.sessionKey),
    "next-window": () => focusActions.cycleWindows(focus, 1),
    "previous-window": () => focusActions.cycleWindows(focus, -1),
    "select-window": ({ index }) => focusActions.selectWindow(dependencies, index as number),
    "window-picker": () => pickerActions.openWindowPicker(dependencies),
    "rename-window": () => layoutActions.renameWindow(dependencies),
    "kill-window": () => layoutActions.killWindow(dependencies),

    "new-session": () => layoutActions.createSession(dependencies),
    "session-picker": () =>
      pickerActions.openSessionPicker(
        dependencies,
        (sessionKey) =>
          client.checkWritable() && layoutActions.createWindow(dependencies, sessionKey),
      ),
    "rename-session": () => layoutActions.renameSession(dependencies),

    "next-attention": () => focusActions.focusNextWaitingAgent(dependencies),
    "return-from-attention": () => focusActions.focusAttentionOrigin(dependencies),
    "agent-fleet": () => pickerActions.openAgentPicker(dependencies),
    "toggle-sidebar": () => layout.toggleSidebar(),

    "copy-mode": () => {
      const view = renderer.focusedView;
      return view && !copyModes.get(view.terminal) && copyModes.openCopyMode(view);
    },
    paste: () =>
      clipboard.lastCopiedText && client.queueGesture({ paste: clipboard.lastCopiedText }),
    "send-prefix": () => client.queueKey(settings.bindings.prefix),
    "command-palette": () => pickerActions.openCommandPalette(dependencies, runAction),
    "show-help": () => pickerActions.openHelp(dependencies, runAction),
    // The promise is not returned, because input would wait for a long-running plugin action.
    "plugin-action": ({ plugin, id }) =>
      void runPluginAction(dependencies, plugin as string, id as string).catch(messages.showError),
    detach: dependencies.onDetach,
  };

  const runAction: ActionRunner = (binding) =>
    actionCatalog[binding.action].isReadOnly || client.checkWritable()
      ? handlers[binding.action](binding)
      : undefined;
  return runAction;
}
