import { Clipboard } from "./Clipboard.ts";
import type { ActionRunner } from "./input/ActionCatalog.ts";
import { createActionRunner } from "./input/ActionHandlers.ts";
import { GestureDispatcher } from "./input/GestureDispatcher.ts";
import { KeyHandler } from "./input/KeyHandler.ts";
import { MouseHandler } from "./input/MouseHandler.ts";
import { PrefixState } from "./input/PrefixState.ts";
import { CopyModes } from "./modes/CopyModes.ts";
import { OverlayManager } from "./modes/Overlay.ts";
import { ScreenLayout } from "./screen/ScreenLayout.ts";
import { ScreenRenderer } from "./screen/ScreenRenderer.ts";
import type { Settings } from "./Settings.ts";
import type { StatusMessages } from "./StatusMessages.ts";
import { Notifier } from "./terminal/Notifier.ts";
import type { OuterTerminal } from "./terminal/OuterTerminal.ts";
import { Attention } from "./view-model/Attention.ts";
import type { Focus } from "./view-model/Focus.ts";
import type { SessionCache } from "./view-model/SessionCache.ts";
import { reportColors, type ViewClient } from "./ViewClient.ts";

interface AppDependencies {
  readonly client: ViewClient;
  readonly focus: Focus;
  readonly messages: StatusMessages;
  readonly sessions: SessionCache;
  readonly settings: Settings;
  readonly terminal: OuterTerminal;
  /** The server's socket path. Undefined for a server on another machine. */
  readonly socket: string | undefined;
  readonly onExit: (reason: "detached" | "exited") => void;
}

/** The composition root of one attached client: creates its components and connects their events. */
export class App {
  readonly #dependencies: AppDependencies;
  readonly #attention = new Attention();
  readonly #renderer: ScreenRenderer;
  readonly #dispatcher: GestureDispatcher;
  /** The pane that last received a focus-in event. */
  #lastFocusedPane: string | undefined;

  constructor(dependencies: AppDependencies) {
    this.#dependencies = dependencies;
    const { client, focus, messages, sessions, settings, socket, terminal } = dependencies;
    const attention = this.#attention;
    const overlays = new OverlayManager();
    const prefix = new PrefixState();
    const layout = new ScreenLayout({ focus, sessions, settings, terminal });
    const clipboard = new Clipboard({ messages, overlays, settings, terminal });
    const copyModes = new CopyModes({ phux: client.phux, clipboard, messages, overlays, settings });
    const notifier = new Notifier(terminal, () => settings.config.notifications);

    // Each consumer's parameter type selects the components that it may use.
    const components = {
      client,
      copyModes,
      focus,
      layout,
      messages,
      overlays,
      prefix,
      sessions,
      settings,
    };
    const renderer = new ScreenRenderer({
      ...components,
      attention,
      terminal,
      runAction: (binding) => runAction(binding),
    });
    const runAction: ActionRunner = createActionRunner({
      ...components,
      attention,
      clipboard,
      renderer,
      socket,
      onDetach: () => this.#exitClient("detached"),
    });
    this.#renderer = renderer;
    this.#dispatcher = new GestureDispatcher({
      client,
      messages,
      renderer,
      keyHandler: new KeyHandler({ ...components, runAction }),
      mouseHandler: new MouseHandler({ ...components, renderer }),
      onTerminalFocus: (isFocused) => {
        this.#sendFocusEvent(focus.terminal, isFocused);
        this.#refreshState();
      },
    });

    sessions.onChange(() => this.#refreshState());
    focus.onSelect(() => this.#refreshState());
    messages.onChange(renderer.invalidateLayout);
    overlays.onChange(renderer.invalidateLayout);
    prefix.onHintsShown(renderer.invalidateLayout);
    attention.onNotification((pane, text) => notifier.setNotification(pane, text));
    renderer.onPaneStreamEnd((pane, error) => this.#handlePaneStreamEnd(pane, error));
    renderer.onClipboardWrite((pane, text) => {
      if (pane === focus.terminal) clipboard.handleProgramWrite(pane, text);
    });
  }

  get sessionName(): string | undefined {
    return this.#dependencies.focus.session?.name;
  }

  /** Draws the first screen, and starts handling input, including what was typed during start-up. */
  startClient(): void {
    this.#handleTerminalChange();
    this.#refreshState();
    this.#dependencies.terminal.setListener({
      onGestures: (gestures) => this.#dispatcher.dispatchGestures(gestures),
      onChange: () => this.#handleTerminalChange(),
    });
  }

  /** Reports the focus again, because a restarted server does not know it. */
  handleReconnect(): void {
    this.#dependencies.client.invalidateReportedFocus();
    this.#refreshState();
  }

  /** Sends the buffered input, and stops rendering. */
  close(): void {
    this.#dependencies.client.flushInput();
    this.#renderer.close();
  }

  #exitClient(reason: "detached" | "exited"): void {
    this.#renderer.close();
    this.#dependencies.onExit(reason);
  }

  /** Propagates a change in the sessions, the agents or the focus to the server and the screen. */
  #refreshState(): void {
    const { client, focus, sessions, settings, terminal } = this.#dependencies;
    focus.reconcileWithLayout();
    if (!focus.terminal) return this.#exitClient("exited");
    if (focus.terminal !== this.#lastFocusedPane) {
      this.#sendFocusEvent(this.#lastFocusedPane, false);
      this.#lastFocusedPane = focus.terminal;
      this.#sendFocusEvent(focus.terminal, true);
    }
    client.reportFocus();
    const viewedPane = terminal.isFocused ? focus.terminal : undefined;
    this.#attention.updateAgents(sessions.agents, viewedPane, settings.config.notifications);
    this.#renderer.invalidateLayout();
  }

  #handleTerminalChange(): void {
    const { client, settings, terminal } = this.#dependencies;
    settings.updateTheme(terminal.background);
    if (!client.isReadOnly) reportColors(client.phux, terminal);
    this.#renderer.invalidateScreen();
  }

  #handlePaneStreamEnd(pane: string, error: unknown): void {
    const { client, focus } = this.#dependencies;
    if (error) client.reportPaneError(error);
    // No layout event reports the end of a pane that is in no session, such as a satellite's.
    if (pane === focus.terminal && !focus.location) focus.setPane(undefined);
    this.#refreshState();
  }

  #sendFocusEvent(pane: string | undefined, isFocused: boolean): void {
    const { client } = this.#dependencies;
    if (client.isReadOnly || !pane) return;
    if (this.#renderer.findView(pane)?.frame?.focus_events === false) return;
    client.queueGesture({ focus: isFocused }, pane);
    client.flushInput();
  }
}
