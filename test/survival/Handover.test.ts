import { once } from "node:events";
import { connect } from "node:net";
import { expect, it } from "vitest";
import { Sandbox } from "../support/Sandbox.ts";

it("passes the next server the connections that a killed server never acknowledged", async () => {
  await using box = new Sandbox();
  await box.connect();
  const { pid, host_pid } = await box.getPids();
  process.kill(pid, "SIGSTOP");
  const clients = Promise.all([1, 2, 3].map(() => box.connect({ timeout_ms: 30_000 })));
  const lastConnection = connect(box.socket);
  await once(lastConnection, "connect");
  process.kill(pid, "SIGKILL");
  lastConnection.destroy();

  for (const phux of await clients) {
    const status = await phux.status();
    expect(status.host_pid).toBe(host_pid);
    expect(status.pid).not.toBe(pid);
  }
});
