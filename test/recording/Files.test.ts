import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { formatCast, countFrames, hasPillow, readCast } from "./RecordingFixtures.ts";

const box = createSharedSandbox();
const validCast = formatCast(
  { title: "t" },
  [0.5, "o", "é\r\n"],
  [1, "m", "here"],
  [1.25, "r", "30x5"],
);

it("converts to version 3 and back, in place, with no server", async () => {
  box.writeFile("both.cast", validCast);
  await box.runOk("rec", "--from", "both.cast", "-o", "both.cast", "--cast-version", 3);
  const { header, events } = readCast(box, "both.cast");
  expect(header).toEqual({ version: 3, term: { cols: 20, rows: 4 }, title: "t" });
  expect(events.map(([interval]) => interval)).toEqual([0.5, 0.5, 0.25]);
  await box.runOk("rec", "--from", "both.cast", "-o", "both.cast");
  expect(box.readFile("both.cast")).toBe(validCast);
});

it("truncates a cast at --duration", async () => {
  box.writeFile("long.cast", validCast);
  const document = await box.runJson(
    "rec",
    "--from",
    "long.cast",
    "-o",
    "short.txt",
    "--format",
    "cast",
    "--duration",
    0.7,
  );
  expect(document.duration_ms).toBe(700);
  expect(readCast(box, "short.txt").getEventData("m")).toEqual([]);
});

it.each([
  ["CRLF", validCast.replaceAll("\n", "\r\n")],
  ["a byte-order mark", `\ufeff${validCast}`],
  ["blank lines", `\n${validCast.replaceAll("\n", "\n \t\n\n")}`],
  ["comments", `${validCast}# the end\n`],
  ["no final newline", validCast.trimEnd()],
])("reads a cast with %s like the normalized cast", async (name, text) => {
  await box.runOk(
    "rec",
    "--from",
    box.writeFile(`à ${name}/é 1.cast`, text),
    "-o",
    `à ${name}/é 2.cast`,
  );
  expect(box.readFile(`à ${name}/é 2.cast`)).toBe(validCast);
});

it.each([
  ["no content", "", "1: the file has no header"],
  [
    "version 1",
    '{"version":1,"stdout":[]}',
    "1: expected version 2 or 3: this is asciicast version 1",
  ],
  ["version 4", '{"version":4}', '1: expected a header with "version" 2 or 3'],
  ["an oversized screen", formatCast({ width: 1001 }), "1: width and height must be"],
  ["bare CRs", validCast.replaceAll("\n", "\r"), "1: lines must end in LF"],
  ["a truncated line", `${validCast}\n[2, "o", "a`, "6: expected an event as one whole line"],
  ["a short event", `${validCast}[2, "o"]`, "5: expected an event such as"],
  ["a negative time", `${validCast}[-1, "o", ""]`, "5: the time must be"],
  ["an infinite time", `${validCast}[1e999, "o", ""]`, "5: the time must be"],
  ["an invalid resize", `${validCast}[2, "r", "0x9"]`, "5: a resize must be"],
  ["Latin-1", Buffer.from(validCast, "latin1"), "2: this is not UTF-8"],
  ["an oversized line", Buffer.alloc(64 * 1024 * 1024 + 1, "a"), "1: the line is over"],
])(
  "reports the line number for a cast with %s, and modifies no file",
  async (name, content, expectedMessage) => {
    const path = box.writeFile(`${name}/in.cast`, content);
    const error = await box.runFailing(
      "rec",
      "--from",
      path,
      "-o",
      box.writeFile(`${name}/out.gif`, "old"),
    );
    expect(error).toMatchObject({
      code: "invalid_cast",
      message: expect.stringContaining(`${path}:${expectedMessage}`),
    });
    expect(box.readFile(`${name}/out.gif`)).toBe("old");
    expect(readdirSync(join(box.home, name))).toEqual(["in.cast", "out.gif"]);
  },
);

it("rejects a screen over the cell limit, and leaves no temporary file", async () => {
  const path = box.writeFile("wide/in.cast", formatCast({}, [1, "r", "1000x1000"]));
  expect((await box.runFailing("rec", "--from", path, "-o", "wide/out.gif")).code).toBe(
    "limit_exceeded",
  );
  expect(readdirSync(join(box.home, "wide"))).toEqual(["in.cast"]);
});

it.skipIf(!hasPillow)(
  "reports progress, and finalizes the file at the current frame on SIGINT",
  async () => {
    const events = Array.from({ length: 300_000 }, (_, index) => [
      index / 10,
      "o",
      `\r${index % 10}`,
    ]);
    const header = formatCast({ width: 2, height: 1 });
    box.writeFile("hours.cast", header + events.map((event) => JSON.stringify(event)).join("\n"));
    const rec = box.startCli("rec", "--from", "hours.cast", "-o", "hours.gif", "--max-bytes", 1e9);
    await rec.waitForOutput("rendering");
    const { code, stdout, stderr } = await rec.kill("SIGINT");
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining("ends early") });
    expect(stdout).toContain(`${countFrames(join(box.home, "hours.gif"))} frames`);
  },
);
