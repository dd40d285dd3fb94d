import { limits } from "@phux/protocol/Limits";
import { expect, it } from "vitest";
import { OverflowStore } from "../src/OverflowStore.ts";

it("forgets the oldest long result past the limit", () => {
  const overflow = new OverflowStore();
  const output = "x".repeat(limits.mcpKeptCharacters / 2);
  for (let count = 0; count < 3; count++) overflow.truncateDocument({ output });
  expect(() => overflow.readOmitted({ id: "out1" })).toThrow("no output is kept");
  expect(overflow.readOmitted({ id: "out2" })).toMatchObject({ length: output.length });
});
