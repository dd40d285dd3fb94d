import { expect, it } from "vitest";
import { Sandbox } from "../support/Sandbox.ts";

it("accepts extra and null fields in a Claude hook event, and ignores a mistyped event", async () => {
  await using sandbox = new Sandbox();
  const pane = await sandbox.createPane("cat");
  const env = {
    PHUX_TERMINAL_ID: pane.slice(1),
    PHUX_SOCKET: sandbox.socket,
    PHUX_AGENT_EMIT_RAW: "1",
  };
  const validEvent = {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    session_id: null,
    added: { later: [1] },
  };
  for (const event of [
    { hook_event_name: "PreToolUse", tool_name: { secret: 1 } },
    { hook_event_name: "UserPromptSubmit", prompt: ["a"] },
    null,
    validEvent,
  ]) {
    const result = await sandbox.runCli("agent", "hook", "claude", {
      env,
      stdin: JSON.stringify(event),
    });
    expect(result).toMatchObject({ code: 0, stdout: "" });
  }
  expect((await sandbox.runJson("agent", "log", pane)).records).toMatchObject([
    { type: "tool_start", data: { tool: "Bash" } },
    { type: "provider_raw", data: validEvent },
  ]);
});
