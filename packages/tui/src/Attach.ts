// The entry point of the terminal UI.
import type { Input, Phux } from "@phux/client";
import type { Size } from "@phux/protocol/Fields";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { createHexId } from "@phux/runtime/Ids";
import { App } from "./App.ts";
import { type Preferences, readPreferences } from "./Preferences.ts";
import { clampPaneSize } from "./screen/PaneView.ts";
import { computeRegions, isSidebarVisibleByDefault } from "./screen/ScreenLayout.ts";
import { Settings } from "./Settings.ts";
import { StatusMessages } from "./StatusMessages.ts";
import { OuterTerminal } from "./terminal/OuterTerminal.ts";
import { Focus } from "./view-model/Focus.ts";
import { SessionCache } from "./view-model/SessionCache.ts";
import { reportColors, ViewClient } from "./ViewClient.ts";

export interface AttachOptions {
  /** A session, or a pane to focus. Default: the last focused session, else a new one. */
  readonly session?: string | undefined;
  /** A session to create before attaching. */
  readonly create?: Input<"new"> | undefined;
  /** The working directory of a window to open before attaching. */
  readonly directory?: string | undefined;
  readonly takeover?: boolean | undefined;
  readonly readOnly?: boolean | undefined;
  /** The server's socket path. Undefined for a server on another machine. */
  readonly socket?: string | undefined;
  /** Receives all that is drawn, with the terminal's size. If it throws, the attachment fails. */
  readonly onOutput?: ((text: string, size: Size) => void) | undefined;
}

type ExitCause =
  | { readonly reason: "detached" | "taken_over" | "exited" }
  | { readonly reason: "signal"; readonly signal: NodeJS.Signals };

export type AttachResult = ExitCause & { readonly session: string | undefined };

/** The metadata key whose value changes on each `config.reload`. */
const reloadKey = "phux.config.reload/v1";

const isMissingTarget = (error: unknown): boolean =>
  error instanceof PhuxError && error.code === "no_such_target";

/** Runs the UI until it is detached or its session ends, then restores the terminal and closes `phux`. */
export async function attachTerminal(phux: Phux, options: AttachOptions): Promise<AttachResult> {
  const terminal = new OuterTerminal();
  const {
    promise: exitCause,
    resolve: onExit,
    reject: onError,
  } = Promise.withResolvers<ExitCause>();
  let app: App | undefined;
  terminal.onWrite((text) => {
    try {
      options.onOutput?.(text, clampPaneSize(terminal));
    } catch (error) {
      onError(error);
    }
  });
  try {
    terminal.open((signal) => onExit({ reason: "signal", signal }));
    startApp(phux, terminal, options, onExit, onError).then((started) => (app = started), onError);
    return { ...(await exitCause), session: app?.sessionName };
  } finally {
    app?.close();
    await terminal.close();
    await phux.close();
  }
}

/** Resolves with undefined if a session that was just created has already ended. */
async function startApp(
  phux: Phux,
  terminal: OuterTerminal,
  options: AttachOptions,
  onExit: (cause: ExitCause) => void,
  onError: (error: unknown) => void,
): Promise<App | undefined> {
  const { takeover, readOnly: isReadOnly = false, socket } = options;
  const sessions = new SessionCache(phux);
  sessions.watchEvents(onError).catch(onError);
  const [preferences] = await Promise.all([
    readPreferences(),
    sessions.refreshSessions(),
    sessions.refreshAgents(),
  ]);

  /** Returns a new pane's size. Reports the colours first, since its program may query them at once. */
  const prepareNewPane = async (): Promise<Size> => {
    await terminal.waitForReplies();
    reportColors(phux, terminal);
    const { config } = preferences;
    const hasSidebar = isSidebarVisibleByDefault(config, sessions);
    return clampPaneSize(computeRegions(clampPaneSize(terminal), config, hasSidebar).panes);
  };
  let { session } = options;
  let pane: string | undefined;
  const needsSession = session === undefined && sessions.sessions.length === 0 && !isReadOnly;
  const newSession = options.create ?? (needsSession ? { cwd: options.directory } : undefined);
  if (newSession)
    session = `^${(await phux.new({ ...(await prepareNewPane()), ...newSession })).key}`;
  else if (session && /^[@#%]|:/.test(session)) pane = (await phux.pane(session)).terminal;

  const viewId = createHexId();
  const isSatellitePane = pane?.includes("/");
  const attachment = phux.stream("view.attach", {
    view: viewId,
    session: isSatellitePane ? undefined : session,
    takeover,
    read_only: isReadOnly,
  });
  const events = attachment[Symbol.asyncIterator]();
  const { value: firstEvent } = await events.next().catch((error: unknown) => {
    if (newSession && isMissingTarget(error)) return { value: undefined };
    throw error;
  });
  if (firstEvent?.event !== "attached") {
    onExit({ reason: "exited" });
    return undefined;
  }

  const { session: sessionKey, recent: recentPanes } = firstEvent;
  const isEmpty = sessions.findSession(sessionKey)?.windows.length === 0;
  if (!newSession && !isReadOnly && (isEmpty || options.directory !== undefined)) {
    const input = {
      ...(await prepareNewPane()),
      session: `^${sessionKey}`,
      cwd: options.directory,
    };
    pane = formatPaneId((await phux.window.new(input)).terminal_id);
  }
  if (newSession || pane || !sessions.findSession(sessionKey)) await sessions.refreshSessions();
  const focus = new Focus(sessions, sessionKey, recentPanes);
  if (isSatellitePane || sessions.findPane(pane)) focus.setPane(pane);

  const settings = new Settings(preferences);
  const messages = new StatusMessages();
  const app = new App({
    client: new ViewClient({ phux, viewId, isReadOnly }, focus, messages),
    focus,
    messages,
    sessions,
    settings,
    terminal,
    socket,
    onExit: (reason) => onExit({ reason }),
  });
  reportConfigErrors(messages, preferences, "skipped");
  app.startClient();
  // A grant limited to one session cannot read `reloadKey`, so such a client never reloads.
  watchConfigReloads(phux, settings, messages).catch(() => {});
  void (async () => {
    for await (const { event } of events) {
      if (event === "attached") app.handleReconnect();
      else onExit({ reason: event });
    }
  })().catch((error: unknown) =>
    isMissingTarget(error) ? onExit({ reason: "exited" }) : onError(error),
  );
  return app;
}

function reportConfigErrors(
  messages: StatusMessages,
  { errors }: Preferences,
  consequence: string,
): void {
  const suffix = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
  if (errors.length > 0) messages.showError(`${consequence}: ${errors[0]}${suffix}`);
}

async function watchConfigReloads(
  phux: Phux,
  settings: Settings,
  messages: StatusMessages,
): Promise<void> {
  let previousValue: string | null | undefined;
  for await (const { value } of phux.meta.subscribe(reloadKey)) {
    const hasChanged = previousValue !== undefined && value !== previousValue;
    previousValue = value;
    if (!hasChanged) continue;
    const preferences = await readPreferences();
    reportConfigErrors(messages, preferences, "not reloaded");
    if (preferences.errors.length > 0) continue;
    settings.setPreferences(preferences);
    messages.showMessage("config reloaded");
  }
}
