import { connect, type Phux, PhuxError } from "@phux/client";
import { beforeAll, describe, expect, it } from "vitest";
import { openPane, openScript } from "../support/panes.ts";
import { waitForExit } from "../support/Process.ts";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
let phux: Phux;

beforeAll(async () => {
  phux = await box.connect();
});

it("returns the JSON that the CLI prints", async () => {
  const pane = await openScript(phux, "echo hello; exec cat");
  await pane.wait({ until: "hello" });
  expect(await pane.snapshot()).toEqual(await box.runJson("snapshot", pane.terminal));
  expect(await phux.tree()).toEqual(await box.runJson("tree"));
});

it("keeps addressing the same pane after its selector matches another", async () => {
  const [first, second] = [await openPane(phux, ["cat"]), await openPane(phux, ["cat"])];
  await first.tag(["pinned"]);
  const pinned = await phux.pane("#pinned");
  await first.untag(["pinned"]);
  await second.tag(["pinned"]);
  expect((await pinned.sendKeys(["a"])).terminal).toBe(first.terminal);
});

it("keeps concurrent input in the order of the calls", async () => {
  const pane = await openScript(phux, "stty -echo; echo ready; cat", { cols: 500 });
  await pane.wait({ until: "ready" });
  const words = Array.from({ length: 100 }, (_, index) => `${index},`);
  await Promise.all(
    words.map((word, index) => (index % 2 ? pane.paste(word) : pane.sendKeys([word]))),
  );
  await pane.sendKeys(["last", "Enter"]);
  const { match } = await pane.wait({ until: "last", include_input: true });
  expect(match).toBe(`${words.join("")}last`);
});

describe("errors", () => {
  it("are PhuxErrors with a code, a remedy and the partial result", async () => {
    const pane = await openScript(phux, "echo shown; cat");
    await pane.wait({ until: "shown" });
    const error = await pane.wait({ until: "never", timeout_ms: 1 }).catch((cause) => cause);
    expect(error).toBeInstanceOf(PhuxError);
    expect(error).toMatchObject({
      code: "timed_out",
      exit_code: 124,
      remedy: expect.stringContaining("snapshot"),
    });
    expect(error.document.lines[0]).toBe("shown");
  });

  it("reject, and are never thrown, for input of the wrong shape", async () => {
    const pane = await openPane(phux, ["cat"]);
    for (const call of [
      pane.wait({ untill: "typo" } as never),
      pane.sendKeys("text" as never),
      pane.resize({ cols: NaN, rows: 1 }),
      pane.resize({ cols: 1n, rows: 1 } as never),
      phux.call("kill", undefined as never),
    ].map((call) => call.catch((error) => error))) {
      expect(await call).toMatchObject({ name: "PhuxError", code: "invalid_argument" });
    }
    await expect(phux.call("nope" as never, {} as never)).rejects.toMatchObject({
      code: "unsupported_server",
      outcome: "not_sent",
    });
  });

  it("report that there is no server, or it cannot be started, or has been stopped", async () => {
    await using isolatedBox = new Sandbox();
    const { socket } = isolatedBox;
    await expect(connect({ socket })).rejects.toMatchObject({ code: "no_server" });
    await expect(connect({ socket, start: "/no/such" })).rejects.toMatchObject({
      code: "no_server",
    });
    const client = await isolatedBox.connect();
    const stream = Array.fromAsync(client.watch()).catch((error) => error);
    await waitForExit((await client.server.stop()).host_pid);
    expect(await stream).toMatchObject({ code: "server_disconnected" });
    await expect(client.ls()).rejects.toMatchObject({ code: "no_server", outcome: "not_sent" });
  });
});

