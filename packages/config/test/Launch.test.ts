import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import {
  findIntegration,
  findIntegrationForKind,
  listIntegrations,
  loadIntegrations,
} from "../src/Integrations.ts";
import { describeLaunch, resolveLaunch, resolveResume } from "../src/Launch.ts";
import { asSaved, captureError, createSandbox } from "./support.ts";

const ID = "${PHUX_AGENT_SESSION_ID}";
const wrapper = ["sh", "${PHUX_PLUGIN_ROOT}/wrap.sh"];

const formatTemplate = ({
  id = "robo-cli",
  kind = "robo",
  command = wrapper,
  resume = ["-c", ID],
} = {}) =>
  `schema_version = 1
id = "${id}"
homepage = "ignored"
[agent_identity]
name = "robo"
kind = "${kind}"
[launch]
command = ${JSON.stringify(command)}
[session_identity]
native_env = "PHUX_ROBO_SESSION_ID"
fresh_args = ["--new", "${ID}"]
resume_args = ${JSON.stringify(resume)}
`;

function loadTemplates(...texts) {
  const box = createSandbox("phux $& café ");
  const ids = texts.map((text, index) => {
    box.writePlugin(`p${index}`);
    box.writeFile(`p${index}/integrations/robo.toml`, text);
    box.writeFile(`p${index}/wrap.sh`, 'printf "%s|" "$@" "$PHUX_ROBO_SESSION_ID"');
    return `p${index}`;
  });
  box.linkPlugins(...ids);
  return box;
}

const resolveTestLaunch = (name, options) =>
  resolveLaunch(findIntegration(loadIntegrations(), name), { env: {}, ...options });

const runArgv = ({ argv, cwd, env }) =>
  execFileSync(argv[0], argv.slice(1), { cwd, env: { ...process.env, ...env }, encoding: "utf8" });

it.each(Object.keys(asSaved))("launches and resumes from a template with %s", (form) => {
  const { home } = loadTemplates(asSaved[form](formatTemplate()));
  const fresh = resolveTestLaunch("robo-cli", { cwd: home, extra: ["a b"] });
  const id = fresh.record.native_id;
  expect(runArgv(fresh)).toBe(`--new|${id}|a b|${id}|`);
  expect(describeLaunch(fresh)).toEqual({
    schema_version: 1,
    integration: "robo-cli",
    plugin: "p0",
    cwd: home,
    working_directory: "workspace",
    argv: ["sh", `${home}/p0/wrap.sh`, "--new", id, "a b"],
  });
  expect(runArgv(resolveResume(loadIntegrations(), fresh.record, home))).toBe(`-c|${id}|${id}|`);
  const odd = "$(x) ${PHUX_PLUGIN_ROOT}";
  const resumed = resolveTestLaunch("robo-cli", { env: { PHUX_ROBO_SESSION_ID: odd } });
  expect(runArgv(resumed)).toBe(`-c|${odd}|${odd}|`);
});

it("leaves the plugin's root for a shell to expand", () => {
  const command = JSON.stringify(["sh", "-c", 'echo "${PHUX_PLUGIN_ROOT}"; pwd']);
  const box = loadTemplates(
    `id='x'\n[launch]\ncommand=${command}\nworking_directory='plugin-root'`,
  );
  expect(runArgv(resolveTestLaunch("x"))).toBe(`${box.resolvePath("p0")}\n`.repeat(2));
});

it.each([
  ["claude", "--resume"],
  ["codex", "resume"],
  ["copilot", "--session-id"],
  ["gemini", "--resume"],
  ["opencode", "--session"],
  ["pi", "--session-id"],
  ["qwen", "--resume"],
])("resumes %s with no set-up", (kind, flag) => {
  createSandbox();
  const all = loadIntegrations();
  const record = { plugin_id: "phux", integration_id: findIntegrationForKind(all, kind).id };
  const { argv, agent } = resolveResume(all, { ...record, native_id: "abc" }, "/");
  expect([argv[0], argv[argv.indexOf(flag) + 1], agent.kind]).toEqual([kind, "abc", kind]);
});

