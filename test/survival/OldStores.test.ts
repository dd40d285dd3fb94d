// Each release that changes the stored format adds a store with the same contents, and none is ever
// rewritten. Their receipts are dated in the year 3000, so that they do not expire.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { linkRobo, readStartLine } from "../plugins/Robo.ts";
import { Sandbox } from "../support/Sandbox.ts";

const storesDirectory = join(import.meta.dirname, "stores");

it.for(readdirSync(storesDirectory))("opens the store of release %s whole", async (file) => {
  await using box = new Sandbox();
  await linkRobo(box);
  await box.runOk("server", "start");
  const { store } = await box.runJson("status");
  await box.runOk("server", "stop");
  writeFileSync(store, readFileSync(join(storesDirectory, file)));

  const phux = await box.connect();
  const { sessions } = await phux.tree();
  const split = { orientation: "side_by_side", ratio: 0.3, second: { pane: { terminal: "@2" } } };
  expect(sessions).toMatchObject([
    { name: "empty", windows: [] },
    {
      name: "work",
      windows: [
        { name: "editor", root: split },
        { root: { pane: { name: "job", state: "completed" } } },
        { root: { pane: { state: "failed" } } },
      ],
    },
    { name: "worktree" },
  ]);
  expect((await phux.workspace.save()).sessions[2]!.worktree).toMatch(/\/repo-fix$/);

  const request = { session: sessions[1]!.key, idempotency_key: "1".repeat(32), name: "job" };
  const launchSpec = { argv: ["sh", "-c", "exit 3"], cwd: "/", env: { A: "1" } };
  expect(await phux.terminal.create({ ...request, ...launchSpec })).toMatchObject({
    replayed: true,
    execution: { outcome: { type: "exited", code: 3 } },
  });

  expect((await phux.restore()).restored).toMatchObject([
    { terminal: "@7" },
    { terminal: "@8" },
    { terminal: "@9" },
  ]);
  const screen = await (await phux.pane("@7")).wait({ until: "héllo from /usr" });
  expect(screen).toMatchObject({ cols: 100, rows: 30 });
  expect(await readStartLine(box, "@9")).toMatch(/<--continue>\n<talk-1>[^]*in=\/usr/);
});
