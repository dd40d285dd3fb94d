import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { killHost, preloadScript, readServerLog } from "../support/faults.ts";
import { hasProgram } from "../support/programs.ts";
import { captureAllText, openScript } from "../support/panes.ts";
import { waitForExit, isRunning } from "../support/Process.ts";
import { Sandbox } from "../support/Sandbox.ts";

const timeout_ms = 30_000;

it("recovers sessions and layouts after the host is killed, and restores their panes", async () => {
  await using box = new Sandbox();
  const phux = await box.connect();
  const createScriptOptions = (text: string) => ({ command: ["sh", "-c", text], cwd: "/usr" });
  const greetingOptions = {
    ...createScriptOptions('echo "$WORD from $PWD"; exec cat'),
    env: { WORD: "hello" },
  };
  const first = await phux.pane(await phux.new({ name: "work", ...greetingOptions }));
  await first.split({ direction: "right", ratio: 0.3, ...greetingOptions });
  const hangupIgnoringPane = await phux.pane(
    await phux.window.new({
      name: "w",
      ...createScriptOptions("trap '' HUP; echo ready; exec sleep 60"),
    }),
  );
  await hangupIgnoringPane.wait({ until: "ready" });
  const [a, b, survivor] = (await phux.panes()).panes.map(({ pid }) => pid!);
  const readLayout = async (client: typeof phux) =>
    JSON.stringify(await client.tree(), (key, value) =>
      key === "pane" ? value.resource : /^(panes|revision)$/.test(key) ? undefined : value,
    );
  const layout = await readLayout(phux);

  await killHost(box);
  await Promise.all([waitForExit(a!), waitForExit(b!)]);
  const next = await box.connect();
  try {
    expect(await readLayout(next)).toBe(layout);
    expect((await next.panes()).panes).toMatchObject(
      ["completed", "completed", "lost"].map((state) => ({ state, readable: false })),
    );
    await expect(next.call("resource.wait", { target: first.terminal })).rejects.toMatchObject({
      document: { exit: null, evidence_lost: true },
    });

    const { restored, failed } = await next.restore();
    expect(failed).toMatchObject([{ code: "execution_uncertain" }]);
    expect(restored.map(({ terminal }) => terminal)).toEqual(["@4", "@5"]);
    await (await next.pane("@5")).wait({ until: "hello from /usr", timeout_ms });
  } finally {
    process.kill(survivor!, "SIGKILL");
  }
  await waitForExit(survivor!);
  const { restored } = await next.restore();
  expect(restored).toMatchObject([{ terminal: "@6" }]);
  expect(await readLayout(next)).toBe(layout);
});

it.skipIf(process.platform !== "linux" || !hasProgram("prlimit"))(
  "starts no process on a full disk, and writes pending changes once space is free",
  async () => {
    await using box = new Sandbox();
    const phux = await box.connect();
    const session = (await phux.new({ name: "work", empty: true })).key;
    const createRequest = (...argv: string[]) => ({
      session,
      idempotency_key: randomBytes(16).toString("hex"),
      argv,
    });
    const running = createRequest("sh", "-c", "read _; exit 5");
    const pane = await phux.pane(await phux.terminal.create(running));
    const { pid } = await box.getPids();
    const limitFileSize = (bytes: string) =>
      box.spawn("prlimit", "--pid", pid, `--fsize=${bytes}:`).finished;
    const tree = await phux.tree();

    await limitFileSize("0");
    const touch = createRequest("touch", join(box.home, "ran"));
    await expect(phux.terminal.create(touch)).rejects.toMatchObject({
      code: "store_failure",
      outcome: "refused",
    });
    for (const verb of [["new", "-s", "b"], ["spawn"], ["exec"]]) {
      expect((await box.runFailing(...verb, "--", ...touch.argv)).code).toBe("store_failure");
    }
    expect(await phux.tree()).toEqual(tree);
    expect(existsSync(join(box.home, "ran"))).toBe(false);

    await pane.sendKeys(["Enter"]);
    expect((await pane.exited()).exit).toMatchObject({ status: 5 });
    const readExecution = async () => (await phux.terminal.create(running)).execution;
    expect(await readExecution()).toMatchObject({ state: "running", persistence_pending: true });

    await limitFileSize("unlimited");
    await expect.poll(readExecution, { timeout: timeout_ms }).toMatchObject({
      outcome: { type: "exited", code: 5 },
      persistence_pending: false,
    });
    expect((await phux.terminal.create(touch)).replayed).toBe(false);
    expect((await box.getPids()).pid).toBe(pid);
  },
);

