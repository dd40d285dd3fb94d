import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { ClockService } from "@phux/runtime/Services";
import { createDeadline } from "@phux/runtime/WaitOptions";
import type { Modes } from "@phux/substrate/grid/GridTypes";
import {
  encodePaste,
  findPasteHazard,
  findReplacedControl,
} from "@phux/substrate/input/PasteEncoder";
import { type EncodedKeys, encodeKeys } from "@phux/substrate/input/SendKeysEncoder";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { ConfigStore } from "../../services/ConfigStore.ts";

export const inputHandlers = Effect.gen(function* () {
  const configStore = yield* ConfigStore.Service;
  const clock = yield* ClockService;

  async function sendInput(
    { target, timeout_ms }: { readonly target: string; readonly timeout_ms?: number },
    { targets, signal }: Request,
    encodeInput: (modes: Modes) => EncodedKeys,
  ) {
    const pane = targets.resolveRunningPane(target);
    const deadline = createDeadline(clock, timeout_ms);
    const delivery = await pane.input.sendInput(encodeInput, { signal, deadline });
    return { schema_version: 1, terminal: formatPaneId(pane.id), ...delivery } as const;
  }

  const applyPastePolicy = (text: string): string => {
    const policy = configStore.getConfig().defaults["untrusted-paste"];
    const hazard = findPasteHazard(text);
    if (hazard === undefined || policy === "allow") return text;
    if (policy === "sanitize") return text.replace(/\r\n|[\r\n]/g, " ");
    throw new PhuxError("unsafe_paste", `the untrusted text was not pasted: ${hazard}`);
  };

  return defineHandlers({
    "send-keys": (input, request) =>
      sendInput(input, request, (modes) => encodeKeys(input.keys, input, modes)),

    paste(input, request) {
      const text = input.untrusted ? applyPastePolicy(input.text) : input.text;
      const control = findReplacedControl(text);
      if (control) {
        request.sendNotice(
          `a paste replaces control characters, such as this text's ${control}, with spaces; \`send-keys --literal\` sends them unchanged`,
        );
      }
      return sendInput(input, request, (modes) => ({
        data: encodePaste(text, modes),
        typed: text.replaceAll("\r\n", "\n"),
        interrupts: false,
      }));
    },
  });
});
