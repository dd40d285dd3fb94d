// The state that an upgrade must preserve. It uses only the wire protocol, so it runs on any release.
import { createHash } from "node:crypto";
import type { Phux } from "@phux/client";

export const scenarioPanes = { shell: "@1", agent: "@2", question: "@3", exec: "@4" };
export const promptKey = "c".repeat(32);

/** Creates a host state entry of every kind. Needs a new server, and a stand-in `claude` on PATH. */
export async function populateServer(phux: Phux): Promise<void> {
  const shell = await phux.pane(await phux.new({ name: "work", cwd: "/" }));
  const agent = await phux.pane(await shell.split({ direction: "right", cwd: "/" }));
  const question = await phux.pane(await phux.new({ name: "other", cwd: "/", command: ["cat"] }));

  // Each of these panes prints enough for a checkpoint, which holds the recording and exec buffers.
  const padding = `i=0; while [ $((i += 1)) -le 9000 ]; do printf '\\033[0m'; done`;
  phux
    .exec(["sh", "-c", `${padding}; echo exec ready; exec sleep 600`], { cwd: "/" })
    .catch(() => {});
  void Array.fromAsync(shell.record()).catch(() => {});
  await shell.run(`seq -f 'line %.0f héllo' 2500`);
  await shell.wait({ idle_ms: 1000 });
  await shell.run("printf '\\033]2;a title\\a\\033[31mafter the checkpoint\\033[m\\n'");
  await shell.resize({ cols: 100, rows: 30 });
  await shell.tag(["build", "ci"]);
  await shell.meta.set("note", "\ufeffof the pane");
  await phux.meta.set("a/note", "of the server");

  await agent.agent.start({ name: "reviewer", kind: "claude", args: ["--status"] });
  await agent.agent.prompt("hello", { wait: true, idempotency_key: promptKey });
  await agent.agent.openSession({ provider: "claude" });
  await agent.agent.emit({ type: "tool_end" });
  await agent.agent.prompt("lines 3", { wait: true });
  await agent.sendKeys(["x", "BSpace"]);
  await question.agent.ask({ id: "q", question: "Continue?" });

  const view = "1".repeat(32);
  const attachment = phux.stream("view.attach", { view, session: "work" })[Symbol.asyncIterator]();
  await attachment.next();
  await phux.call("view.focus", { view, session: "work", pane: agent.terminal });
  await attachment.return?.();
  await phux.call("view.colors", { foreground: "#112233", background: "#445566" });
  await phux.call("host.link", { start: true });
}

/** Returns a function for each part of the state, which reads that part as a client does. */
export function createStateReaders(phux: Phux): Record<string, () => Promise<unknown>> {
  const { shell, agent, question } = scenarioPanes;
  const readScreen = async (target: string) =>
    (await phux.call("capture", { target, scrollback: 0, ansi: true })).text;
  const readAgent = async (target: string) => {
    const { record, state, question, turn } = (await phux.call("agent.show", { target }))
      .agents[0]!;
    return { record, state, question, turn };
  };
  return {
    panes: async () =>
      (await phux.panes()).panes.map(({ terminal, session, resource, state }) => ({
        terminal,
        session,
        resource,
        state,
      })),
    shellScreen: async () => {
      const text = await readScreen(shell);
      return { tail: text.slice(-200), sha256: createHash("sha256").update(text).digest("hex") };
    },
    shellTitle: async () => (await phux.call("snapshot", { target: shell })).title,
    agentScreen: () => readScreen(agent),
    tags: async () => (await phux.pane(shell)).tags(),
    paneMetadata: async () => (await (await phux.pane(shell)).meta.get("note")).value,
    globalMetadata: async () => (await phux.meta.get("a/note")).value,
    agent: () => readAgent(agent),
    question: () => readAgent(question),
    latestTurn: () => phux.call("agent.read", { target: agent }),
    firstTurn: async () => {
      const request = { target: agent, text: "hello", idempotency_key: promptKey, wait: true };
      const { turn } = await phux.call("agent.prompt", { ...request, timeout_ms: 500 });
      return phux.call("agent.read", { target: agent, turn });
    },
    sessionLog: async () => (await phux.pane(agent)).agent.log(),
    recentFocus: async () => {
      const request = { view: "2".repeat(32), session: "work", read_only: true };
      for await (const event of phux.stream("view.attach", request)) return event;
    },
    isHub: async () => (await phux.status()).hub,
  };
}

export async function readState(phux: Phux): Promise<Record<string, unknown>> {
  const state: Record<string, unknown> = {};
  for (const [name, readPart] of Object.entries(createStateReaders(phux))) {
    state[name] = await readPart();
  }
  return state;
}
