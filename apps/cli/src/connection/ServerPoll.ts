import { PhuxError } from "@phux/protocol/PhuxError";
import { systemClock } from "@phux/runtime/Clock";
import { createDeadline, pollUntil } from "@phux/runtime/WaitOptions";

const timeoutMs = 30_000;
const intervalMs = 10;

/** Polls `getResult` for a change that emits no event, such as the exit of a non-child process. */
export async function pollServer<Result>(
  timeoutMessage: string,
  getResult: () => Promise<Result | undefined> | Result | undefined,
): Promise<Result> {
  const deadline = createDeadline(systemClock, timeoutMs);
  const result = await pollUntil(systemClock, { deadline }, intervalMs, getResult);
  if (result !== undefined) return result;
  throw new PhuxError("server_unresponsive", `${timeoutMessage} within ${timeoutMs / 1000} s`, {
    remedy: "see `phux server logs`",
  });
}
