import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { killAgent, StandIns, waitForState } from "../agents/StandIns.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";
import { TmuxTerminal } from "../tui/TuiFixture.ts";

/** A sandbox with a repository, in which `git` and `phux` run. */
async function createRepository() {
  const box = new Sandbox({ GIT_CONFIG_NOSYSTEM: "1" });
  box.writeFile(
    ".gitconfig",
    "[user]\nname = test\nemail = test@example.invalid\n[status]\nshowUntrackedFiles = no\n",
  );
  box.writeFile("my café/app/file", "text");
  const cwd = join(box.home, "my café/app");
  const sh = async (script: string) => {
    const { code, stdout, stderr } = await box.runScript(`set -e; ${script}`, { cwd });
    expect({ code, stderr }).toMatchObject({ code: 0 });
    return stdout.trim();
  };
  await sh("git init -q -b main; git add .; git commit -qm first");
  return Object.assign(box, {
    cwd,
    sh,
    git: (words: string) => sh(`git ${words}`),
    worktree: (...words: string[]) =>
      box.runJson("worktree", ...words.slice(0, 2), "--repo", cwd, ...words.slice(2)),
    refuses: (...words: string[]) => box.runFailing("worktree", ...words, { cwd }),
  });
}

it("creates, lists, opens and removes a worktree with its session", async () => {
  await using box = await createRepository();
  const path = `${box.cwd}-fix-login`;
  const made = await box.worktree("new", "fix/login");
  expect(made).toMatchObject({
    branch: "fix/login",
    path,
    session: "app-fix-login",
    terminal_id: 1,
  });
  expect(await box.runOk("run", made.session, "git branch --show-current")).toBe("fix/login");
  expect(await box.worktree("open", path)).toEqual(made);
  expect((await box.runJson("worktree", "list", { cwd: path })).worktrees).toMatchObject([
    { path: box.cwd, branch: "main", current: false, bound: false },
    { path, current: true, session: made.session, bound: true },
  ]);
  expect(await box.worktree("remove", "fix/login")).toMatchObject({
    killed_session: true,
    removed: true,
  });
  expect([existsSync(path), (await box.runJson("ls")).sessions]).toEqual([false, []]);
  expect(await box.git("branch --list fix/login")).toBe("fix/login");
});

it("inspects, lists and removes without a server", async () => {
  await using box = await createRepository();
  await box.git("worktree add -q --detach ../loose");
  const head = await box.git("rev-parse HEAD");
  const { repo, worktrees } = await box.runJson("workspace", "inspect", "my café/loose");
  expect(repo).toEqual({
    path: join(box.home, "my café/loose"),
    head,
    branch: null,
    detached: true,
  });
  expect(worktrees.map(({ current }) => current)).toEqual([false, true]);
  expect((await box.runJson("worktree", "ls", { cwd: box.cwd })).worktrees[0].bound).toBeNull();
  expect((await box.worktree("remove", "my café/loose")).killed_session).toBe(false);
  expect((await box.runFailing("workspace", "inspect", "/")).code).toBe("workspace");
  expect((await box.runFailing("ls")).code).toBe("no_server");
});

it("starts a branch from a ref, or from the remote's branch of that name", async () => {
  await using box = await createRepository();
  const first = await box.git("rev-parse HEAD");
  await box.git(
    "remote add origin /nowhere; git update-ref refs/remotes/origin/theirs HEAD; git commit -qm second --allow-empty",
  );
  await box.worktree("new", "old", "--from", "HEAD~");
  await box.worktree("new", "theirs");
  expect(await box.git("rev-parse old theirs")).toBe(`${first}\n${first}`);
});

it("leaves nothing behind when creation fails", async () => {
  await using box = await createRepository();
  await box.runOk("new", "-s", "app-taken", "--json");
  await box.git("branch kept");
  const readRepositoryState = async () => [
    await box.git("branch; git worktree list"),
    readdirSync(join(box.home, "my café")),
    (await box.runJson("ls")).sessions,
  ];
  const before = await readRepositoryState();
  expect((await box.refuses("new", "taken")).code).toBe("session_exists");
  expect((await box.refuses("new", "a..b")).code).toBe("workspace");
  expect((await box.refuses("new", "x", "--from=--detach")).message).toContain("not a commit");
  expect((await box.refuses("new", "main")).code).toBe("workspace");
  expect((await box.refuses("new", "x", "--from", "nothing")).code).toBe("workspace");
  expect((await box.refuses("new", "kept", "--from", "main")).code).toBe("workspace");
  expect(
    (await box.refuses("new", "x", "--path", "../deep/er/x", "--", "no-such-program")).code,
  ).toBe("spawn_failed");
  expect((await box.refuses("new", "kept", "--", "no-such-program")).code).toBe("spawn_failed");
  box.writeFile(
    "my café/app/.git/hooks/post-checkout",
    "#!/bin/sh\necho refused >&2; exit 1\n",
    0o755,
  );
  expect((await box.refuses("new", "x")).message).toContain("refused");
  expect(await readRepositoryState()).toEqual(before);
});

