// Runs every verb with --json, and decodes each document with a Schema that the verb declares.
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { expect, it } from "vitest";
import {
  cliDocuments,
  type DocumentName,
  getDocumentSchema,
} from "../../apps/cli/src/commands/Documents.ts";
import { loadVerbs, verbRegistry } from "../../apps/cli/src/commands/VerbGroups.ts";
import { resolveRoute } from "../../apps/cli/src/parser/Router.ts";
import { installStandIns } from "../agents/StandIns.ts";
import type { ProcessResult } from "../support/Process.ts";
import { createSharedSandbox, parseJsonLines } from "../support/Sandbox.ts";
import { createRepository } from "./support.ts";

const sandbox = installStandIns(createSharedSandbox());
const verbs = await loadVerbs();

/** One `VERB: SCHEMA` entry for each kind of document that has been decoded. */
const decodedPairs = new Set<string>();

const decodeStrictly = (name: DocumentName, document: unknown) =>
  Schema.decodeUnknownResult(getDocumentSchema(name) as Schema.Decoder<unknown>, {
    onExcessProperty: "error",
  })(document);

/** Decodes every document that the command `words` printed, and returns the last one. */
async function decodeOutput(
  words: string[],
  { code, stdout, stderr }: ProcessResult,
  expectedCode = 0,
) {
  const command = `phux ${words.join(" ")}`;
  expect(code, `${command}\n${stderr}`).toBe(expectedCode);
  const { path, json } = (await resolveRoute(verbRegistry, words)).verb!;
  if (!("schemas" in json)) throw new Error(`${command} declares no document`);
  const documents = parseJsonLines(stdout);
  expect(documents, `${command} printed nothing`).not.toEqual([]);
  for (const document of documents) {
    const results = json.schemas.map((name) => decodeStrictly(name, document));
    const index = results.findIndex(Result.isSuccess);
    const errors = results.flatMap((result) =>
      Result.isFailure(result) ? result.failure.message : [],
    );
    expect(index, `${command} printed ${JSON.stringify(document)}\n${errors.join("\n")}`).not.toBe(
      -1,
    );
    // `capabilities` publishes `json.version` as the version of the first Schema.
    const { version = 1 } = json;
    if (index === 0)
      expect(document.schema_version ?? null, `the version of ${command}`).toBe(version);
    decodedPairs.add(`${path}: ${json.schemas[index]}`);
  }
  return documents.at(-1);
}

/** Runs the words of `line`, followed by `extraWords`, which may contain spaces. */
async function runVerb(line: string, extraWords: string[] = [], expectedCode = 0) {
  const words = [...line.split(" "), ...extraWords];
  return decodeOutput(words, await sandbox.runCli("--json", ...words), expectedCode);
}

/** Runs a streaming verb until it has printed one line. */
async function runStreamingVerb(line: string) {
  const words = line.split(" ");
  const child = sandbox.startCli("--json", ...words);
  await child.waitForOutput("}\n");
  return decodeOutput(words, await child.kill("SIGINT"));
}

it("decodes the documents that describe phux", async () => {
  for (const line of [
    "version",
    "capabilities",
    "skill quick",
    "mcp --schema",
    "mcp --skill",
    "doctor",
  ])
    await runVerb(line);
  expect(await runVerb("status", [], 1)).toMatchObject({ running: false });
});

it("decodes the documents of the server's verbs", async () => {
  await runVerb("server start --exit-after-idle 120");
  for (const line of [
    "server restart",
    "server logs",
    "logs",
    "logs --server",
    "server restart --hard",
    "server stop",
  ])
    await runVerb(line);
  await runVerb("server start --exit-after-idle 120");
  await runVerb("new -s restored -- cat");
  await runVerb("kill --server");
  expect((await runVerb("restore")).restored).toHaveLength(1);
  expect(await runVerb("status")).toMatchObject({ running: true });
});