const hook = ["--settings", expect.stringContaining("phux agent hook claude")];

it("gives Claude the shim's hooks if there are any, and none over the user's settings", () => {
  const box = createSandbox();
  const shimHooks = box.writeFile(".local/share/phux/shims/claude-hooks.json", "{}");
  expect(resolveTestLaunch("claude").argv.slice(3)).toEqual(["--settings", shimHooks]);
  expect(resolveTestLaunch("claude", { extra: ["--settings=a"] }).argv.slice(3)).toEqual([
    "--settings=a",
  ]);
});

it("records an identity only if the agent is really given it", () => {
  createSandbox();
  const { argv, record } = resolveTestLaunch("claude-code");
  expect(argv).toEqual(["claude", "--session-id", record.native_id, ...hook]);
  expect(resolveTestLaunch("codex")).toMatchObject({
    argv: ["codex", "-c", "features.daemon_auto_start=false"],
    record: null,
  });
  const own = resolveTestLaunch("claude", { extra: ["--resume=abc"] });
  expect(own).toMatchObject({ argv: ["claude", ...hook, "--resume=abc"], record: null });
});

it("starts a new session when an agent launches another of its kind", () => {
  createSandbox();
  const parent = resolveTestLaunch("claude");
  const child = resolveTestLaunch("claude", { env: parent.env });
  expect(child.resumed).toBe(false);
  expect(child.record.native_id).not.toBe(parent.record.native_id);
});

it.each(["--help", "a\nb", "é".repeat(513)])("refuses bad identity %#", (id) => {
  createSandbox();
  const env = { PHUX_CLAUDE_SESSION_ID: id };
  expect(() => resolveTestLaunch("claude", { env })).toThrow(
    captureError("invalid_launch_argv", "PHUX_CLAUDE"),
  );
});

it.each([
  [["sh", "-c"], [ID]],
  [["/bin/bash", "-o", "pipefail", "-lc", "./x"], [ID]],
  [["python3.12"], [ID]],
  [["node"], ["--eval", ID]],
  [["env", "A=1"], [ID]],
  [["env", "-u", "A", "sh", "-c"], [ID]],
  [["ssh", "box", "robo"], [ID]],
  [["robo"], [`--resume=${ID}`]],
  [["robo"], ["--last"]],
  [["robo"], [ID, ...Array(16).fill("x")]],
])("refuses the identity's place in %j %j", (command, resume) => {
  loadTemplates(formatTemplate({ command, resume }).replace(/fresh_args.*/, ""));
  expect(() => loadIntegrations()).toThrow(
    captureError("registry", ":12: session_identity.resume_args"),
  );
});

it.each([[["sh", "-e", "wrap.sh"]], [["env", "A=1", "robo"]], [["python3", "bin/robo.py"]]])(
  "accepts the fixed wrapper %j",
  (command) => {
    loadTemplates(formatTemplate({ command }));
    expect(resolveTestLaunch("robo-cli").argv.slice(0, -2)).toEqual(command);
  },
);

it("prefers a plugin to what is bundled, and refuses to resume across owners", () => {
  loadTemplates(
    formatTemplate({ id: "claude" }),
    formatTemplate({ id: "mine", kind: "codex" }),
    "id = 'idle'",
  );
  const all = loadIntegrations();
  expect(findIntegration(all, "claude").plugin).toBe("p0");
  expect(findIntegrationForKind(all, "codex").id).toBe("mine");
  const names = listIntegrations(all).integrations.map(({ integration }) => integration);
  expect(names.join(" ")).toBe("claude mine codex copilot gemini opencode pi qwen");
  expect(() => findIntegration(all, "idle")).toThrow(
    captureError("unknown_integration", "[launch]"),
  );
  expect(() => findIntegrationForKind(all, "qwn")).toThrow(
    captureError("unsupported_agent_kind", "'qwen'?"),
  );
  const record = { plugin_id: "phux", integration_id: "claude", native_id: "a" };
  expect(() => resolveResume(all, record, "/")).toThrow(
    captureError("registry", "now belongs to p0"),
  );
});

