import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { connect } from "@phux/client";
import { expect, it } from "vitest";
import { encodeJsonFrame } from "../../packages/protocol/src/Framing.ts";
import { Sandbox } from "../support/Sandbox.ts";

it("reports a lost prompt's outcome as unknown when only its retry was not sent", async () => {
  await using box = new Sandbox();
  const socket = join(box.root, "run/losing.sock");
  const abort = new AbortController();
  const welcome = {
    host: "one",
    operations: { "agent.prompt": "delivery_unknown" },
    launching: [],
  };
  let connectionCount = 0;
  // The server reads the prompt and disconnects. The caller aborts while the next link is opening.
  await using server = createServer((client) => {
    client.on("error", () => {}).resume();
    if (++connectionCount > 1) return abort.abort();
    client.once("data", () =>
      client.once("data", () => client.destroy()).write(encodeJsonFrame(welcome)),
    );
  });
  await once(server.listen(socket), "listening");

  await using phux = await connect({ socket });
  const prompt = phux.agents.prompt({ target: "@1", text: "hello", signal: abort.signal });
  await expect(prompt).rejects.toMatchObject({
    code: "cancelled",
    outcome: "unknown",
    idempotency_key: expect.stringMatching(/^[0-9a-f]{32}$/),
  });
});
