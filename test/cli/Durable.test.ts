import { randomBytes } from "node:crypto";
import { beforeAll, describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { parseJsonLines, Sandbox, createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const createIdempotencyKey = () => randomBytes(16).toString("hex");
let session: string;

beforeAll(async () => {
  session = (await sandbox.runJson("new", "-s", "work", "--empty")).key;
});

const createRequest = (fields = {}) => ({
  session,
  idempotency_key: createIdempotencyKey(),
  argv: ["cat"],
  ...fields,
});
const getCreateArguments = (body: unknown) => [
  "terminal",
  "create",
  "--request-json",
  JSON.stringify(body),
];
const getLookupArguments = (key: string) => [
  "terminal",
  "operation",
  "--session",
  session,
  "--idempotency-key",
  key,
];
const createTerminal = (fields = {}) =>
  sandbox.runJson(...getCreateArguments(createRequest(fields)));

describe("terminal", () => {
  it.skipIf(!hasProgram("jq") || !hasProgram("openssl"))(
    "can be used from a shell script",
    async () => {
      const { code, stdout, stderr } = await sandbox.runScript(`set -e
phux terminal describe
session=$(phux ls --json | jq -r '.sessions[] | select(.name == "work") | .key')
key=$(openssl rand -hex 16)
request=$(jq -n --arg session "$session" --arg key "$key" \\
  '{session: $session, idempotency_key: $key, argv: ["/bin/sleep", "30"]}')
phux terminal create --request-json "$request"
phux terminal operation --session "$session" --idempotency-key "$key"`);
      expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
      const [description, receipt, recovered] = parseJsonLines(stdout);
      expect(description).toMatchObject({
        source: "connected_server",
        operations: ["terminal.create", "terminal.operation", "resource.show"].map((name) => ({
          name,
        })),
      });
      expect(receipt).toMatchObject({
        schema_version: 1,
        replayed: false,
        authority: description.authority,
        session,
        execution: { activation: 1, state: "running", outcome: null },
      });
      expect(recovered).toMatchObject({ resource: receipt.resource, placement: receipt.placement });
    },
  );

  it("replays an identical request, and rejects a different one with the same key", async () => {
    const body = createRequest({ env: { A: "1" } });
    const first = await sandbox.runJson("terminal", "create", "--request-json", "-", {
      stdin: `\uFEFF${JSON.stringify(body, null, 2).replaceAll("\n", "\r\n")}\r\n`,
    });
    expect(await sandbox.runJson(...getCreateArguments(body))).toEqual({
      ...first,
      replayed: true,
    });
    expect(
      await sandbox.runFailing(...getCreateArguments({ ...body, env: { A: "2" } })),
    ).toMatchObject({
      code: "duplicate_operation",
      outcome: "refused",
      idempotency_key: body.idempotency_key,
    });
  });

  it("creates a terminal next to another, and rejects a stale anchor", async () => {
    const { placement, resource, execution, terminal_id } = await createTerminal();
    const { instance, activation } = execution;
    const beside = {
      type: "beside",
      entry: placement.entry,
      resource,
      instance,
      activation,
      axis: "horizontal",
      ratio: 0.4,
    };
    await createTerminal({ placement: beside });
    const { windows } = (await sandbox.runJson("tree", "work")).sessions[0];
    expect(windows.at(-1).root).toMatchObject({
      orientation: "side_by_side",
      ratio: 0.4,
      first: { pane: { terminal_id } },
    });
    const stale = createRequest({ placement: { ...beside, activation: 2 } });
    expect(await sandbox.runFailing(...getCreateArguments(stale))).toMatchObject({
      code: "stale",
      outcome: "refused",
    });
  });

  it("keeps the record of a failed launch", async () => {
    const { execution, terminal_id, resource } = await createTerminal({ argv: ["/no/such"] });
    expect(terminal_id).toBeNull();
    expect(execution).toMatchObject({ state: "failed", diagnostic: { stage: "exec" } });
    expect(await sandbox.runOk("resource", "show", `^${resource}`)).toContain("failed, at exec");
  });

  it("rejects a request with an unknown or invalid field", async () => {
    for (const fields of [
      { extra: 1 },
      { cwd: "relative" },
      { env: { TERM: "x" } },
      { argv: "cat" },
    ]) {
      const body = createRequest(fields);
      expect(await sandbox.runFailing(...getCreateArguments(body))).toMatchObject({
        code: "invalid_argument",
        outcome: "refused",
        idempotency_key: body.idempotency_key,
      });
    }
    expect(
      await sandbox.runFailing(
        ...getCreateArguments(createRequest({ session: "b".repeat(25) + "a" })),
      ),
    ).toMatchObject({
      code: "not_found",
      outcome: "refused",
    });
  });

  it("reports an unknown outcome for a key without a receipt", async () => {
    expect(await sandbox.runFailing(...getLookupArguments(createIdempotencyKey()))).toMatchObject({
      code: "receipt_not_retained",
      outcome: "unknown",
    });
  });

  it("reports failures before connecting as JSON with an outcome, even without --json", async () => {
    await using empty = new Sandbox();
    const body = createRequest();
    const { idempotency_key } = body;
    for (const [words, error] of [
      [getCreateArguments(body), { code: "transport", outcome: "not_sent", idempotency_key }],
      [
        getLookupArguments(idempotency_key),
        { code: "transport", outcome: "unknown", idempotency_key },
      ],
      [["terminal", "describe"], { code: "transport", outcome: "not_sent" }],
      [["terminal", "create"], { code: "invalid_argument", outcome: "not_sent" }],
      [
        ["terminal", "create", "--request-json", "{secret"],
        { code: "invalid_argument", outcome: "not_sent" },
      ],
    ] as const) {
      const { code, stdout, stderr } = await empty.runCli(...words);
      expect(JSON.parse(stderr)).toMatchObject({ schema_version: 1, error, exit_code: code });
      expect(stdout).toBe("");
      expect(stderr).not.toContain("secret");
    }
  });
});

describe("resources", () => {
  it("shows a live pane", async () => {
    const pane = await sandbox.createPane();
    const pid = Number(await sandbox.runOk("run", pane, "cd /usr; echo $$"));
    expect(await sandbox.runJson("resource", "show", pane)).toMatchObject({
      schema_version: 1,
      resource: pane,
      kind: "terminal",
      lifecycle: "running",
      cwd: "/usr",
      process: { child: { pid }, foreground: { name: "bash" }, exit: null },
    });
    expect(await sandbox.runOk("resource", "show", pane)).toMatch(/^directory +\/usr$/m);
  });

  it("waits for the exit, relaunches and removes a pane", async () => {
    const { resource, terminal_id } = await createTerminal({
      argv: ["sh", "-c", "read _; exit 3"],
      name: "job",
    });
    const key = `^${resource}`;
    expect(await sandbox.runFailing("resource", "wait", key, "--timeout=0.3")).toMatchObject({
      exit_code: 124,
      document: { outcome: "timed_out", exit: null },
    });
    expect((await sandbox.runFailing("relaunch", key)).code).toBe("conflict");
    expect((await sandbox.runFailing("rm", key)).code).toBe("conflict");

    await sandbox.runOk("send-keys", `@${terminal_id}`, "Enter");
    expect(await sandbox.runJson("resource", "wait", key)).toMatchObject({
      outcome: "exited",
      exit: { status: 3 },
    });
    expect(await sandbox.runJson("resource", "show", key)).toMatchObject({
      schema_version: 2,
      name: "job",
      execution: { state: "completed", outcome: { type: "exited", code: 3 } },
    });

    const relaunched = await sandbox.runJson("relaunch", key);
    expect(relaunched).toMatchObject({
      verb: "relaunch",
      terminal: relaunched.terminal_id,
      terminal_id: expect.stringMatching(/^@\d+$/),
    });
    expect((await sandbox.runJson("resource", "show", key)).execution).toMatchObject({
      activation: 2,
      state: "running",
    });
    await sandbox.runOk("send-keys", relaunched.terminal_id, "Enter");
    expect(await sandbox.runOk("resource", "wait", key)).toContain("exited with status 3");

    expect(await sandbox.runJson("rm", key)).toMatchObject({ verb: "rm" });
    expect((await sandbox.runFailing("resource", "show", key)).code).toBe("no_such_target");
  });

  it("exits 1 when waiting for a pane that does not exist", async () => {
    expect((await sandbox.runFailing("resource", "wait", "@9999")).exit_code).toBe(1);
  });

  it("removes a session only when it is empty", async () => {
    expect((await sandbox.runFailing("rm", "work")).code).toBe("not_empty");
    await sandbox.runJson("new", "-s", "bare", "--empty");
    expect(await sandbox.runOk("rm", "bare")).toBe("removed bare");
    expect(await sandbox.runOk("ls")).not.toContain("bare");
  });

  it("restores panes after a stop, and reports one that cannot start", async () => {
    await using isolated = new Sandbox();
    const program = isolated.writeFile("program", "#!/bin/sh\nexec cat\n", 0o755);
    await isolated.runJson("new", "-s", "good", "-e", "A=kept");
    await isolated.runJson("new", "-s", "bad", "--", program);
    await isolated.runOk("server", "stop");
    await isolated.runScript("rm program");
    expect(await isolated.runFailing("restore")).toMatchObject({
      exit_code: 1,
      document: {
        restored: [{ terminal: expect.any(String) }],
        failed: [{ code: "spawn_failed" }],
      },
    });
    expect(await isolated.runOk("run", "good", "echo $A")).toBe("kept");
    expect(await isolated.runOk("restore", "good")).toBe("restored nothing");
  });
});