it("keeps unsaved work, and the session, unless it is forced", async () => {
  await using box = await createRepository();
  const { path, session } = await box.worktree("new", "fix", "-s", "mine");
  box.writeFile("my café/app-fix/untracked", "work");
  expect((await box.refuses("remove", "fix")).message).toContain("uncommitted work");
  await box.runOk("run", session, "git checkout -q --detach; git add .; git commit -qm loose");
  expect((await box.refuses("remove", path)).message).toContain("on no branch");
  expect(
    (await box.runFailing("worktree", "remove", path, "--force", { cwd: path })).message,
  ).toContain("current");
  expect((await box.refuses("remove", "main", "--force")).message).toContain("main worktree");

  await box.runOk("server", "restart", "--hard");
  expect(await box.worktree("remove", path, "--force")).toMatchObject({
    session: "mine",
    killed_session: true,
  });
});

it("leaves alone a session that only shares the name", async () => {
  await using box = await createRepository();
  await box.git("worktree add -q ../fix");
  await box.runOk("new", "-s", "fix", "--json");
  expect((await box.refuses("open", "fix")).code).toBe("session_exists");
  rmSync(join(box.home, "my café/fix"), { recursive: true });
  expect((await box.worktree("remove", "fix")).killed_session).toBe(false);
  expect((await box.runJson("ls")).sessions).toMatchObject([{ name: "fix" }]);
});

it("undoes a creation that is interrupted", async () => {
  await using box = await createRepository();
  const phux = await box.connect();
  const script = `#!/bin/sh\nphux meta set --scope global checking out; exec sleep 600\n`;
  box.writeFile("my café/app/.git/hooks/post-checkout", script, 0o755);
  const creating = box.startCli("worktree", "new", "slow", { cwd: box.cwd });
  for await (const { value } of phux.stream("meta.subscribe", {
    scope: "global",
    key: "checking",
  })) {
    if (value) break;
  }
  await creating.kill("SIGINT");
  expect((await box.refuses("open", "slow")).message).toContain("no worktree");
  expect(await box.git("branch")).toBe("* main");
});

it("refuses before the session ends if another worktree or a submodule is inside", async () => {
  await using box = await createRepository();
  box.writeFile("my café/app/.git/info/exclude", "inner");
  const { path, session } = await box.worktree("new", "outer");
  await box.git("worktree add -q ../app-outer/inner");
  expect((await box.refuses("remove", "outer")).message).toContain("holds the worktree");
  await box.worktree("remove", "inner");
  await box.runOk(
    "run",
    session,
    "git -c protocol.file.allow=always submodule add ../app sub && git commit -m sub",
  );
  expect((await box.refuses("remove", "outer")).message).toContain("has submodules");
  expect((await box.runJson("workspace", "inspect", `${path}/file`)).repo.branch).toBe("outer");
  expect((await box.runJson("ls")).sessions).toHaveLength(1);
});

it.skipIf(!hasProgram("tmux"))(
  "attaches to the new session, and makes none if it cannot",
  async () => {
    await using box = await createRepository();
    expect((await box.runCli("worktree", "new", "fix", "--attach", { cwd: box.cwd })).code).toBe(2);
    const outer = new TmuxTerminal(box, "tmux");
    using _closing = { [Symbol.dispose]: () => outer.close() };
    await outer.open(80, 24);
    await outer.attachClient("worktree new fix --attach --repo my*/app");
    expect((await box.runJson("ls")).sessions).toMatchObject([{ name: "app-fix", attached: true }]);
  },
);

it("drops a removal that is cancelled while it waits for another change", async () => {
  await using box = await createRepository();
  const { path, session } = await box.worktree("new", "kept");
  const hook = "#!/bin/sh\nuntil [ -e ~/go ] || [ ! -d ~ ]; do sleep 0.05; done\n";
  box.writeFile("my café/app/.git/hooks/post-checkout", hook, 0o755);
  const phux = await box.connect();
  const repo = box.cwd;
  const slow = phux.call("worktree.new", { repo, branch: "slow" });
  const abort = new AbortController();
  const removal = phux.call(
    "worktree.remove",
    { repo, worktree: "kept" },
    { signal: abort.signal },
  );
  // Requests are taken in order, so the removal is waiting by the time of this reply.
  await phux.status();
  abort.abort();
  await expect(removal).rejects.toMatchObject({ code: "cancelled" });
  box.writeFile("go", "");
  await slow;
  await box.worktree("open", "slow");
  expect(existsSync(path)).toBe(true);
  expect((await phux.ls()).sessions.map(({ name }) => name)).toContain(session);
});

