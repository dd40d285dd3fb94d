import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadVerbs } from "../../apps/cli/src/commands/VerbGroups.ts";
import { installStandIns } from "../agents/StandIns.ts";
import { buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const verbs = await loadVerbs();

describe("the skill", () => {
  it("lists every verb, with the same text for each alias", async () => {
    const full = await sandbox.runOk("--skill");
    for (const { path } of verbs) expect(full).toMatch(new RegExp(`\`phux ${path}[ \`]`));
    expect(full).toMatch(/^---\nname: phux\ndescription: .+\n---\n/);
    expect([await sandbox.runOk("skill"), await sandbox.runOk("--skill=full")]).toEqual([
      full,
      full,
    ]);
    expect((await sandbox.runFailing("skill", "quik")).message).toContain("did you mean 'quick'?");
  });

  it("prints a subset of the full text for each scope", async () => {
    const [full, quick, terminal, agent] = await Promise.all(
      ["full", "quick", "terminal", "agent"].map((scope) => sandbox.runOk(`--skill=${scope}`)),
    );
    for (const part of [quick!, terminal!, agent!]) {
      for (const paragraph of part.split("\n\n").slice(0, -1)) expect(full).toContain(paragraph);
    }
    expect(quick).not.toContain("\n- `phux ");
    expect(terminal).toContain("\n- `phux send-keys ");
    expect(terminal).not.toContain("## Other agents");
    expect(agent).toContain("## Other agents");
    expect(agent).not.toContain("\n- `phux send-keys ");
  });

  it.skipIf(!hasProgram("jq"))("has examples that work", async () => {
    await using sandbox = installStandIns(new Sandbox());
    const script = buildExampleScript(await sandbox.runOk("--skill"));
    const { code, stdout, stderr } = await sandbox.runScript(script);
    expect({ code, stderr }).toMatchObject({ code: 0 });
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(["hi", "6", "listening"]));
    expect(stdout).toMatch(/^@\d+\tfinished\n./m);
  });
});

it("describes the build without a server", async () => {
  const { commands, json_contracts, error_codes, skill, mcp } =
    await sandbox.runJson("--capabilities");
  expect(commands).toEqual(verbs.map(({ path }) => `phux ${path}`).toSorted());
  expect(json_contracts).toEqual(
    expect.arrayContaining([
      { invocation: "phux ls --json", schema_version: 3, kind: "document" },
      { invocation: "phux run --json", schema_version: null, kind: "document" },
      { invocation: "phux watch --json", schema_version: null, kind: "ndjson" },
    ]),
  );
  expect(error_codes).toContain("no_such_target");
  expect(skill.scopes).toEqual(["quick", "agent", "terminal", "full"]);
  const schema = await sandbox.spawn(mcp.command, ...mcp.schema_args).finished;
  expect(JSON.parse(schema.stdout).tools[0].name).toBe("phux_run");
  expect(existsSync(sandbox.socket)).toBe(false);
});

it("generates the reference, and detects stale files", async () => {
  const script = join(import.meta.dirname, "../../scripts/reference.ts");
  const generateReference = (...flags: string[]) =>
    sandbox.spawn(process.execPath, "--conditions=phux-source", script, "--root", ".", ...flags)
      .finished;
  expect(await generateReference()).toMatchObject({ code: 0 });
  expect(await generateReference("--check")).toMatchObject({ code: 0 });
  const { input } = JSON.parse(sandbox.readFile("spec/schemas/operations/run.json")).$defs;
  expect(input).toMatchObject({ required: ["target", "command"], additionalProperties: false });

  const staleFile = sandbox.writeFile("spec/schemas/operations/gone.json", "{}");
  const page = join(sandbox.home, "docs/reference/cli.md");
  writeFileSync(page, "edited");
  const { code, stderr } = await generateReference("--check");
  expect(code).toBe(1);
  expect(stderr).toMatch(/cli\.md\n.*gone\.json\n$/);
  await generateReference();
  expect(existsSync(staleFile)).toBe(false);
  expect(readFileSync(page, "utf8")).toContain("### window new");
});
