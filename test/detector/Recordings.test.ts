import { readBanner, readComposer, readDialog, readReply } from "@phux/detector";
import { describe, expect, it } from "vitest";
import { getAgentKind, recordings, replayRecording, rulebook } from "./Replay.ts";
import { scoreReplay } from "./Score.ts";

const outcomeByCheckpoint = {
  "idle:after-turn": "finished",
  "idle:after-tool": "finished",
  "idle:after-question": "finished",
  "idle:denied": "interrupted",
  "idle:interrupted": "interrupted",
  "idle:interrupted-early": "interrupted",
  "idle:quoted": "finished",
  "idle:error": "error",
};

// The 120-column recordings follow one script, and the others a second.
const scripts = [
  {
    prompt: "Create the build marker",
    command: "touch build.marker",
    reply: "The marker file is in place.",
    options: ["SQLite", "Postgres"],
    question: "Which database should the project use?",
    long: "Write a long design document",
    draft: "why does it say Do you want to proceed? 1. Yes and esc to interrupt",
  },
  {
    prompt: "Archive the docs for me",
    command: "tar -czf",
    reply: "The archive is ready.",
    options: ["Apache", "Mozilla", "Unlicense"],
    question: "Under which licence should the first public release of this project be published?",
    long: "List every step of the migration",
    draft:
      "Do you want to proceed? ❯ 1. Yes 2. No Esc to cancel, and then esc to interrupt or esc interrupt Working",
  },
];

describe.each(recordings)("%s", (name) => {
  const agent = getAgentKind(name);
  const manifest = rulebook.get(agent);
  const script = scripts[name.includes("120x40") ? 0 : 1];
  // Pi continues its turn after a denial.
  const getExpectedOutcome = (checkpoint) =>
    agent === "pi" && checkpoint === "idle:denied" ? "finished" : outcomeByCheckpoint[checkpoint];

  it.each([
    ["everything", []],
    ["no OSC 7501", ["status"]],
    ["no OSC 7501 or title", ["status", "title"]],
  ])("meets the targets given %s", (_, ignore) => {
    const played = replayRecording(name, ignore);
    const { rightMs, scoredMs, dialogDelays, endDelays, falseEnds, falseBlocks } =
      scoreReplay(played);
    expect(rightMs / scoredMs).toBeGreaterThanOrEqual(0.99);
    expect(Math.max(0, ...dialogDelays)).toBeLessThanOrEqual(500);
    expect(Math.max(...endDelays)).toBeLessThanOrEqual(1000);
    expect({ falseEnds, falseBlocks }).toEqual({ falseEnds: [], falseBlocks: [] });
    const outcomes = played.checkpoints.flatMap(
      (checkpoint) => getExpectedOutcome(checkpoint.name) ?? [],
    );
    expect(played.turns.map(({ outcome }) => outcome)).toEqual(outcomes);
  });

  it("reads the dialog, composer, banner and reply at each checkpoint", () => {
    const fingerprints = [];
    for (const { name: checkpoint, screen } of replayRecording(name).checkpoints) {
      if (checkpoint.startsWith("exited")) continue;
      const dialog = readDialog(manifest, screen);
      const composer = readComposer(manifest, screen);
      const isBlocked = checkpoint.startsWith("blocked");
      expect([checkpoint, dialog !== null, composer.ready]).toEqual([
        checkpoint,
        isBlocked,
        !isBlocked,
      ]);
      if (dialog) fingerprints.push(dialog.fingerprint);
      // Some agents show an early interrupt only by restoring the prompt to the composer.
      if (getExpectedOutcome(checkpoint) && composer.draft !== "Think hard about the schema") {
        const outcome = readBanner(manifest, screen)?.outcome ?? "finished";
        expect([checkpoint, outcome]).toEqual([checkpoint, getExpectedOutcome(checkpoint)]);
      }

      if (checkpoint === "blocked:permission") {
        expect(dialog.text.join(" ")).toContain(script.command);
        expect(dialog.choices[0]).toMatchObject({ selected: true, keys: ["Enter"] });
        expect(dialog.choices.at(-1).label).toMatch(/^No|^Reject/);
      } else if (checkpoint === "blocked:question") {
        const labels = dialog.choices.map(({ label }) => label);
        expect(dialog.question).toContain(script.question);
        expect(labels.slice(0, script.options.length)).toEqual(script.options);
        expect(dialog.choices[1].keys).toEqual(agent === "opencode" ? ["2"] : ["Down", "Enter"]);
      } else if (checkpoint === "idle:prompt" || checkpoint === "idle:after-turn") {
        expect(composer.draft).toBe("");
      } else if (checkpoint === "idle:draft-quoting") {
        expect(composer.draft.replace(/\s+/g, " ")).toBe(script.draft);
      } else if (checkpoint === "idle:after-tool") {
        const { text, partial } = readReply(manifest, screen, script.prompt);
        expect(text.split("\n").at(-1)).toBe(script.reply);
        expect(text).not.toMatch(/demo project|layout is flat/);
        // Codex folds the text that precedes a tool call.
        expect(partial).toBe(agent === "codex");
      } else if (checkpoint === "idle:interrupted") {
        const { text, partial } = readReply(manifest, screen, script.long);
        expect(text).toMatch(/^(?:Section|Step) \d+ .*\.$/m);
        expect(partial || /^(?:Section|Step) 1 /.test(text)).toBe(true);
      }
    }
    expect(new Set(fingerprints).size).toBe(fingerprints.length);
  });
});