it("commits on the new branch when a git alias or hook created the pane", async () => {
  await using box = await createRepository();
  await box.git("worktree add -q ../mine");
  await box.git(`-C ../mine -c 'alias.fork=!phux worktree new -q' fork theirs`);
  await box.runOk("run", "app-theirs", "git commit -q --allow-empty -m second");
  expect(await box.git("show -s --format=%s mine theirs")).toBe("first\nsecond");

  const hook =
    "#!/bin/sh\nphux new -s hooked --json\nphux exec printenv GIT_INDEX_FILE > ~/index\n";
  box.writeFile("my café/app/.git/hooks/pre-commit", hook, 0o755);
  await box.git("-C ../mine commit -q --allow-empty --author 'other <o@example.invalid>' -m third");
  const variables = await box.runOk("run", "hooked", "env");
  expect(variables).not.toMatch(/^GIT_(DIR|INDEX_FILE|PREFIX|AUTHOR|EDITOR)/m);
  expect(variables).toMatch(/^GIT_CONFIG_NOSYSTEM=1$/m);
  expect(box.readFile("index")).toContain("worktrees/mine/index");
});

it("refuses to remove a worktree during an agent's turn, in any session", async () => {
  await using box = await createRepository();
  const phux = await new StandIns(box).phux;
  const repo = box.cwd;
  const created = await phux.worktree.new({ repo, branch: "busy" });
  const removeWorktree = () => phux.worktree.remove({ repo, worktree: "busy" });
  for (const [pane, prompt, state] of [
    [await phux.pane(created), "ask", "blocked"],
    [await phux.pane(await phux.new({ cwd: created.path })), "work 60000", "working"],
  ] as const) {
    await pane.agent.start({ name: state, kind: "claude" });
    await phux.call("agent.prompt", { target: pane.terminal, text: prompt });
    await waitForState(pane, state);
    await expect(removeWorktree()).rejects.toThrow(`${pane.terminal} is ${state}`);
    await killAgent(pane);
  }
  expect(await removeWorktree()).toMatchObject({ killed_session: true, kept_files: null });
});

it("refuses an ignored repository, and keeps ignored files that exist only there", async () => {
  await using box = await createRepository();
  box.writeFile("my café/app/.git/info/exclude", "*.env\nvendor\n");
  await box.git("worktree add -q ../side");
  await box.sh(`echo same > same.env; echo main > edited.env; cp same.env ../side; cd ../side
    echo side > edited.env; mkdir conf; echo own > 'conf/a b.env'; git init -q vendor/deep/lib
    touch vendor/.git; git update-index --assume-unchanged file; echo hidden > file`);
  expect((await box.refuses("remove", "side")).message).toMatch(/repository .*vendor\/deep\/lib$/);

  await box.sh("rm -r ../side/vendor/deep");
  const { directory, files } = (await box.worktree("remove", "side")).kept_files;
  expect(directory).toContain(`${box.cwd}/.git/phux-removed/side-`);
  expect(files.map((name) => [name, readFileSync(join(directory, name), "utf8")])).toEqual([
    ["conf/a b.env", "own\n"],
    ["edited.env", "side\n"],
    ["file", "hidden\n"],
  ]);
});

it("enforces a grant when no server is running", async () => {
  await using box = await createRepository();
  await box.git("worktree add -q ../side");
  const error = await box.refuses("remove", "side", "--grant", "inventory,observe@global");
  expect([error.code, existsSync(`${box.cwd}/../side/file`)]).toEqual(["permission_denied", true]);
});

it("names a worktree for its project, wherever the git directory is", async () => {
  await using box = await createRepository();
  await box.sh(`app=$PWD; cd ~
    git clone -q --bare "$app" shop/.bare; echo 'gitdir: .bare' > shop/.git
    git -C shop worktree add -q main
    git clone -q --bare "$app" store.git
    git clone -q "$app" .dotfiles
    mkdir .dirs; git clone -q --separate-git-dir .dirs/x "$app" apart
    git clone -q "$app" super
    git -C super -c protocol.file.allow=always submodule -q add "$app" deps/lib`);
  const phux = await box.connect();
  for (const [repo, expected] of Object.entries({
    "shop/main": "shop/shop-topic",
    "store.git": "store-topic",
    ".dotfiles": "dotfiles-topic",
    apart: "apart-topic",
    "super/deps/lib": "lib-topic",
  })) {
    const { path } = await phux.worktree.new({ repo: join(box.home, repo), branch: "topic" });
    expect(path).toBe(join(box.home, expected));
  }
  const { worktrees } = await phux.worktree.list({ repo: join(box.home, "lib-topic") });
  expect(worktrees[0].path).toBe(join(box.home, "super/deps/lib"));
});
