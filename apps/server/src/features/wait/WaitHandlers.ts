import type { Input } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { ClockService } from "@phux/runtime/Services";
import { createDeadline, waitForEvent } from "@phux/runtime/WaitOptions";
import { CheckThrottle } from "@phux/substrate/pane/CheckThrottle";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { describeExit } from "../../services/PaneDocuments.ts";
import { PaneLifecycle } from "../../services/PaneLifecycle.ts";
import { describeScreen } from "../../services/ScreenDocuments.ts";
import { createWaitCondition } from "./WaitConditions.ts";

function checkExclusiveFields(input: Input<"wait">, fields: (keyof Input<"wait">)[]): void {
  const givenFields = fields.filter((field) => input[field]);
  if (givenFields.length < 2) return;
  const names = givenFields.map((field) => `\`${field}\``).join(" and ");
  throw new PhuxError("invalid_argument", `${names} are mutually exclusive`);
}

export const waitHandlers = Effect.gen(function* () {
  const lifecycle = yield* PaneLifecycle.Service;
  const clock = yield* ClockService;

  return defineHandlers({
    async wait(input, request) {
      checkExclusiveFields(input, ["until", "regex", "free", "exit"]);
      checkExclusiveFields(input, ["include_input", "output_only"]);
      const pane = request.targets.resolvePane(input.target, "lingering");
      const condition = createWaitCondition(pane, input, request, clock);
      const waitOptions = {
        signal: request.signal,
        deadline: createDeadline(clock, input.timeout_ms),
      };

      // If its text was lost, such a wait would never end. It ends when the command has finished.
      const isUnbounded = input.timeout_ms === undefined && input.from_line === undefined;
      const result = await waitForEvent<"met" | "closed" | "reset" | "timed_out">(
        clock,
        waitOptions,
        (settle) => {
          const checkCondition = (): void => {
            if (condition.isMet(checkCondition)) settle("met");
            else if (pane.hasExited) settle("closed");
            else if (isUnbounded && condition.hasLostText?.() && pane.prompt.isWaiting) {
              settle("timed_out");
            }
          };
          const throttle = new CheckThrottle(pane, checkCondition);
          const removeObserver = pane.addObserver(
            {
              onChange: throttle.requestCheck,
              onExit: checkCondition,
              onScroll: condition.onScroll,
              onBeforeErase: condition.onBeforeErase,
              onReset: () => settle("reset"),
            },
            "requests",
          );
          throttle.requestCheck();
          return () => {
            throttle.cancelCheck();
            removeObserver();
          };
        },
      ).finally(condition.dispose);
      if (result === "reset") {
        const message = `the emulator of @${pane.id} was reset during the wait, and its screen was lost`;
        throw new PhuxError("emulator_failed", message);
      }

      const outcome = result ?? "timed_out";
      const exit = describeExit(lifecycle, pane) ?? undefined;
      const match = condition.getMatch?.();
      const document = { ...describeScreen(pane), outcome, match, exit } as const;
      if (outcome === "met") return document;
      if (condition.hasLostText?.()) {
        const message = `no line of @${pane.id} matched, but some of its output was discarded before the wait could search it`;
        throw new PhuxError("output_lost", message, { document });
      }
      throw outcome === "closed"
        ? new PhuxError("pane_closed", `@${pane.id} closed before the wait was met`, { document })
        : new PhuxError("timed_out", `the wait on @${pane.id} timed out`, { document });
    },
  });
});
