import {
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { limits } from "@phux/protocol/Limits";
import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { parseArchive, readArchive, writeArchive } from "../src/ArchiveFile.ts";

const directory = mkdtempSync(join(tmpdir(), "phux archive "));
afterAll(() => rmSync(directory, { recursive: true }));

// Every later phux must read this file as it stands.
const sample = readFileSync(new URL("archive-2.json", import.meta.url), "utf8");

const getParseError = (message: string) =>
  expect.objectContaining({ code: "invalid_archive", message: expect.stringContaining(message) });

const createArchive = (window: object) =>
  JSON.stringify({ schema_version: 2, sessions: [{ name: "a", windows: [window] }] });

const createLeaf = (pane: number) => ({ kind: "pane", pane });
const createSplit = (left: object, right: object, ratio = 0.5) => ({
  kind: "split",
  dir: "vertical",
  ratio,
  left,
  right,
});

it("reads all of a version 2 archive", () => {
  expect(parseArchive(sample, "f")).toEqual(JSON.parse(sample));
});

it.each([
  ['{"schema_version":3,"sessions":[]}', "f: schema_version: must be the number 1 or 2"],
  ['{"schema_version":2,\n"sessions":[],\n}', "f:3: not JSON"],
  ['{"schema_version":2,\n"sessions":[NaN]}', "f:2: not JSON"],
  [createArchive({ panes: [{}], layout: { kind: "Pane" } }), 'layout: expected the kind "pane" or'],
  ['{"schema_version":2,"sessions":[{"name":"a:b"}]}', "sessions.0.name: invalid session name"],
  ['{"schema_version":2,"sessions":[{"name":"a"},{"name":"a"}]}', "sessions.1.name: an earlier"],
  [createArchive({ panes: [{ comand: [] }] }), "windows.0.panes.0.comand: unknown key"],
  [createArchive({ panes: [] }), "panes: must have a pane"],
  [
    createArchive({ panes: [{}, {}], layout: createSplit(createLeaf(0), createLeaf(0)) }),
    "layout: must show each",
  ],
  [
    createArchive({ panes: [{}, {}], layout: createSplit(createLeaf(0), createLeaf(1), 1) }),
    "layout.ratio: ",
  ],
  ["[".repeat(100_000) + "]".repeat(100_000), "nest at most 64 deep"],
])("names the fault in archive %#", (text, message) => {
  expect(() => parseArchive(text, "f")).toThrow(getParseError(message));
});

it("takes splits as deep as a server does, and no deeper", () => {
  const createNestedLayout = (depth: number) => {
    let layout: object = createLeaf(0);
    for (let pane = 1; pane <= depth; pane++) layout = createSplit(layout, createLeaf(pane));
    return createArchive({ layout, panes: Array.from({ length: depth + 1 }, () => ({})) });
  };
  expect(parseArchive(createNestedLayout(limits.layoutDepth), "f").sessions).toHaveLength(1);
  expect(() => parseArchive(createNestedLayout(limits.layoutDepth + 1), "f")).toThrow(
    getParseError("nest at most"),
  );
});

it("either reads a damaged archive as it is written, or refuses it by name", async () => {
  const tokens = sample.match(/"(?:[^"\\]|\\.)*"|[\w.-]+|\S/g)!;
  const replacement = fc.oneof(fc.json({ maxDepth: 2 }), fc.constantFrom(...tokens, ""));
  const edits = fc.array(fc.tuple(fc.nat(tokens.length - 1), replacement), {
    minLength: 1,
    maxLength: 2,
  });
  const seen = new Set<string>();
  const holds = fc.asyncProperty(edits, async (changes) => {
    const text = changes.reduce((all, [at, token]) => all.with(at, token), tokens).join(" ");
    const outcome = getParseOutcome(text);
    seen.add(outcome instanceof Error ? "refused" : "read");
    expect(outcome).toEqual(outcome instanceof Error ? getParseError("f:") : JSON.parse(text));
  });
  await fc.assert(holds, { seed: 1, numRuns: 2000 });
  expect(seen.size).toBe(2);
});

function getParseOutcome(text: string): unknown {
  try {
    return parseArchive(text, "f");
  } catch (error) {
    return error;
  }
}

it("refuses a file over the limit without reading it", () => {
  const file = join(directory, "big.json");
  writeFileSync(file, "");
  truncateSync(file, limits.archiveBytes + 1);
  expect(() => readArchive(file)).toThrow(
    getParseError(`${file}: over ${limits.archiveBytes} bytes`),
  );
});

it("writes through a link", async () => {
  const [file, link] = [join(directory, "real.json"), join(directory, "link.json")];
  writeFileSync(file, "old");
  symlinkSync(file, link);
  await writeArchive(link, JSON.parse(sample));
  expect(readArchive(file)).toEqual(JSON.parse(sample));
});
