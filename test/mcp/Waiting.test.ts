import { afterAll, expect, it, vi } from "vitest";
import { waitForExit } from "../support/Process.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const box = createSharedSandbox();
const model = await McpClient.open(box);
afterAll(() => model[Symbol.asyncDispose]());

const sleeper = ["sh", "-c", "echo pid $$; exec sleep 600"];

/** Starts `sleeper` by exec, and gives its pid from the progress that it reports. */
function startSleeper(through: McpClient, signal?: AbortSignal) {
  const { promise: pid, resolve } = Promise.withResolvers<number>();
  const onprogress = ({ message }) => message && resolve(Number(message.slice(4)));
  const call = through.callTool("exec", { command: sleeper }, { signal, onprogress });
  return { pid, call: call.catch(() => "rejected") };
}

async function getLastOperation() {
  const { id } = await vi.waitUntil(async () => {
    const last = (await model.callOk("operation_status")).operations.at(-1);
    return last.state !== "running" && last;
  }, 15_000);
  return model.callOk("operation_status", { id });
}

it("reports a wait's timeout as a result, and a run's or an exec's as an error", async () => {
  const target = await model.createPane();
  const waited = await model.callOk("wait", { target, until: "never", timeout_secs: 0 });
  expect(waited).toMatchObject({ outcome: "timed_out", lines: expect.any(Array) });
  await model.callOk("wait", { target, free: true });
  const ran = await model.callFailing("run", { target, command: "sleep 600", timeout_secs: 1 });
  expect(ran.code).toBe("run_timed_out");

  const { code, document } = await model.callFailing("exec", { command: sleeper, timeout_secs: 2 });
  expect(code).toBe("timed_out");
  await waitForExit(Number(/^pid (\d+)\n$/.exec(document.output)![1]));
});

it("fails a wait whose pane closes", async () => {
  const target = await model.createPane("sh", "-c", "read line");
  const waiting = model.callFailing("wait", { target, until: "never" });
  await model.callOk("send_keys", { target, keys: ["Enter"] });
  expect(await waiting).toMatchObject({ code: "pane_closed", document: { outcome: "closed" } });
});

it("reports progress, ends a cancelled exec, and remembers what came of it", async () => {
  const cancel = new AbortController();
  const { pid, call } = startSleeper(model, cancel.signal);
  await pid;
  cancel.abort();
  expect(await call).toBe("rejected");
  await waitForExit(await pid);
  expect(await getLastOperation()).toMatchObject({
    tool: "phux_exec",
    state: "cancelled",
    result: { error: { message: "the command was ended" } },
  });
});

it("never types a run that was cancelled while it queued", async () => {
  const target = await model.createPane();
  const first = model.callOk("run", { target, command: "echo $((40 + 2)); read line" });
  await model.callOk("wait", { target, until: "42" });
  const cancel = new AbortController();
  const options = { signal: cancel.signal, onprogress: () => cancel.abort() };
  await expect(
    model.callTool("run", { target, command: "touch typed" }, options),
  ).rejects.toThrow();
  expect(await getLastOperation()).toMatchObject({ tool: "phux_run", target, state: "cancelled" });

  await model.callOk("send_keys", { target, keys: ["Enter"] });
  await first;
  expect((await model.callOk("run", { target, command: "test -e typed" })).exit_code).toBe(1);
});

it("leaves no exec behind when the client goes", async () => {
  await using leaving = await McpClient.open(box);
  const { pid } = startSleeper(leaving);
  await pid;
  await leaving.client.close();
  expect(await waitForExit(await pid, 3000)).toBe(true);
});

it("collects events in bounded batches that miss none", async () => {
  const target = await model.createPane();
  await model.callOk("wait", { target, free: true });
  const start = await model.callOk("watch", { timeout_secs: 0 });
  expect(start.outcome).toBe("timed_out");
  await model.callOk("send_keys", { target, keys: ["(exit 7)", "Enter"] });

  const until = ["command_finished"];
  const whole = await model.callOk("watch", { target, after: start.cursor, until });
  expect(whole).toMatchObject({ outcome: "met", cursor_void: false });
  expect(whole.events.at(-1)).toMatchObject({ terminal: target, exit_code: 7 });
  const head = await model.callOk("watch", { target, after: start.cursor, max_events: 1 });
  expect(head).toMatchObject({ outcome: "max_events", count: 1 });
  const rest = await model.callOk("watch", { target, after: head.cursor, until });
  expect([...head.events, ...rest.events]).toEqual(whole.events);

  const replay = await model.callOk("watch", { target, after: start.cursor, timeout_secs: 0 });
  expect(replay.events.slice(0, whole.count)).toEqual(whole.events);
});
