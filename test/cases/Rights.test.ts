import type { Pane, Phux, PhuxError, WatchEvent } from "@phux/client";
import { catalog } from "@phux/protocol/Catalog";
import { rights } from "@phux/protocol/Grant";
import type { Operation } from "@phux/protocol/Operation";
import * as Schema from "effect/Schema";
import { beforeAll, describe, expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const operations = Object.entries<Operation>(catalog);
let owner: Phux;

beforeAll(async () => {
  owner = await box.connect();
});

async function createSession(name: string): Promise<{ key: string; pane: Pane; resource: string }> {
  const created = await owner.new({ name, command: ["cat"] });
  const { panes } = await owner.panes({ session: name });
  return { key: created.key, pane: await owner.pane(created), resource: panes[0]!.resource! };
}

/** Returns the result or the error document. A stream counts as allowed once it is ready. */
async function attemptOperation(phux: Phux, name: string, input: object) {
  const signal = AbortSignal.timeout(10_000);
  try {
    if (!catalog[name].stream) return await phux.call(name as never, input as never, { signal });
    await using stream = phux.stream(name as never, input as never, { signal });
    await stream.ready;
    return {};
  } catch (error) {
    return (error as PhuxError).toJSON();
  }
}

it("denies every operation to a grant that lacks any one of its rights", async () => {
  for (const withheld of rights) {
    const others = rights.filter((right) => right !== withheld);
    const phux = await box.connect({ grants: [`${others.join()}@global`] });
    for (const [name, operation] of operations) {
      // Rights are checked before input, so with an invalid input the code shows which check
      // failed.
      const { error } = await attemptOperation(phux, name, { no_such_field: true });
      const code = operation.rights.includes(withheld) ? "permission_denied" : "invalid_argument";
      expect({ name, withheld, code: error.code }).toEqual({ name, withheld, code });
    }
  }
});

describe("with every right on one session", () => {
  const selectorFields = ["target", "targets", "session", "source", "first", "second", "new_pane"];

  /** Returns a minimal value for a JSON Schema, with `selector` in each field that names a pane. */
  function createSample(schema, selector: { pane: string; key: string }, field = ""): unknown {
    const { type, properties = {}, required = [], anyOf, allOf = [] } = schema;
    const { pattern = "", minimum = 1 } = Object.assign({}, schema, ...allOf);
    if (anyOf) return createSample(anyOf[0], selector, field);
    if (schema.enum) return schema.enum[0];
    if (type === "array") return [createSample(schema.items, selector, field)];
    if (type === "boolean") return false;
    if (type === "integer" || type === "number") return minimum;
    if (type === "string") {
      if (field === "idempotency_key") return "1".repeat(32);
      if (!selectorFields.includes(field)) return "a";
      return pattern.includes("2-7") ? selector.key : selector.pane;
    }
    const first = selectorFields.find((name) => name in properties);
    const names = new Set<string>([...required, ...(first ? [first] : [])]);
    return Object.fromEntries(
      [...names].map((name) => [name, createSample(properties[name], selector, name)]),
    );
  }

  it("cannot observe another session through any operation", async () => {
    const granted = await createSession("mine");
    const secret = await createSession("secret");
    const phux = await box.connect({ grants: [`*@session:${granted.key}`] });
    const outside = { pane: secret.pane.terminal, key: secret.key };
    const absent = { pane: "@999", key: "a".repeat(26) };
    const readState = async () => [
      await owner.tree({ session: "secret" }),
      await secret.pane.snapshot(),
    ];
    const before = await readState();

    const codes: string[] = [];
    for (const [name, operation] of operations) {
      const { schema } = Schema.toJsonSchemaDocument(operation.input);
      const input = createSample(schema, outside) as object;
      const response = await attemptOperation(phux, name, input);
      const text = JSON.stringify({ name, response });
      if (operation.scope === "server") expect(text).toContain("permission_denied");
      else if (selectorFields.some((field) => field in input)) {
        const absentResponse = await attemptOperation(
          phux,
          name,
          createSample(schema, absent) as object,
        );
        expect(text).toContain('"error"');
        expect(text.replaceAll(outside.pane, absent.pane).replaceAll(outside.key, absent.key)).toBe(
          JSON.stringify({ name, response: absentResponse }),
        );
        codes.push(response.error.code);
      } else expect(text).not.toMatch(new RegExp(`secret|${secret.key}|"${outside.pane}"`));
    }
    expect(await readState()).toEqual(before);
    // Most samples must pass schema validation, or the scope check would go untested.
    expect(codes.filter((code) => code === "invalid_argument").length).toBeLessThan(
      codes.length / 8,
    );
  });

  it("lists and watches only that session, and loses a pane that moves out", async () => {
    const [granted, other] = [await createSession("here"), await createSession("there")];
    const phux = await box.connect({ grants: [`*@session:${granted.key}`] });
    const resourceClient = await box.connect({
      grants: [`observe,inventory@resource:${granted.resource}`],
    });
    await other.pane.tag(["shared"]);
    await granted.pane.tag(["shared"]);
    const { terminal } = granted.pane;
    expect(await phux.ls()).toMatchObject({ sessions: [{ name: "here" }], terminals: [terminal] });
    expect((await phux.panes()).panes).toMatchObject([{ terminal }]);
    expect((await phux.tree()).sessions).toMatchObject([{ name: "here" }]);
    expect((await phux.call("tag.ls", { target: "#shared" })).terminals).toMatchObject([
      { terminal },
    ]);
    await expect(phux.meta.get("key")).rejects.toMatchObject({ code: "permission_denied" });

    const events = phux.watch();
    await events.ready;
    await other.pane.sendKeys(["unseen", "Enter"]);
    await other.pane.wait({ until: "unseen", include_input: true });
    await owner.rename({ session: "there", new_name: "elsewhere" });
    await owner.movePane({ source: terminal, target: other.pane.terminal });
    await owner.rename({ session: "here", new_name: "last" });
    const receivedEvents: WatchEvent[] = [];
    for await (const event of events)
      if (receivedEvents.push(event) && "name" in event && event.name === "last") break;
    expect(JSON.stringify(receivedEvents)).not.toMatch(
      new RegExp(`elsewhere|${other.key}|"${other.pane.terminal}"`),
    );

    await expect(phux.pane(terminal)).rejects.toMatchObject({ code: "no_such_target" });
    expect((await (await resourceClient.pane(terminal)).snapshot()).cols).toBe(80);
  });

  it("ends a wait and a watch on a pane that moves out, and leaks no later output", async () => {
    const [from, to] = [await createSession("from"), await createSession("to")];
    const phux = await box.connect({ grants: [`observe,inventory@session:${from.key}`] });
    const pane = await phux.pane(from.pane.terminal);
    const wait = pane.wait({ until: "private", include_input: true }).catch((error) => error);
    const events = pane.watch();
    await events.ready;

    await owner.movePane({ source: pane.terminal, target: to.pane.terminal });
    await from.pane.sendKeys(["private", "Enter"]);
    expect(await wait).toMatchObject({ code: "no_such_target", document: undefined });
    await expect(Array.fromAsync(events)).rejects.toMatchObject({ code: "no_such_target" });
  });

  it("needs `organize` on both sessions for a move", async () => {
    const [a, b] = [await createSession("a"), await createSession("b")];
    const move = { source: a.pane.terminal, target: b.pane.terminal };
    const oneSessionClient = await box.connect({
      grants: [`*@session:${a.key}`, `inventory@session:${b.key}`],
    });
    await expect(oneSessionClient.movePane(move)).rejects.toMatchObject({
      code: "permission_denied",
    });
    const bothSessionsClient = await box.connect({
      grants: [a, b].map(({ key }) => `organize@session:${key}`),
    });
    expect(await bothSessionsClient.movePane(move)).toMatchObject({ cross_session: true });
  });
});

it("keeps a connection's grants when it reconnects to a new server", async () => {
  const phux = await box.connect({ grants: ["inventory@global"] });
  await box.runOk("server", "restart");
  await phux.ls();
  await expect(phux.new({ empty: true })).rejects.toMatchObject({ code: "permission_denied" });
});
