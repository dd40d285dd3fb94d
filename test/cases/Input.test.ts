import { expect, it } from "vitest";
import { killServer } from "../support/faults.ts";
import { openScript } from "../support/panes.ts";
import { createSharedSandbox } from "../support/Sandbox.ts";

const sandbox = createSharedSandbox();
const partLength = process.platform === "linux" ? 3000 : 700;
const part = "x".repeat(partLength);
const countLines = `echo ready; while read -r line; do echo "length \${#line}."; done`;

it("refuses input that would overflow a line with earlier input, also after a restart", async () => {
  const phux = await sandbox.connect();
  const pane = await openScript(phux, countLines);
  const refusal = { code: "canonical_limit_exceeded", bytes_written: 0 };
  await pane.wait({ until: "ready" });
  await pane.paste(part);
  await expect(pane.paste(part)).rejects.toMatchObject(refusal);
  await killServer(phux);
  await expect(pane.sendKeys([part, "Enter"])).rejects.toMatchObject(refusal);
  await pane.sendKeys(["Enter", part, "C-u", part, "y", "Enter"]);
  await pane.wait({ until: `length ${partLength + 1}.` });
  await pane.wait({ until: `length ${partLength}.`, tail: 0, timeout_ms: 0 });
});

it("does not count input that a program read in raw mode", async () => {
  const script = `stty raw -echo; echo raw; head -c ${3 * partLength} >/dev/null; stty sane; ${countLines}`;
  const pane = await openScript(await sandbox.connect(), script);
  await pane.wait({ until: "raw" });
  for (let count = 0; count < 3; count++) await pane.paste(part);
  await pane.wait({ until: "ready" });
  await pane.sendKeys([part, "Enter"]);
  expect((await pane.wait({ until: "length" })).match).toBe(`length ${partLength}.`);
});

it("names the control character that a paste replaces", async () => {
  const pane = await openScript(await sandbox.connect(), "cat");
  const notices = [];
  for (const text of ["a\tb\r\n", "a\fb"]) {
    await pane.paste(text, { onNotice: (notice) => notices.push(notice) });
  }
  expect(notices).toEqual([expect.stringMatching(/U\+000C.*spaces/)]);
});
