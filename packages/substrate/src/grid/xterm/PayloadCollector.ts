// Collects the payloads of OSC and DCS. xterm's own collector holds up to ten million characters
// as a chain of one-character strings, which takes hundreds of megabytes.
import type { PayloadHandler } from "./Internals.ts";

/** Passes each complete payload of at most `maxLength` characters to `handlePayload`. */
export function createPayloadCollector(
  maxLength: number,
  handlePayload: (payload: string) => void,
): PayloadHandler {
  let payload = "";
  let length = 0;
  const resetPayload = () => {
    payload = "";
    length = 0;
  };
  const appendData: PayloadHandler["put"] = (data, from, to) => {
    length += to - from;
    if (length > maxLength) payload = "";
    else payload += Reflect.apply(String.fromCodePoint, undefined, data.subarray(from, to));
  };
  const finishPayload = (isComplete: boolean) => {
    const collected = isComplete && length <= maxLength ? payload : undefined;
    resetPayload();
    if (collected !== undefined) handlePayload(collected);
    return true;
  };
  return {
    start: resetPayload,
    put: appendData,
    end: finishPayload,
    hook: resetPayload,
    unhook: finishPayload,
  };
}