it("decodes the documents of input, output and waits", async () => {
  const { terminal } = await runVerb("new -s io");
  expect((await runVerb("run io", ["printf '\\033[31mred\\033[m\\n'"])).output).toBe("red");
  await runVerb("paste io", ["echo pasted"]);
  await runVerb("send-keys io Enter");
  await runVerb("wait io --regex ^pasted$ --timeout 20");
  await runVerb("wait io --until never --timeout 0", [], 124);
  await runVerb("resource wait io --timeout 0", [], 124);
  for (const flag of ["--cells", "--plain", "--png=screen.png"])
    await runVerb(`snapshot io ${flag}`);
  for (const line of [
    "exec echo hi",
    "procs io",
    "signal io interrupt",
    "resource show io",
    "detach io",
  ])
    await runVerb(line);

  await using events = (await sandbox.connect()).watch();
  await events.ready;
  const { cursor } = events;
  await runVerb("run io", ["printf '\\a'"]);
  await runVerb(`watch ${terminal} --after ${cursor} --until command_finished --timeout 20`);

  await runVerb("rec io -o io.cast --duration 0.2");
  await runVerb("rec --from io.cast -o io.gif");
  await runVerb("play io.cast io");
});

it("decodes the documents of layout, metadata and inventory", async () => {
  const first = (await runVerb("new -s old -- cat")).terminal;
  await runVerb("rename old layout");
  const second = (await runVerb("spawn -s layout -- cat")).terminal;
  const third = (await runVerb(`split ${first} --right -- cat`)).terminal;
  for (const line of [
    `insert-pane ${first} ${second}`,
    `swap-pane ${first} ${third}`,
    `move-pane ${second} ${first}`,
    `resize ${first} 100x30`,
    "window new layout -- cat",
    "window rename layout:1 logs",
    "window move layout:logs 0",
    "window ls layout",
    "window close layout:logs",
    `tag add ${first} a b`,
    `tag rm ${first} b`,
    `tag ls ${first}`,
    `meta set ${first} key value`,
    `meta get ${first} key`,
    `meta ls ${first}`,
  ])
    await runVerb(line);
  await runStreamingVerb(`meta watch ${first} key`);
  for (const line of [`meta rm ${first} key`, "ls", "pane ls", "tree"]) await runVerb(line);
  expect((await runVerb("kill layout")).killed).toHaveLength(3);
});

it("decodes the documents of durable terminals", async () => {
  const { key: session } = await runVerb("new -s durable --empty");
  const idempotency_key = "a".repeat(32);
  await runVerb("terminal describe");
  const request = JSON.stringify({ session, idempotency_key, argv: ["true"] });
  const { resource } = await runVerb("terminal create --request-json", [request]);
  await runVerb(`terminal operation --session ${session} --idempotency-key ${idempotency_key}`);
  for (const verb of ["resource wait", "relaunch", "resource wait"])
    await runVerb(`${verb} ^${resource}`);
  // A full key selects the version 2 member of the `resource.show` Schema.
  const record = await sandbox.runJson("resource", "show", `^${resource}`);
  expect(decodeStrictly("resource.show", record)).toMatchObject({ success: { schema_version: 2 } });
  await runVerb(`rm ^${resource}`);
});

