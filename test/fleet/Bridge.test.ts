import { once } from "node:events";
import { expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";

// Written from spec/wire.md alone, as another implementation would be.
const box = createSharedSandbox();
const greeting = "\0phux bridge\n";
const hello = { hello: { major: 1, minor: 0, patch: 0 } };

function encodeFrame(message: object): Buffer {
  const json = Buffer.from(JSON.stringify(message));
  const length = Buffer.alloc(4);
  length.writeUInt32BE(json.length);
  return Buffer.concat([length, json]);
}

/** Sends `messages` through a bridge, and returns the replies up to the first that `last` accepts. */
async function exchangeMessages(flags: string[], messages: object[], last: (message) => boolean) {
  const { child } = box.startCli("bridge", ...flags);
  let bytes = Buffer.alloc(0);
  child.stdout.setEncoding("latin1").on("data", (text: string) => {
    bytes = Buffer.concat([bytes, Buffer.from(text, "latin1")]);
  });
  child.stdin.write(Buffer.concat(messages.map(encodeFrame)));

  const replies = [];
  for (let at = greeting.length; replies.length === 0 || !last(replies.at(-1));) {
    const end = bytes.length >= at + 4 ? at + 4 + bytes.readUInt32BE(at) : Infinity;
    if (bytes.length < end) await once(child.stdout, "data");
    else replies.push(JSON.parse(bytes.subarray(at + 4, (at = end)).toString()));
  }
  expect(bytes.toString("latin1", 0, greeting.length)).toBe(greeting);
  child.stdin.end();
  return replies;
}

it("starts a server, answers requests sent behind the hello, and sends heartbeats", async () => {
  const replies = await exchangeMessages(
    [],
    [hello, { id: 1, op: "ls", input: {} }],
    ({ alive }) => alive,
  );
  expect(replies).toMatchObject([
    { welcome: { major: 1 }, operations: { ls: "repeat", paste: "delivery_unknown" } },
    { id: 1, result: { sessions: [] } },
    { alive: true },
  ]);
});

it("lets the far side neither speak as the bridge nor ask for more", async () => {
  const grant = ["--grant", "inventory@host"];
  const everything = { grants: ["*@global"] };
  const posing = await exchangeMessages(grant, [{ bridge: everything }, hello], () => true);
  expect(posing).toMatchObject([{ refused: { error: { code: "invalid_frame" } } }]);

  const create = { id: 1, op: "new", input: {}, ...everything };
  const replies = await exchangeMessages(
    grant,
    [{ ...hello, ...everything }, create],
    ({ id }) => id,
  );
  expect(replies.at(-1).error.error.code).toBe("permission_denied");
});

it("takes no environment from a remote caller, and no agent session's records", async () => {
  const target = await box.createPane();
  const command = ["sh", "-c", 'echo "[$SENT]"; exec cat'];
  const caller = { cwd: "/", env: { SENT: "yes" } };
  const replies = await exchangeMessages(
    [],
    [
      hello,
      { id: 1, op: "agent.session.open", input: { target, provider: "claude" } },
      { id: 2, op: "new", input: { name: "far", command }, caller },
    ],
    ({ id }) => id === 2,
  );
  expect(replies.find(({ id }) => id === 1).error.error.code).toBe("not_producer");
  expect((await box.runJson("wait", "far", "--until", "]")).match).toBe("[]");
});

it("refuses another major version", async () => {
  const replies = await exchangeMessages(
    [],
    [{ hello: { major: 2, minor: 0, patch: 0 } }],
    () => true,
  );
  expect(replies).toMatchObject([{ refused: { error: { code: "unsupported_server" } } }]);
});
