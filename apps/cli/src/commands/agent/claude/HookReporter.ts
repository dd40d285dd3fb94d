// Records Claude's hook events in an agent session, without prompt text or tool input.
import { getOwnPaneId, type Input, PhuxError } from "@phux/client";
import type { SessionEventType } from "@phux/protocol/AgentNames";
import { limits } from "@phux/protocol/Limits";
import type { Context } from "../../../Context.ts";
import { readStdinText } from "../../../output/Stdio.ts";
import { decodeHookEvent, type HookEvent } from "./HookEvent.ts";

type RecordData = Input<"agent.emit">["data"];

const getToolData = ({ tool_name }: HookEvent): RecordData => ({ tool: tool_name ?? null });

const notificationKinds: Partial<Record<string, string>> = {
  permission_prompt: "permission",
  elicitation_dialog: "elicitation",
};

export const hookRecordTypes: Record<
  string,
  [SessionEventType, ((event: HookEvent) => RecordData)?]
> = {
  SessionStart: ["session_start"],
  UserPromptSubmit: ["prompt", ({ prompt }) => ({ length: prompt?.length ?? 0 })],
  PreToolUse: ["tool_start", getToolData],
  PostToolUse: ["tool_end", getToolData],
  PermissionRequest: ["ask", getToolData],
  Notification: [
    "notification",
    ({ notification_type: type }) => ({ kind: notificationKinds[type ?? ""] ?? type ?? "" }),
  ],
  Stop: ["stop"],
  StopFailure: ["stop", () => ({ error: true })],
  SessionEnd: ["session_end"],
};

const timeoutMs = 1500;

async function reportHookEvent(cli: Context): Promise<void> {
  const paneId = getOwnPaneId(cli.socket);
  const event = decodeHookEvent(await readStdinText(limits.inputBytes));
  const [type, getData] = hookRecordTypes[event.hook_event_name] ?? [];
  // A sub-agent may outlive the turn that started it.
  if (paneId === undefined || !type || event.agent_id) return;

  const reporter = { target: `@${paneId}`, pid: process.pid };
  const openSession = () =>
    cli.call("agent.session.open", {
      ...reporter,
      provider: "claude",
      native_id: event.session_id ?? undefined,
    });
  const emitRecord = () => cli.call("agent.emit", { ...reporter, type, data: getData?.(event) });
  if (type === "session_start") await openSession();
  await emitRecord().catch((error: unknown) => {
    if (!(error instanceof PhuxError && error.code === "no_agent_session")) throw error;
    return openSession().then(emitRecord);
  });
  if (type === "session_end") await cli.call("agent.session.close", reporter);
  if (type === "session_end" || process.env.PHUX_AGENT_EMIT_RAW !== "1") return;
  await cli.call("agent.emit", {
    ...reporter,
    type: "provider_raw",
    data: event,
  });
}

/** Never fails, and exits after `timeoutMs`, because Claude blocks until its hooks return. */
export async function reportHook(cli: Context): Promise<void> {
  setTimeout(() => process.exit(0), timeoutMs).unref();
  await reportHookEvent(cli).catch(() => {});
}