it("does not choose between two plugins", () => {
  loadTemplates(formatTemplate(), formatTemplate());
  const all = loadIntegrations();
  const ambiguous = captureError("ambiguous_integration", "p0/robo-cli and p1/robo-cli");
  expect(() => findIntegrationForKind(all, "robo")).toThrow(ambiguous);
  expect(() => findIntegration(all, "robo-cli")).toThrow(ambiguous);
  expect(findIntegration(all, "p1/robo-cli").plugin).toBe("p1");
});

function resumeBundledAgent(id: string, extra: string[], native_id?: string, env = {}) {
  const warnings: string[] = [];
  const owner = { plugin_id: "phux", integration_id: id };
  const saved = native_id ? { ...owner, native_id } : { ...owner, extra };
  const onWarning = (message: string) => warnings.push(message);
  return { ...resolveResume(loadIntegrations(), saved, "/", { extra, env, onWarning }), warnings };
}

it.each([
  ["claude", "--verbose|go|--model=opus|-c", "--verbose|--model=opus"],
  ["claude", "--disallowedTools|Bash|Edit|--|--model", "--disallowedTools|Bash|Edit"],
  ["claude", "-p|- a list|--resume|old|--fork-session|--effort|low", "--effort|low"],
  ["codex", "resume|old|-a|never|go|-i|a.png|b.png", "-a|never"],
  ["copilot", "-i|go|--deny-tool|a|b|--plan", "--deny-tool|a|b|--plan"],
  ["gemini", "-y|go|-i|more|--approval-mode|plan", "-y|--approval-mode|plan"],
  ["opencode", "dir|--prompt=go|--agent|plan", "dir|--agent|plan"],
  ["pi", "@a.md|go|-nt|more|--thinking|high", "-nt|--thinking|high"],
  ["qwen", "--exclude-tools|a|b|-p|go", "--exclude-tools|a|b"],
])("resumes %s %s with only its options", (id, extra, expected) => {
  createSandbox();
  const { argv, warnings } = resumeBundledAgent(id, extra.split("|"), "abc");
  const baseLength = resumeBundledAgent(id, [], "abc").argv.length;
  expect([argv.slice(baseLength).join("|"), warnings]).toEqual([expected, []]);
});

it("reports an unknown flag whose value may be a prompt", () => {
  createSandbox();
  const { argv, warnings } = resumeBundledAgent("qwen", ["--new", "go", "--a=b", "--c"], "abc");
  expect(argv).toEqual(["qwen", "--resume", "abc", "--a=b", "--c"]);
  expect(warnings).toEqual([expect.stringContaining("without --new")]);
});

it("keeps the caller's session flags while no conversation is known", () => {
  createSandbox();
  const { argv } = resumeBundledAgent("codex", ["resume", "old", "go", "--search"]);
  expect(argv.slice(3)).toEqual(["resume", "old", "--search"]);
});

it("resumes Gemini only after its file has a prompt", () => {
  const box = createSandbox();
  const id = "d8afd98f-0801-46dc-8a45-a4ca1fffb056";
  const isResumed = (...texts: string[]) => {
    const lines = texts.map((text) => JSON.stringify({ type: "user", content: [{ text }] }));
    box.writeFile(
      "g/.gemini/tmp/a/chats/session-2027-01-07T19-04-d8afd98f.jsonl",
      lines.join("\n"),
    );
    return resumeBundledAgent("gemini", [], id, { GEMINI_CLI_HOME: box.resolvePath("g") }).resumed;
  };
  expect([isResumed("<session_context>"), isResumed("<session_context>", "hi")]).toEqual([
    false,
    true,
  ]);
});
