import { assert, it } from "@effect/vitest";
import { connect, Phux, PhuxError } from "@phux/client/effect";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { beforeAll } from "vitest";
import { waitForExit } from "../support/Process.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const options = { socket: box.socket, env: box.env };

beforeAll(async () => {
  await box.connect();
});

it.live("controls a pane, including through nested members", () =>
  Effect.gen(function* () {
    const phux = yield* Phux;
    const pane = yield* phux.pane(yield* phux.new({ name: "work" }));
    assert.include(yield* pane.run("echo hi; false"), { exit_code: 1, output: "hi" });
    yield* pane.meta.set("key", "value");
    assert.strictEqual((yield* pane.meta.get("key")).value, "value");
    const { windows } = yield* phux.window.ls({ session: "work" });
    assert.deepEqual(windows[0]!.panes, [pane.terminal]);
    assert.strictEqual((yield* phux.call("status", {})).version, phux.welcome.version);
  }).pipe(Effect.provide(Phux.layer(options))),
);

it.live("sends a request only when its effect is run, and once for each run", () =>
  Effect.gen(function* () {
    const phux = yield* connect(options);
    const count = Effect.map(phux.ls(), ({ sessions }) => sessions.length);
    const create = phux.new({ empty: true });
    const before = yield* count;
    yield* Effect.all([create, create]);
    assert.strictEqual(yield* count, before + 2);
  }),
);

it.live("fails with a PhuxError that can be caught by its tag", () =>
  Effect.gen(function* () {
    const phux = yield* connect(options);
    const code = yield* phux
      .pane("@9999")
      .pipe(Effect.catchTag("PhuxError", (error) => Effect.succeed(error.code)));
    assert.strictEqual(code, "no_such_target");
    const refused = yield* Effect.flip(Stream.runDrain(phux.stream("watch", { target: "@9999" })));
    assert.instanceOf(refused, PhuxError);
    const absent = yield* Effect.flip(connect({ socket: `${box.root}/run/none.sock` }));
    assert.strictEqual(absent.code, "no_server");
  }),
);

it.live("cancels the request of a fiber that is interrupted", () =>
  Effect.gen(function* () {
    const phux = yield* connect(options);
    const started = yield* Deferred.make<number>();
    const onOutput = (chunk: Buffer) => Effect.runSync(Deferred.succeed(started, Number(chunk)));
    const exec = phux.exec(["sh", "-c", "echo $$; exec sleep 99"], { onOutput });
    const fiber = yield* Effect.forkChild(exec);
    const pid = yield* Deferred.await(started);
    yield* Fiber.interrupt(fiber);
    assert.isTrue(yield* Effect.promise(() => waitForExit(pid)));
  }),
);

it.live("streams items, and releases an idle stream on interruption", () =>
  Effect.gen(function* () {
    const phux = yield* connect(options);
    const values = yield* phux.meta.subscribe("count").pipe(
      Stream.map(({ value }) => Number(value)),
      Stream.tap((count) => phux.meta.set("count", String(count + 1))),
      Stream.take(3),
      Stream.runCollect,
    );
    assert.deepEqual(values, [0, 1, 2]);
    const pane = yield* phux.pane(yield* phux.new({ command: ["cat"] }));
    assert.lengthOf(yield* Stream.runCollect(Stream.take(pane.record(), 1)), 1);
    const silent = Stream.runDrain(phux.meta.subscribe("silent"));
    assert.strictEqual((yield* Effect.timeoutOption(silent, 50))._tag, "None");
  }),
);

it.live("closes the connection with its scope, and can be interrupted while connecting", () =>
  Effect.gen(function* () {
    const phux = yield* Effect.scoped(connect(options));
    assert.strictEqual((yield* Effect.flip(phux.ls())).code, "cancelled");

    const { pid } = yield* Effect.promise(() => box.getPids());
    process.kill(pid, "SIGSTOP");
    yield* Effect.addFinalizer(() => Effect.sync(() => process.kill(pid, "SIGCONT")));
    const slowConnect = connect({ ...options, timeout_ms: 600_000 });
    assert.strictEqual((yield* Effect.timeoutOption(slowConnect, 50))._tag, "None");
  }),
);
