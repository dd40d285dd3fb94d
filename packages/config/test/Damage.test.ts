import * as fc from "fast-check";
import { expect, it } from "vitest";
import { createCorruptedText } from "../../../test/support/corruption.ts";
import { Manifest } from "../src/Manifest.ts";
import { decodeToml } from "../src/TomlFile.ts";
import { formatManifest } from "./support.ts";

const whole = `${formatManifest("a.b")}actions = [{ id = "go", title = "Go", command = ["true"] }]
[[workspaces]]
id = "bench"
title = "Bench"
actions = ["go"]
`;

it("reads a damaged plugin manifest, or names the line that is wrong", async () => {
  expect(decodeToml(Manifest, "p.toml", whole).problems).toEqual([]);
  const holds = fc.property(createCorruptedText(whole), (text) => {
    const { value, problems } = decodeToml(Manifest, "p.toml", text);
    expect(problems.length > 0).toBe(value === undefined);
    // Only a missing key has no line.
    for (const { line, message } of problems) if (!line) expect(message).toBe("required");
  });
  await fc.assert(holds, { seed: 1, numRuns: 1000 });
});
