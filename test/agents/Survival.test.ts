import { describe, expect, it } from "vitest";
import { getAgentEntry, StandIns } from "./StandIns.ts";

const agents = new StandIns();
const { sandbox } = agents;

const serverTerminations = {
  restart: () => sandbox.runOk("server", "restart"),
  crash: async () => process.kill((await sandbox.getPids()).pid, "SIGKILL"),
};

describe.each(Object.entries(serverTerminations))("across a server %s", (_, terminateServer) => {
  it("keeps names, questions, sessions, turns and keys, and starts no extra turn", async () => {
    const [pane, asking] = [await agents.startAgent(["--status"]), await agents.createPane("cat")];
    const idempotency_key = pane.terminal.slice(1).padStart(32, "c");
    const first = await pane.agent.prompt("hello", { wait: true, idempotency_key });
    await pane.agent.openSession({ provider: "claude" });
    await pane.agent.emit({ type: "tool_end" });
    const { turn, question } = await pane.agent.prompt("ask 0", { wait: true });
    await asking.agent.ask({ id: "q", question: "Go on?" });
    const before = await Promise.all([
      getAgentEntry(pane),
      getAgentEntry(asking),
      pane.agent.log(),
    ]);

    await terminateServer();
    const [entry, asked, log] = before;
    const { sources: _sources, ...durableFields } = entry;
    expect(await getAgentEntry(pane)).toMatchObject(durableFields);
    expect([await getAgentEntry(asking), await pane.agent.log()]).toEqual([asked, log]);
    expect((await pane.agent.read({ turn: first.turn })).text).toBe("you said hello");
    expect((await pane.agent.prompt("hello", { idempotency_key })).turn).toBe(first.turn);
    await pane.agent.answer({ id: question!.id, choice: 1 });
    expect((await pane.agent.wait({ turn })).outcome).toBe("finished");
    expect(agents.readPrompts(pane)).toEqual(["hello", "ask 0"]);
  });

  it("lets a prompt that is waiting finish, submitted once", async () => {
    const pane = await agents.startAgent(["--status"]);
    const working = pane.agent.wait({ until: ["working"] });
    const done = pane.agent.wait({ until: ["done"] });
    const prompted = pane.agent.prompt("work 2500", { wait: true });
    await working;
    await terminateServer();
    expect(await prompted).toMatchObject({ outcome: "finished" });
    expect(await done).toMatchObject({ edge: { from: "working", to: "done" } });
    expect(agents.readPrompts(pane)).toEqual(["work 2500"]);
  });
});
