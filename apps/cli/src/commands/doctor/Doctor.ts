import { toPhuxError } from "@phux/protocol/PhuxError";
import type { Context } from "../../Context.ts";
import type { Document } from "../Documents.ts";
import { fileChecks } from "./FileChecks.ts";
import { type CheckResult, createFailure, type Finding } from "./Finding.ts";
import * as serverChecks from "./ServerChecks.ts";

/** Runs every applicable check, without starting a server or repairing anything. */
export async function runDoctorChecks(cli: Context): Promise<Document<"doctor">> {
  cli.requireLocalMachine("doctor");
  const checks: Finding[] = [];
  /** Records the results under `name`, and returns whether the first one is not a failure. */
  const runCheck = async (
    name: string,
    getResults: () => CheckResult[] | Promise<CheckResult[]>,
  ): Promise<boolean> => {
    let results: CheckResult[];
    try {
      results = await getResults();
    } catch (cause) {
      const { message, remedy } = toPhuxError(cause);
      results = [createFailure(message, remedy)];
    }
    checks.push(...results.map((result) => ({ name, ...result })));
    return results[0]?.status !== "fail";
  };

  for (const [name, getResults] of Object.entries(fileChecks)) await runCheck(name, getResults);
  if (await runCheck("socket", () => serverChecks.checkSocket(cli))) {
    const phux = (await runCheck("server", () => serverChecks.checkServer(cli)))
      ? await cli.connectIfRunning()
      : undefined;
    if (phux) {
      await runCheck("version", () => serverChecks.checkVersion(phux));
      await runCheck("crashes", async () => serverChecks.checkCrashes(await phux.status()));
    }
    await runCheck("pane", () => serverChecks.checkPaneEnvironment(cli, phux));
    await cli.disconnect();
  }
  const failed = checks.filter(({ status }) => status === "fail").length;
  return { schema_version: 1, ok: failed === 0, failed, checks };
}