it("refuses a damaged store, and does not modify it", async () => {
  await using box = new Sandbox();
  await box.createPane("cat");
  const { store } = await box.runJson("status");
  await box.runOk("server", "stop");
  const originalBytes = readFileSync(store);

  for (const corruptBytes of [
    Buffer.from("not a database, but long enough to be taken for the start of one\n".repeat(9)),
    originalBytes.subarray(0, 8192),
    Buffer.from(originalBytes).fill(0xff, 4096, 12_288),
    Buffer.from(originalBytes.toString("latin1").replace('"windows"', '"wondows"'), "latin1"),
  ]) {
    writeFileSync(store, corruptBytes);
    const error = await box.runFailing("new", "-s", "b", "--", "touch", "ran");
    expect(error).toMatchObject({ code: "store_failure", message: expect.stringContaining(store) });
    expect(readFileSync(store).equals(corruptBytes)).toBe(true);
  }
  expect(existsSync(join(box.home, "ran"))).toBe(false);
  writeFileSync(store, originalBytes);
  await box.runOk("server", "start");
  expect((await box.runJson("ls")).sessions).toMatchObject([{ name: "session1" }]);
});

it.for([
  ["throws", 'throw new RangeError("POISON")', 0],
  ["crashes the server", 'process.kill(process.pid, "SIGKILL")', 4],
] as const)("resets only the pane whose output %s", async ([, failure, maxCrashCount]) => {
  await using box = new Sandbox();
  // The emulator searches all of its input for line feeds, so the patched `indexOf` receives it.
  preloadScript(
    box,
    ["server"],
    `const { indexOf } = Buffer.prototype;
    Buffer.prototype.indexOf = function (value, ...rest) {
      if (value === 0x0a && indexOf.call(this, "POISON") >= 0) ${failure};
      return indexOf.call(this, value, ...rest);
    };`,
  );
  const phux = await box.connect();
  const otherPane = await openScript(phux, "echo untouched; cat");
  const pane = await openScript(phux, "echo before; read _; echo POISON; read _; echo after; cat");
  await otherPane.wait({ until: "untouched" });
  await pane.wait({ until: "before" });

  const events = phux.watch();
  await pane.sendKeys(["Enter"]).catch(() => {});
  for await (const event of events) {
    if (event.event !== "emulator_reset") continue;
    expect(event.terminal).toBe(pane.terminal);
    break;
  }
  await pane.sendKeys(["Enter"]);
  await pane.wait({ until: "after", timeout_ms });
  await box.runOk("server", "restart");
  expect((await captureAllText(pane)).trim()).toBe("after");
  expect(await captureAllText(otherPane)).toBe("untouched\n");
  expect(readServerLog(box).split("SIGKILL").length - 1).toBeLessThanOrEqual(maxCrashCount);
  expect(readServerLog(box)).not.toContain("POISON");
});

it("reports a host that is too old for the build on disk, and stops nothing", async () => {
  await using box = new Sandbox();
  preloadScript(
    box,
    ["server"],
    `if (process.argv[2] === "--check") {
      const { log } = console;
      console.log = (text) => log(text.replace(/\\d+/, (version) => Number(version) + 1));
    }`,
  );
  const pane = await box.createPane();
  const before = await box.getPids();
  const shell = Number(await box.runOk("run", pane, "echo $$"));
  const error = await box.runFailing("server", "restart");
  expect(error).toMatchObject({ code: "host_too_old", remedy: expect.stringContaining("--hard") });
  expect(await box.getPids()).toEqual(before);
  expect(isRunning(shell)).toBe(true);
});
