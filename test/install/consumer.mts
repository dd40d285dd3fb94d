// A program outside the repository, which scripts/check-install type-checks and runs.
import { connect, type Output } from "@phux/client";
import { connect as connectEffect } from "@phux/client/effect";
import { Rulebook } from "@phux/detector";
import * as Effect from "effect/Effect";

await using phux = await connect({ start: process.argv[2]! });
await using pane = await phux.pane(await phux.new({ command: ["sh"] }));
const promiseResult: Output<"run"> = await pane.run("echo $((6 * 7))");

// @ts-expect-error `until` must be a string, which shows that the types are not `any`.
export const callWithWrongType = () => pane.wait({ until: 7 });

const program = Effect.gen(function* () {
  const client = yield* connectEffect();
  return yield* (yield* client.pane(pane.terminal)).run("echo $((6 * 7))");
});
const effectResult = await Effect.runPromise(Effect.scoped(program));

console.log(promiseResult.output, effectResult.output, new Rulebook().identify(["claude"])?.kind);