describe("a signal", () => {
  it("that has aborted sends nothing", async () => {
    const signal = AbortSignal.abort();
    const notSent = { code: "cancelled", outcome: "not_sent" };
    await expect(phux.meta.set("key", "value", { signal })).rejects.toMatchObject(notSent);
    await expect(phux.withSignal(signal).meta.set("key", "value")).rejects.toMatchObject(notSent);
    await expect(box.connect({ signal })).rejects.toMatchObject({ code: "cancelled" });
    expect((await phux.meta.get("key")).value).toBeNull();
  });

  it("cancels a run that is queued, which then never starts", async () => {
    await box.runScript("mkfifo first");
    const pane = await openPane(phux, ["bash"]);
    const first = pane.run("cat ~/first");
    const abort = new AbortController();
    const queued = pane.run("touch ~/second", { signal: abort.signal });
    abort.abort();
    await expect(queued).rejects.toMatchObject({ code: "cancelled" });
    await box.runScript("echo done > first");
    expect((await first).output).toBe("done");
    expect((await pane.run("test -e ~/second")).exit_code).toBe(1);
  });

  it("ends the program of an exec", async () => {
    const abort = new AbortController();
    let pid = 0;
    const onOutput = (chunk: Buffer) => ((pid = Number(chunk)), abort.abort());
    await expect(
      phux.exec(["sh", "-c", "echo $$; exec sleep 99"], { signal: abort.signal, onOutput }),
    ).rejects.toMatchObject({ code: "cancelled" });
    expect(await waitForExit(pid)).toBe(true);
  });
});

describe("a stream", () => {
  it("yields a key's value and changes, and ends without an error on an abort", async () => {
    const abort = new AbortController();
    const changes = phux.meta.subscribe("streamed", { signal: abort.signal });
    await phux.meta.set("streamed", "a");
    await phux.meta.delete("streamed");
    const values: unknown[] = [];
    for await (const { value } of changes) if (values.push(value) === 3) abort.abort();
    expect(values).toEqual([null, "a", null]);
  });

  it("resumes from its cursor", async () => {
    const readFirstCreatedSession = async (events: ReturnType<Phux["watch"]>) => {
      for await (const event of events) if (event.event === "session_created") return event.name;
      return undefined;
    };
    const events = phux.watch();
    for (const name of ["one", "two"]) await phux.new({ name, empty: true });
    expect(await readFirstCreatedSession(events)).toBe("one");
    expect(await readFirstCreatedSession(phux.watch({ after: events.cursor }))).toBe("two");
  });

  it("throws the server's error from its loop and from `ready`", async () => {
    const events = phux.stream("watch", { target: "@9999" });
    await expect(events.ready).rejects.toMatchObject({ code: "no_such_target" });
    await expect(Array.fromAsync(events)).rejects.toMatchObject({ code: "no_such_target" });
  });
});

it("kills a pane, ends a stream and closes a connection with `await using`", async () => {
  let pid: number;
  let events: Promise<unknown[]>;
  let pending: Promise<unknown>;
  const survivingPane = await openPane(phux, ["cat"]);
  {
    await using client = await box.connect();
    await using pane = await openPane(client, ["cat"]);
    await using killedPane = await openPane(client, ["cat"]);
    await using stream = survivingPane.meta.subscribe("key");
    await killedPane.kill();
    pid = (await pane.procs()).procs[0]!.pid;
    events = Array.fromAsync(stream);
    pending = client
      .call("resource.wait", { target: survivingPane.terminal })
      .catch((error) => error);
  }
  expect(await waitForExit(pid)).toBe(true);
  expect(await events).toEqual([{ key: "key", value: null }]);
  expect(await pending).toMatchObject({ code: "cancelled" });
  expect(await survivingPane.show()).toMatchObject({ lifecycle: "running" });
});

it("refuses a result that names no pane, instead of selecting the focused one", async () => {
  await using isolatedBox = new Sandbox();
  const phux = await isolatedBox.connect();
  const pane = await phux.pane(await phux.new({ command: ["cat"] }));
  for (const result of [
    await phux.new({ empty: true }),
    await pane.resize({ cols: 50, rows: 9 }),
  ]) {
    await expect(phux.pane(result)).rejects.toMatchObject({ code: "no_such_target" });
  }
});
