// A stand-in agent that draws itself like Claude or Codex, whichever name it was started by.
// A prompt's first word says what the turn does:
//   work MS | spin MS | stream MS | lines N | ask | fail | exit | run COMMAND
//   Anything else is echoed.
// Flags give it the faults of real agents:
//   --slow        reads slowly, and takes Enter within 120 ms of text for a line break
//   --drop-enter  ignores Enter        --put-back    returns an interrupted prompt to its box
//   --status      reports by OSC 7501  --transcript  keeps its conversation in a file
//   --trust       starts with a dialog --settings F  runs the hooks in that file
import { exec, execSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const kind = basename(process.argv[1]);
const hasFlag = (flag) => process.argv.includes(flag);
const { HOME, PHUX_TERMINAL_ID: pane } = process.env;
const renderRule = () => "─".repeat(process.stdout.columns);
const theme = {
  claude: {
    promptPrefix: "❯ ",
    replyPrefix: "● ",
    renderBorder: renderRule,
    transcriptDirectory: ".claude/projects/demo",
  },
  codex: {
    promptPrefix: "› ",
    replyPrefix: "• ",
    renderBorder: () => "",
    transcriptDirectory: ".codex/sessions/2027/01/01",
  },
}[kind];

const appendLog = (name, text) => appendFileSync(join(HOME, `${name}-${pane}.log`), text);
const writeOutput = (text) => process.stdout.write(text);
const reportStatus = (state) =>
  hasFlag("--status") && writeOutput(`\x1b]7501;state=${state}:app=${kind}\x1b\\`);
const indentRows = (prefix, text) =>
  text.split("\n").map((row, index) => (index ? "  " : prefix) + row);

const transcript = [`Welcome to ${kind}`, ""];
let draft = "";
let dialog;
let turn;
let lastTextMs = 0;

function runHook(name, fields = {}) {
  if (!hasFlag("--settings")) return;
  const settingsArgument = process.argv[process.argv.indexOf("--settings") + 1];
  const settings = JSON.parse(
    settingsArgument.startsWith("{") ? settingsArgument : readFileSync(settingsArgument),
  );
  // A matcher asks for a kind of event, such as /clear, that never happens here.
  if (!settings.hooks[name] || settings.hooks[name][0].matcher) return;
  const input = JSON.stringify({ hook_event_name: name, session_id: "first", ...fields });
  execSync(settings.hooks[name][0].hooks[0].command, { input });
}

function appendTranscript(role, text) {
  if (!hasFlag("--transcript")) return;
  const message = { role, content: [{ text }], stop_reason: "end_turn" };
  const last = role === "assistant" ? [{ payload: { type: "task_complete" } }] : [];
  const lines = kind === "claude" ? [{ message }] : [{ payload: message }, ...last];
  mkdirSync(join(HOME, theme.transcriptDirectory), { recursive: true });
  for (const line of lines) {
    const stamped = JSON.stringify({ timestamp: new Date().toISOString(), ...line });
    appendFileSync(join(HOME, theme.transcriptDirectory, `${process.pid}.jsonl`), `${stamped}\n`);
  }
}

function renderInputBox() {
  const lines = draft.split("\n").length;
  const isCollapsed = lines > 1 || draft.length > 60;
  const text = isCollapsed ? `[Pasted text #1 +${lines} lines]` : draft || "\x1b[2mTry this\x1b[0m";
  const footer = turn ? "  esc to interrupt" : "  ? for shortcuts";
  return [theme.renderBorder(), theme.promptPrefix + text, theme.renderBorder(), footer];
}

function drawScreen() {
  const formatChoice = (label, index) =>
    ` ${index === dialog.index ? "❯" : " "} ${index + 1}. ${label}`;
  const bottom = dialog
    ? [
        renderRule(),
        ` ${dialog.text}`,
        "",
        " Do you want to proceed?",
        ...["Yes", "No"].map(formatChoice),
        "",
        " Esc to cancel",
      ]
    : renderInputBox();
  const rows = [...transcript, ...bottom].slice(-process.stdout.rows);
  writeOutput(`\x1b[?2026h\x1b[H\x1b[2J${rows.join("\r\n")}\x1b[?2026l`);
}

function openDialog(text) {
  reportStatus("blocked");
  return new Promise((resolve) => {
    dialog = { text, index: 0, resolve };
    drawScreen();
  });
}

async function generateReply(prompt, signal) {
  const [, verb, rest] = /^(\S+) ?(.*)/.exec(prompt);
  if (verb === "exit") process.exit(3);
  if (verb === "work") await sleep(Number(rest) || 0, undefined, { signal });
  for (let frame = 0; verb === "spin" && frame < Number(rest) / 100; frame++) {
    writeOutput(`\x1b7\x1b[H${"·✢✳✶✻✽"[frame % 6]}\x1b8`);
    await sleep(100, undefined, { signal });
  }
  if (verb === "run") await new Promise((resolve) => exec(rest, resolve));
  if (verb === "lines")
    return Array.from({ length: +rest }, (_, index) => `line ${index + 1} of ${pane}`).join("\n");
  for (let index = 0; verb === "stream" && index < Number(rest) / 20; index++) {
    transcript.push(`${index ? "  " : theme.replyPrefix}word ${index}`);
    writeOutput(
      `\x1b[H\x1b[2J${[...transcript, ...renderInputBox().slice(0, 3)].slice(-process.stdout.rows).join("\r\n")}`,
    );
    await sleep(20, undefined, { signal });
  }
  if (verb !== "ask") return `you said ${prompt.slice(0, 40)}`;
  runHook("PermissionRequest", { tool_name: "Bash" });
  const choice = await openDialog("rm notes.txt");
  reportStatus("working");
  drawScreen();
  await sleep(Number(rest) || 0, undefined, { signal });
  return `you chose ${choice}`;
}

async function runTurn(prompt) {
  appendLog("prompts", `${JSON.stringify(prompt)}\n`);
  turn = new AbortController();
  draft = "";
  const before = transcript.length;
  transcript.push(...indentRows(theme.promptPrefix, prompt.slice(0, 70)), "");
  appendTranscript("user", prompt);
  reportStatus("working");
  drawScreen();
  runHook("UserPromptSubmit", { prompt });
  const text = await generateReply(prompt, turn.signal).catch(() => undefined);
  turn = undefined;
  if (text === undefined && hasFlag("--put-back")) [transcript.length, draft] = [before, prompt];
  else if (text === undefined) transcript.push("  ⎿  Interrupted · What should Claude do instead?");
  else if (prompt === "fail") transcript.push("  ⎿  API Error: 500");
  else transcript.push(...indentRows(theme.replyPrefix, text).slice(-10_000), "");
  if (text !== undefined) appendTranscript("assistant", text);
  reportStatus(text === undefined ? "idle" : prompt === "fail" ? "error" : "done");
  drawScreen();
  if (text !== undefined) runHook("Stop");
}

function handleKey(key) {
  if (dialog) {
    const { index, resolve } = dialog;
    if (key === "\x1b[A" || key === "\x1b[B") dialog.index = Number(key === "\x1b[B");
    if (key === "\r") [dialog] = [undefined, resolve(index + 1)];
  } else if (key === "\x1b") turn?.abort();
  else if (key === "\x15") draft = draft.replace(/.*$/, "");
  else if (key === "\x7f") draft = draft.slice(0, -1);
  else if (key === "\r" && hasFlag("--drop-enter")) return;
  else if (key === "\r" && hasFlag("--slow") && Date.now() - lastTextMs < 120) draft += "\n";
  else if (key === "\r" && draft.trim() !== "" && !turn) return void runTurn(draft.trim());
  else if (key.startsWith("\x1b[200~"))
    [draft, lastTextMs] = [draft + key.slice(6, -6), Date.now()];
  else if (key >= " ") [draft, lastTextMs] = [draft + key, Date.now()];
  drawScreen();
}

process.stdin.setRawMode(true).setEncoding("utf8");
writeOutput("\x1b[?1049h\x1b[?2004h");
process.on("exit", () => writeOutput("\x1b[?2004l\x1b[?1049l"));
appendLog("starts", `${JSON.stringify(process.argv.slice(2))}\n`);
runHook("SessionStart");
const trusted = hasFlag("--trust") ? openDialog("Trust this folder") : Promise.resolve();
void trusted.then(() => (reportStatus("idle"), drawScreen()));

let unread = "";
for await (const chunk of process.stdin) {
  appendLog("input", chunk);
  if (hasFlag("--slow")) await sleep(150);
  unread += chunk;
  const keys = /^(?:\x1b\[200~[^]*?\x1b\[201~|\x1b\[[A-D]|\x1b$|[^\x1b])/;
  for (let key; (key = keys.exec(unread)?.[0]); unread = unread.slice(key.length)) handleKey(key);
}
