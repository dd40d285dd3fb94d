import type { Phux, PhuxError, WatchEvent } from "@phux/client";
import { beforeAll, expect, it } from "vitest";
import { killServer } from "../support/faults.ts";
import { captureAllText, openPane, openScript } from "../support/panes.ts";
import { parseJsonLines, createSharedSandbox } from "../support/Sandbox.ts";

const box = createSharedSandbox();
const timeout_ms = 20_000;
let phux: Phux;

beforeAll(async () => {
  phux = await box.connect();
});

it("resumes a wait, and matches a line that scrolled past while there was no server", async () => {
  await box.runScript("mkfifo lines");
  const pane = await openScript(phux, "echo NEEDLE old; cat ~/lines; read _");
  const { position } = await pane.wait({ until: "old" });
  const waits = [
    pane.wait({ until: "NEEDLE", since: position, timeout_ms }),
    pane.wait({ until: "new", timeout_ms }),
  ];
  const exit = pane.exited({ timeout_ms });
  await pane.snapshot();
  const { pid } = await box.getPids();
  process.kill(pid, "SIGSTOP");
  await box.runScript("(echo NEEDLE new; seq 500) > lines");
  process.kill(pid, "SIGKILL");

  for (const wait of waits) expect((await wait).match).toBe("NEEDLE new");
  await pane.sendKeys(["Enter"]);
  expect((await exit).exit).toMatchObject({ status: 0 });
});

it("resumes a watch after a `source_gap` event, and emits no event twice", async () => {
  const createTitleCommand = (text: string) => `printf '\\033]2;${text}\\a\\n${text}\\n'`;
  const pane = await openScript(
    phux,
    `read _; ${createTitleCommand("one")}; read _; ${createTitleCommand("two")}; cat`,
  );
  const cli = box.startCli("watch", "--json", pane.terminal);
  while (cli.stdout === "") await pane.resize({ cols: 80, rows: 24 }).then(() => phux.ls());
  // Subscribe after the resizes, whose events could exhaust the flow control window.
  const subscription = pane.watch();
  await pane.sendKeys(["Enter"]);
  await cli.waitForOutput("one");
  await killServer(phux);
  await pane.sendKeys(["Enter"]);
  await cli.waitForOutput("two");

  const events: WatchEvent[] = [];
  for await (const event of subscription) {
    if (events.push(event) && "title" in event && event.title === "two") break;
  }
  for (const receivedEvents of [events, parseJsonLines((await cli.kill("SIGINT")).stdout)]) {
    expect(receivedEvents.filter(({ event }) => /title|gap/.test(event))).toMatchObject([
      { title: "one" },
      { event: "source_gap" },
      { title: "two" },
    ]);
  }
});

it("reports that a paste's outcome is unknown, and delivers it only once", async () => {
  await box.runScript("mkfifo drain");
  const script = "stty raw -echo; echo ready; head -c 1 >/dev/null; echo begun; cat ~/drain";
  const pane = await openScript(phux, `${script}; head -c 200000 | tr -s a; read _`);
  await pane.wait({ until: "ready" });
  const paste = pane.paste("a".repeat(200_000), { timeout_ms }).catch((error: PhuxError) => error);
  await pane.wait({ until: "begun" });
  await killServer(phux);
  expect(await paste).toMatchObject({ code: "delivery_unknown", outcome: "unknown" });

  await box.runScript(": > drain");
  await pane.sendKeys(["Z"]);
  await pane.wait({ until: "aZ", timeout_ms });
});

it("reports that a run's outcome is unknown, runs it only once, and can run again", async () => {
  await box.runScript("mkfifo finish");
  const pane = await openPane(phux, ["bash"]);
  const run = box.runFailing("run", pane.terminal, "echo $((6 * 7)) | tee -a ~/ran; cat ~/finish");
  await pane.wait({ until: "42", timeout_ms });
  await killServer(phux);
  expect(await run).toMatchObject({ code: "outcome_unknown", outcome: "unknown" });
  await expect(pane.run("true")).rejects.toMatchObject({ code: "agent_pane_not_available" });

  await box.runScript(": > finish");
  await pane.wait({ free: true, timeout_ms });
  expect((await pane.run("cat ~/ran")).output).toBe("42");
  expect(await captureAllText(pane)).not.toContain("7770");
});

it("resumes an exec without losing input or output", async () => {
  const exec = box.startCli("exec", "--", "sh", "-c", "cat; exit 3");
  for (const word of ["one", "two"]) {
    exec.child.stdin.write(`${word}\n`);
    await exec.waitForOutput(word);
    await killServer(phux);
  }
  exec.child.stdin.end("three\n");
  expect(await exec.finished).toMatchObject({ code: 3, stdout: "one\ntwo\nthree\n" });
});
