import { describe, expect, it } from "vitest";
import { createCluster } from "../fleet/Cluster.ts";
import { sshd } from "../fleet/Network.ts";
import { hasProgram } from "../support/programs.ts";
import { readCast, startRecorder } from "./RecordingFixtures.ts";

describe.skipIf(!hasProgram(sshd))("through a hub", () => {
  const { hub, east, spawnOnSatellite } = createCluster();

  it("records a satellite's pane across restarts of both servers, and rejects play on it", async () => {
    const pane = await spawnOnSatellite("east");
    const rec = await startRecorder(hub, pane, "-o", "far.cast");
    for (const [factor, box] of [hub, east].entries()) {
      await box.runOk("server", "restart");
      await expect
        .poll(async () => (await hub.runCli("snapshot", pane)).code, { timeout: 30_000 })
        .toBe(0);
      await hub.runOk("run", pane, `echo =$((${factor + 1} * 21))=`);
    }
    expect(await rec.kill("SIGINT")).toMatchObject({ code: 0 });
    expect(readCast(hub, "far.cast").output.match(/=\d+=/g)).toEqual(["=21=", "=42="]);
    expect((await hub.runFailing("play", "far.cast", pane)).code).toBe("satellite_target");
  });
});
