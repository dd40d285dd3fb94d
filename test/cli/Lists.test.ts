import { expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();

async function createSession(name, paneCount) {
  const phux = await sandbox.connect({ start: true });
  const panes = Array.from({ length: paneCount }, () => ({ command: ["cat"] }));
  const archive = { schema_version: 2, sessions: [{ name, windows: [{ panes }] }] };
  await phux.call("workspace.restore", { archive });
  return (await phux.call("pane.ls", { session: name })).panes.map(({ terminal }) => terminal);
}

it("kills the panes that several indexed targets matched before the first kill", async () => {
  const [first, second] = await createSession("indexed", 3);
  const { killed } = await sandbox.runJson("kill", "indexed:0.0", "indexed:0.1", first);
  expect(killed).toEqual([first, second]);
});

it("kills the other targets if one is missing, and exits 1", async () => {
  const [pane] = await createSession("partial", 2);
  expect(await sandbox.runCli("kill", "@999", pane)).toMatchObject({
    code: 1,
    stdout: `killed ${pane}\n`,
    stderr: expect.stringContaining("@999"),
  });
});

it("lists only the agents of a target", async () => {
  await createSession("other", 1);
  const panes = await createSession("listed", 2);
  const { agents } = await sandbox.runJson("agent", "list", "listed");
  expect(agents.map(({ terminal }) => terminal)).toEqual(panes);
});

it("waits for any state in a comma-separated --until", async () => {
  const [pane] = await createSession("states", 1);
  await sandbox.runOk("agent", "set", pane, "--name", "robo", "--state", "blocked");
  const output = await sandbox.runOk(
    "agent",
    "wait",
    pane,
    "--until",
    "done,blocked",
    "--or-current",
  );
  expect(output).toContain("blocked");
});