it("decodes the documents of agents", async () => {
  const { terminal } = await runVerb("new -s agents");
  await runVerb(`agent start helper --kind claude --target ${terminal}`);
  const { turn, question } = await runVerb("agent prompt %helper --wait --timeout 30", ["ask 0"]);
  for (const line of [
    "agent list",
    "agent show %helper",
    "agent explain %helper",
    `agent answer %helper --id ${question.id} --choice 1`,
    `agent wait --turn ${turn} --timeout 30`,
    `agent read --turn ${turn}`,
    "agent interrupt %helper",
    "agent send-keys %helper Escape",
    "agent report-state %helper done",
    `agent session open ${terminal} --provider claude --native-id first`,
    `agent emit ${terminal} --type tool_start --data {"tool":"Bash"}`,
    `agent log ${terminal}`,
  ])
    await runVerb(line);
  await runStreamingVerb(`agent log ${terminal} --follow`);
  await runVerb(`agent session close ${terminal}`);

  sandbox.writeFile("screen.json", await sandbox.runOk("snapshot", terminal, "--json"));
  const { capture } = await runVerb("agent explain --file screen.json --kind claude");
  expect(capture.format).toBe("json");

  const declared = (await runVerb("spawn -s agents -- cat")).terminal;
  await runVerb(`agent set ${declared} --name deploy --state working`);
  await runVerb(`ask ${declared} --id deploy-7 --suggest yes Deploy?`);
  for (const line of [
    `agent clear ${declared}`,
    "launch --list",
    "launch claude --print",
    "launch claude -s agents",
    "agent install-claude",
    "agent uninstall-claude",
  ])
    await runVerb(line);
});

it("decodes the documents of workspaces and worktrees", async () => {
  await createRepository(sandbox);
  for (const line of [
    "workspace inspect repo",
    "worktree new topic --repo repo",
    "worktree open topic --repo repo",
    "worktree list --repo repo",
    "worktree remove topic --repo repo",
    "workspace save -o archive.json",
  ])
    await runVerb(line);
  expect((await runVerb("workspace restore archive.json")).skipped_existing).toContain("io");
});

it("decodes the documents of configuration, plugins and machines", async () => {
  const manifest = `id = "tools"
name = "Tools"
version = "1.0"
min_phux_version = "0.0.1"
actions = [{ id = "greet", title = "Greet", command = ["echo", "hi"] }]
agents = [{ id = "claude", label = "Claude" }, { id = "absent", label = "Absent" }]
events = [{ id = "exit", title = "Exit", command = ["true"], on = "pane-exit" }]
`;
  sandbox.writeFile("tools/phux-plugin.toml", manifest);
  for (const line of [
    "config init",
    "config path",
    "plugin link tools",
    "plugin disable tools",
    "plugin enable tools",
    "plugin list",
    "plugin validate",
    "config run tools greet",
    "config agents",
    "config reload",
    // The satellite is disabled, so nothing connects to either endpoint.
    "host add dev ssh://dev.invalid",
    "host add dev ssh://dev.invalid --session work",
    "host add gpu ssh://gpu.invalid --role satellite --disabled",
    "host ls",
    "config show",
    "host rm gpu",
    "plugin unlink tools",
    "plugin link tools",
  ])
    await runVerb(line);

  sandbox.writeFile("tools/phux-plugin.toml", "not TOML");
  expect((await runVerb("config check", [], 1)).problems).toHaveLength(1);
  expect((await runVerb("plugin unlink tools")).removed.id).toBeNull();
});

it("has decoded every document that a verb declares", () => {
  const declaredPairs = verbs.flatMap(({ path, json }) =>
    "schemas" in json ? json.schemas.map((name) => `${path}: ${name}`) : [],
  );
  expect(declaredPairs.filter((pair) => !decodedPairs.has(pair))).toEqual([]);
});

it("has a verb for every CLI Schema, and a reason for every verb without one", () => {
  const usedNames = verbs.flatMap(({ json }) => ("schemas" in json ? json.schemas : []));
  expect(usedNames).toEqual(expect.arrayContaining(Object.keys(cliDocuments)));
  for (const { json } of verbs)
    if ("noDocumentReason" in json) expect(json.noDocumentReason).toMatch(/\S/);
});

it("rejects a document with an extra, missing or mistyped field", () => {
  const valid = { schema_version: 1, path: "/config.toml" };
  const documents = [valid, { ...valid, extra: 1 }, { schema_version: 1 }, { ...valid, path: 1 }];
  expect(
    documents.map((document) => Result.isSuccess(decodeStrictly("config.path", document))),
  ).toEqual([true, false, false, false]);
});
