import * as Effect from "effect/Effect";
import { inputHandlers } from "./InputHandlers.ts";
import { promptHandlers } from "./PromptHandlers.ts";
import { sessionHandlers } from "./SessionHandlers.ts";
import { startHandlers } from "./StartHandlers.ts";
import { stateHandlers } from "./StateHandlers.ts";
import { turnHandlers } from "./TurnHandlers.ts";
import { waitHandlers } from "./WaitHandlers.ts";

/** Handles `agent.*` and `ask`. */
export const agentHandlers = Effect.gen(function* () {
  return {
    ...(yield* inputHandlers),
    ...(yield* promptHandlers),
    ...(yield* sessionHandlers),
    ...(yield* startHandlers),
    ...(yield* stateHandlers),
    ...(yield* turnHandlers),
    ...(yield* waitHandlers),
  };
});
