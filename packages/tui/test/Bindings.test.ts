import { expect, it } from "vitest";
import { Bindings } from "../src/input/Bindings.ts";
import { InputDecoder } from "../src/terminal/InputDecoder.ts";

const decodeChord = (input) => new InputDecoder().decodeChunk(input)[0].key;

it("matches a chord that a legacy terminal sends as another chord's control character", () => {
  const global = { "C-/": "detach", "C-6": "next-pane", "C-^": "last-pane" };
  const bindings = new Bindings({ prefix: "C-@", "prefix-table": {}, global }, []);
  expect(bindings.isPrefix(decodeChord("\0"))).toBe(true);
  expect(bindings.findGlobalBinding(decodeChord("\x1f"))).toEqual({ action: "detach" });
  expect(bindings.findGlobalBinding(decodeChord("\x1e"))).toEqual({ action: "last-pane" });
  expect(bindings.findGlobalBinding(decodeChord("\x1c"))).toBeUndefined();
});

it("accepts the Rust phux's spellings, and unbinds a key whose action is unsupported", () => {
  const table = {
    x: "close-view",
    c: { action: "new-window", cwd: "/" },
    F: { action: "signal-terminal", signal: "freeze" },
    "g s": "detach",
    F13: "detach",
  };
  const bindings = new Bindings({ prefix: "C-A-a", "prefix-table": table, global: {} }, []);
  expect(bindings.errors).toEqual([]);
  expect(bindings.prefix).toBe("C-M-a");
  expect(bindings.findPrefixedBinding("F")).toEqual({ action: "freeze-pane" });
  expect(bindings.findPrefixedBinding("x")).toBeUndefined();
  expect(bindings.warnings.map(({ path }) => path.at(-1))).toEqual(["x", "c", "g s", "F13"]);
});
