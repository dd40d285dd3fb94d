import { expect, it } from "vitest";
import { createSeededRandom, killServer } from "../support/faults.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();

it("keeps a command whose reader is paused for longer than a new server's grace period", async () => {
  const [reader, control] = [await sandbox.connect(), await sandbox.connect()];
  const [paused, resumed] = [Promise.withResolvers(), Promise.withResolvers()];
  let lineCount = 0;
  const result = reader.exec(["seq", "1000000"], {
    onOutput(chunk) {
      lineCount += chunk.toString().split("\n").length - 1;
      paused.resolve();
      return resumed.promise;
    },
  });
  await paused.promise;
  // No client reads this later command, so its end shows that the grace period has passed.
  const unreadStart = { command: ["sleep", "600"], start_key: "unread" };
  const { terminal: target } = await control.call("exec.start", unreadStart);
  await killServer(control);
  await control.call("wait", { target, exit: true });
  resumed.resolve();
  expect((await result).exit_code).toBe(0);
  expect(lineCount).toBe(1_000_000);

  for (const retry_host of [control.welcome.host, "another host"]) {
    await expect(control.call("exec.start", { ...unreadStart, retry_host })).rejects.toMatchObject({
      code: "outcome_unknown",
    });
  }
});

it("runs each command exactly once while servers are killed", async () => {
  const [phux, control] = [await sandbox.connect(), await sandbox.connect()];
  const getRandom = createSeededRandom();
  const logPath = sandbox.writeFile("starts", "");
  const numbers = Array.from({ length: 30 }, (_, index) => `${index}`);
  for (let offset = 0; offset < numbers.length; offset += 6) {
    const { pid } = await control.status();
    const batch = numbers.slice(offset, offset + 6);
    const killIndex = Math.floor(getRandom() * batch.length);
    const results = batch.map((number, index) =>
      phux.exec(["sh", "-c", `echo ${number} | tee -a "$0"`, logPath], {
        keep: offset === 12,
        onStart: () => index === killIndex && process.kill(pid, "SIGKILL"),
      }),
    );
    expect((await Promise.all(results)).map(({ output }) => output.trim())).toEqual(batch);
  }
  expect(sandbox.readFile("starts").trim().split("\n").toSorted()).toEqual(numbers.toSorted());
});

it("does not report a started command as not sent", async () => {
  const phux = await sandbox.connect();
  const controller = new AbortController();
  const options = { signal: controller.signal, onStart: () => controller.abort() };
  await expect(phux.exec(["sleep", "600"], options)).rejects.toMatchObject({
    code: "cancelled",
    outcome: "committed",
  });
});
