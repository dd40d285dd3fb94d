import type { Phux } from "@phux/client";
import { beforeAll, describe, expect, it } from "vitest";
import { hasProgram } from "../support/programs.ts";
import { captureAllText, openPane } from "../support/panes.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const timeout_ms = 10_000;
let phux: Phux;

beforeAll(async () => {
  phux = await box.connect();
});

describe.for(["bash", "zsh", "dash", "fish"].filter(hasProgram))("in %s", (shell) => {
  it.for([
    { cols: 80, rows: 24, length: 5, precedingLineCount: 1 },
    { cols: 80, rows: 24, length: 3000, precedingLineCount: 1 },
    { cols: 80, rows: 24, length: 3000, precedingLineCount: 40 },
    { cols: 40, rows: 4, length: 5, precedingLineCount: 9 },
  ])(
    "run leaves only its command and output: %j",
    async ({ length, precedingLineCount, ...size }) => {
      await using pane = await openPane(phux, [shell], size);
      // fish's default prompt contains the user and the directory, which could make a command wrap.
      if (shell === "fish") await pane.run("function fish_prompt; echo '> '; end");
      const word = "x".repeat(length);
      await pane.run(`seq ${precedingLineCount}`);
      expect(await pane.run(`echo ${word}`)).toMatchObject({ exit_code: 0, output: word });
      await pane.run("seq 101 130");

      const text = await captureAllText(pane);
      expect(text).not.toMatch(/7770|printf/);
      expect(text).toMatch(
        new RegExp(`^${precedingLineCount}\\n.+ echo ${word}\\n${word}\\n.+\\n101\\n`, "m"),
      );
    },
  );

  it("a wait matches a background job's output at the prompt", async () => {
    await using pane = await openPane(phux, [shell]);
    await box.runScript(`mkfifo go-${shell}`);
    const { position } = await pane.sendKeys([`cat ~/go-${shell} & # FINISHED`, "Enter"]);
    await pane.wait({ free: true, timeout_ms });
    await box.runScript(`echo FINISHED > go-${shell}`);
    const finishedWait = { until: "FINISHED", since: position, timeout_ms };
    expect((await pane.wait(finishedWait)).match).not.toContain("cat");
    if (shell === "fish") await pane.wait({ until: "has ended", timeout_ms });
    if (shell === "zsh") await pane.wait({ until: "done", timeout_ms });

    await pane.sendKeys(["true", "Enter"]);
    await pane.wait({ free: true, timeout_ms });
    expect((await pane.wait(finishedWait)).match).not.toContain("cat");
  });

  it.for([0, 1])(
    "a frozen job resumes in the foreground, under %i nested shells",
    async (depth) => {
      await using pane = await openPane(phux, [shell]);
      if (depth > 0) {
        await pane.sendKeys(["PS1='inner$ ' bash --norc", "Enter"]);
        await pane.wait({ regex: "^inner\\$ $", timeout_ms });
      }
      await pane.sendKeys(["sh -c 'echo $((6 * 7)); exec tr a-z A-Z'", "Enter"]);
      await pane.wait({ until: "42", timeout_ms });
      for (let round = 0; round < 10; round++) {
        await pane.signal("freeze");
        expect(await pane.show()).toMatchObject({ lifecycle: "frozen" });
        await pane.signal("resume");
        await pane.sendKeys([`round${round}`, "Enter"]);
        await pane.wait({ until: `ROUND${round}`, timeout_ms });
      }
    },
  );
});

it.skipIf(!hasProgram("fish"))("run types nothing while fish computes a slow prompt", async () => {
  await using pane = await openPane(phux, ["fish"], { cols: 40, rows: 4 });
  await pane.run("function fish_prompt; sleep 0.4; echo 'slow> '; end");
  for (const word of ["one", "two"]) await pane.run(`echo ${word}`);
  expect(await captureAllText(pane)).toContain("slow> echo one\none\nslow> echo two\ntwo\n");
});
