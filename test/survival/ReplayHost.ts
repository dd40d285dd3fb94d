// A host program that gives its server a release's recorded state. The recorded processes no longer
// exist, so each pane gets a new `cat`, which takes over the recorded process id.
// Arguments: the socket, the path of the recording, and the recorded process id of the agent.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { acquireClaims } from "../../apps/server/src/pty-host/Claims.ts";
import { Supervisor } from "../../apps/server/src/pty-host/Supervisor.ts";
import { PtyHost } from "../../packages/substrate/src/pty-host/PtyHost.ts";
import { scenarioPanes } from "./Scenario.ts";

const [socket, recordingPath, recordedAgentPid] = process.argv.slice(2);
const recording = JSON.parse(readFileSync(recordingPath, "utf8"));
const agentPaneId = Number(scenarioPanes.agent.slice(1));

class ReplayHost extends PtyHost {
  override attach(server) {
    const hello = recording.find(({ message }) => message.type === "hello").message;
    let isReplaying = true;
    const channel = {
      batchWrites: (action) => action(),
      send(message, body) {
        if (!isReplaying) server.send(message, body);
        else if (message.type === "spawned") {
          const { pane, pid, tty } = message.pane;
          Object.assign(
            hello.panes.find((recorded) => recorded.pane === pane),
            { pid, tty },
          );
        }
      },
    };
    super.attach(channel, 0);
    for (const { pane, cols, rows } of hello.panes) {
      const argv = ["bash", "-c", `exec -a ${pane === agentPaneId ? "claude" : "cat"} cat`];
      const launch = { argv, cwd: "/", env: { PATH: process.env.PATH }, cols, rows, piped: false };
      this.handleMessage({ type: "spawn", request: 0, pane, launch });
    }
    isReplaying = false;

    const agentPid = hello.panes.find(({ pane }) => pane === agentPaneId).pid;
    for (const { message, base64 } of recording) {
      const text = Buffer.from(base64, "base64").toString("latin1");
      const isAgentState = message.key === `pane/${agentPaneId}/agent/state`;
      const body = isAgentState ? text.replaceAll(`"${recordedAgentPid}"`, `"${agentPid}"`) : text;
      server.send(message, [Buffer.from(body, "latin1")]);
    }
  }
}

const claims = await acquireClaims(socket, (client) => supervisor.acceptClient(client));
const build = { nodePath: process.execPath, directory: join(import.meta.dirname, "../../dist") };
const supervisor = new Supervisor(build, { socket }, new ReplayHost(() => `${socket}.d`), {
  onReady: () => console.log("ready"),
  onStopped() {
    claims.socket.release();
    process.kill(process.pid, "SIGKILL");
  },
});
process.on("SIGTERM", () => supervisor.stopServer());
await supervisor.startServer();
