import type { Config } from "@phux/config/Config";
import { truncateText } from "../paint/Line.ts";
import type { NotificationText } from "../view-model/Attention.ts";
import type { OuterTerminal } from "./OuterTerminal.ts";

/** The minimum time between notifications. Those set in between are combined in the next one. */
const minIntervalMs = 5000;

/** Returns OSC 99, OSC 777 or OSC 9, according to the terminal that the environment names. */
function formatNotificationSequence(
  { title, body }: NotificationText,
  { TERM = "", VTE_VERSION, TMUX } = process.env,
): string {
  if (TERM.includes("kitty")) return `\x1b]99;;${title}: ${body}\x1b\\`;
  if (VTE_VERSION || /foot|rxvt/.test(TERM)) {
    return `\x1b]777;notify;${title.replaceAll(";", ",")};${body}\x1b\\`;
  }
  // The `phux:` prefix keeps a title such as `4;1` from being parsed as an OSC 9 subcommand. tmux
  // drops the sequence, but flags the window on a bell.
  return `\x1b]9;phux: ${title}: ${body}\x1b\\${TMUX ? "\x07" : ""}`;
}

function buildSystemCommand({ title, body }: NotificationText): [string, string[]] {
  if (process.platform !== "darwin") {
    const escapedBody = body.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return ["notify-send", ["--app-name=phux", "--", title, escapedBody]];
  }
  const script = "display notification (item 2 of argv) with title (item 1 of argv)";
  return ["osascript", ["-e", "on run argv", "-e", script, "-e", "end run", "--", title, body]];
}

export class Notifier {
  readonly #terminal: Pick<OuterTerminal, "write">;
  readonly #getSettings: () => Config["notifications"];
  readonly #pendingBySubject = new Map<string, NotificationText>();
  #timer: NodeJS.Timeout | undefined;

  constructor(terminal: Pick<OuterTerminal, "write">, getSettings: () => Config["notifications"]) {
    this.#terminal = terminal;
    this.#getSettings = getSettings;
  }

  /**
   * Replaces the pending notification for `subject`, or withdraws it if `notification` is
   * undefined.
   */
  setNotification(subject: string, notification: NotificationText | undefined): void {
    this.#pendingBySubject.delete(subject);
    if (notification) this.#pendingBySubject.set(subject, notification);
    if (!this.#timer) this.#flushNotifications();
  }

  #flushNotifications(): void {
    const [first, ...others] = this.#pendingBySubject.values();
    this.#pendingBySubject.clear();
    this.#timer = first && setTimeout(() => this.#flushNotifications(), minIntervalMs).unref();
    const { mode, sound } = this.#getSettings();
    if (!first || mode === "off") return;
    const suffix = others.length > 0 ? ` (and ${others.length} more)` : "";
    const notification = {
      title: truncateText(first.title, 80),
      body: truncateText(first.body, 200) + suffix,
    };
    const notifyTerminal = (): void =>
      this.#terminal.write(formatNotificationSequence(notification));
    if (mode === "terminal") notifyTerminal();
    if (mode === "bell" || sound) this.#terminal.write("\x07");
    if (mode !== "system") return;
    void import("node:child_process").then(({ execFile }) =>
      execFile(
        ...buildSystemCommand(notification),
        { timeout: 10_000 },
        (error) => error && notifyTerminal(),
      ),
    );
  }
}
