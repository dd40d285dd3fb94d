import { expect, it } from "vitest";
import { openPane, openScript } from "../support/panes.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const connect = () => sandbox.connect();
const clear = String.raw`\033[H\033[2J`;
const timedOut = { code: "timed_out" };

it("does not match the text that a full-screen program uncovers when it quits", async () => {
  const script = String.raw`echo OLD; printf '\033[?1049hpager'; read _; printf '\033[?1049l'; echo back; cat`;
  const pane = await openScript(await connect(), script);
  await pane.wait({ until: "pager" });
  const { position: since } = await pane.sendKeys(["Enter"]);
  await pane.wait({ until: "back", since });
  await expect(pane.wait({ until: "OLD", since, timeout_ms: 0 })).rejects.toMatchObject(timedOut);
});

it("does not match old text in history after a clear, but matches its new copy", async () => {
  const script = `echo OLD; read _; seq 30; printf '${clear}'; echo cleared; read _; echo OLD; cat`;
  const pane = await openScript(await connect(), script);
  await pane.wait({ until: "OLD" });
  const { position: since } = await pane.sendKeys(["Enter"]);
  await pane.wait({ until: "cleared", since });
  await expect(pane.wait({ until: "OLD", since, timeout_ms: 0 })).rejects.toMatchObject(timedOut);
  await pane.sendKeys(["Enter"]);
  expect((await pane.wait({ until: "OLD", since })).match).toBe("OLD");
});

it("matches text that the same write clears, during the wait and after a restart", async () => {
  const pane = await openScript(await connect(), `read _; printf 'READY\\n${clear}'; cat`);
  const runningWait = pane.wait({ until: "READY" });
  const { position: since } = await pane.sendKeys(["Enter"]);
  expect((await runningWait).match).toBe("READY");
  await sandbox.runOk("server", "restart");
  expect((await pane.wait({ until: "READY", since, timeout_ms: 0 })).match).toBe("READY");
  await expect(pane.wait({ until: "READY", timeout_ms: 0 })).rejects.toMatchObject(timedOut);
});

it("does not match typed input on a cleared screen", async () => {
  const pane = await openPane(await connect(), ["bash"]);
  const line = `: typed-word; printf '${clear}'; echo done`;
  const { position: since } = await pane.sendKeys([line, "Enter"]);
  await pane.wait({ until: "done", since });
  const wait = pane.wait({ until: "typed-word", since, timeout_ms: 0 });
  await expect(wait).rejects.toMatchObject(timedOut);
});

it.each([
  ["history", "seq 60000"],
  ["the erased screens", `for i in $(seq 400); do seq -f %070g 10; printf '${clear}'; done`],
])("reports output that %s evicted, and still matches later output", async (_name, command) => {
  const pane = await openPane(await connect(), ["bash"]);
  const { position: since } = await pane.sendKeys([`echo FIRST; ${command}; echo LAST`, "Enter"]);
  await pane.wait({ until: "LAST", since });
  expect((await pane.wait({ until: "LAST", since })).match).toBe("LAST");
  for (const timeout_ms of [0, undefined]) {
    await expect(pane.wait({ until: "FIRST", since, timeout_ms })).rejects.toMatchObject({
      code: "output_lost",
    });
  }
});
