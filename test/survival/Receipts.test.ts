import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { killHost, preloadScript } from "../support/faults.ts";
import { waitForExit } from "../support/Process.ts";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

/** Kills the server once, at the step that the file `~/crash` names. */
const crashPointsSource = `
  const fs = require("node:fs");
  const file = process.env.HOME + "/crash";
  const crashIfAt = (step) => {
    const [crashStep, host] = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("+") : [];
    if (crashStep !== step) return;
    fs.rmSync(file);
    if (host) process.kill(process.ppid, "SIGKILL");
    process.kill(process.pid, "SIGKILL");
  };
  const Database = require("better-sqlite3");
  const { transaction } = Database.prototype;
  let launched = false;
  Database.prototype.transaction = function (body) {
    return () => {
      const name = launched ? "the record of the launch" : "the commit";
      launched = false;
      crashIfAt("before " + name);
      transaction.call(this, () => (body(), crashIfAt("inside " + name)))();
      crashIfAt("after " + name);
    };
  };
  const { stringify } = JSON;
  JSON.stringify = (value, ...rest) => {
    if (value?.type === "spawn") {
      launched = true;
      process.nextTick(crashIfAt, "after asking the host");
    }
    return stringify(value, ...rest);
  };`;

const createRequest = (session: string) => {
  const idempotency_key = randomBytes(16).toString("hex");
  const argv = ["sh", "-c", `echo $$ >> ~/${idempotency_key}; exec cat`];
  return { lookup: { session, idempotency_key }, request: { session, idempotency_key, argv } };
};

const readStartedPids = (box: Sandbox, key: string): string[] =>
  existsSync(join(box.home, key)) ? box.readFile(key).trimEnd().split("\n") : [];

describe("a crash between request and launch", () => {
  const box = createSharedSandbox();
  preloadScript(box, ["server"], crashPointsSource);

  it.for([
    ["before the commit", undefined],
    ["inside the commit", undefined],
    ["after the commit", "failed"],
    ["after asking the host", "running"],
    ["inside the record of the launch", "running"],
    ["after the record of the launch", "running"],
  ] as const)("%s leaves an accurate receipt", async ([step, state]) => {
    const phux = await box.connect();
    const session = (await phux.new({ empty: true })).key;
    const { request, lookup } = createRequest(session);
    const before = (await phux.panes()).panes.length;
    box.writeFile("crash", step);
    await expect(phux.terminal.create(request)).rejects.toMatchObject({
      code: "outcome_unknown",
      outcome: "unknown",
      idempotency_key: request.idempotency_key,
    });

    const found = await phux.terminal.operation(lookup).catch((error) => error);
    expect(found).toMatchObject(
      state ? { execution: { state } } : { code: "receipt_not_retained" },
    );
    expect((await phux.panes()).panes).toHaveLength(before + (state ? 1 : 0));

    const replay = await phux.terminal.create(request);
    expect(replay.replayed).toBe(state !== undefined);
    if (state === "failed") {
      expect(replay.execution).toMatchObject({ state, outcome: { type: "unobserved" } });
      expect(readStartedPids(box, request.idempotency_key)).toEqual([]);
    } else {
      const { process } = (await (await phux.pane(replay)).show()) as never;
      await expect
        .poll(() => readStartedPids(box, request.idempotency_key), { timeout: 10_000 })
        .toEqual([String(process.child.pid)]);
    }
  });
});

it("reports `lost`, not a failed launch, when the host was killed too", async () => {
  await using box = new Sandbox();
  preloadScript(box, ["server"], crashPointsSource);
  const phux = await box.connect();
  const { request, lookup } = createRequest((await phux.new({ name: "work", empty: true })).key);
  const { host_pid } = await box.getPids();
  box.writeFile("crash", "before the record of the launch+host");
  await expect(phux.terminal.create(request)).rejects.toMatchObject({ outcome: "unknown" });
  await waitForExit(host_pid);

  const next = await box.connect();
  const { execution, resource } = await next.terminal.operation(lookup);
  expect(execution).toMatchObject({ state: "lost" });
  await expect(next.relaunch(`^${resource}`)).rejects.toMatchObject({
    code: "execution_uncertain",
  });
  await next.kill(`^${resource}`);
  expect((await next.terminal.operation(lookup)).execution).toMatchObject({ state: "abandoned" });
});

it("starts one process for 20 clients that race one key, and none after a reboot", async () => {
  await using box = new Sandbox();
  const phux = await box.connect();
  const { request } = createRequest((await phux.new({ name: "work", empty: true })).key);
  const clients = await Promise.all(Array.from({ length: 20 }, () => box.connect()));
  const receipts = await Promise.all(clients.map(({ terminal }) => terminal.create(request)));

  const [first, ...others] = receipts.filter(({ replayed }) => !replayed);
  expect(others).toEqual([]);
  for (const receipt of receipts) expect({ ...receipt, replayed: false }).toEqual(first);
  expect((await phux.panes()).panes).toHaveLength(1);
  await expect.poll(() => readStartedPids(box, request.idempotency_key)).toHaveLength(1);

  await killHost(box);
  expect(await (await box.connect()).terminal.create(request)).toMatchObject({
    replayed: true,
    resource: first!.resource,
    terminal: null,
    terminal_id: null,
  });
  expect(readStartedPids(box, request.idempotency_key)).toHaveLength(1);
});
