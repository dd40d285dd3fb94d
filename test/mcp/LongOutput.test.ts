import { limits } from "@phux/protocol/Limits";
import { afterAll, expect, it } from "vitest";
import { createSharedSandbox } from "../support/Sandbox.ts";
import { McpClient } from "./McpClient.ts";

const box = createSharedSandbox();
const model = await McpClient.open(box);
afterAll(() => model[Symbol.asyncDispose]());

async function readAllPages(id: string): Promise<string> {
  let text = "";
  for (let offset = 0; offset !== null;) {
    const page = await model.callOk("more", { id, offset });
    expect(page.text.isWellFormed()).toBe(true);
    text += page.text;
    offset = page.next_offset;
  }
  return text;
}

it("keeps the end of a long output, and pages or searches the whole", async () => {
  const target = await model.createPane();
  const expected = Array.from({ length: 30_000 }, (_, at) => at + 1).join("\n");
  const result = await model.callOk("run", { target, command: "seq 30000; (exit 3)" });
  expect(result).toMatchObject({ exit_code: 3, truncated: true, omitted: [{ field: "output" }] });
  const [{ id, first_characters }] = result.omitted;
  expect(result.output).toBe(expected.slice(first_characters));
  expect(expected[first_characters - 1]).toBe("\n");
  expect(await readAllPages(id)).toBe(expected);

  const { text } = await model.callOk("more", { id, find: "9999" });
  const lines = ["9999", "19999", "29999"];
  expect(text).toBe(
    lines.map((line) => `${expected.indexOf(`\n${line}\n`) + 1}: ${line}`).join("\n"),
  );
  expect((await model.callOk("more", { id, find: "1" })).next_offset).toBeGreaterThan(0);
  expect((await model.callFailing("more", { id: "out999" })).code).toBe("not_found");

  const screen = await model.callOk("snapshot", { target, scrollback: 0 });
  expect(screen).toMatchObject({ truncated: true, omitted: [{ field: "scrollback" }] });
  expect(screen.lines).toHaveLength(24);
  const history = (await readAllPages(screen.omitted[0].id)).split("\n");
  expect(history.slice(screen.omitted[0].first_items)).toEqual(screen.scrollback);
  expect([...history, ...screen.lines].join("\n")).toContain(expected);
});

it("cuts no character in two, however JSON spells it", async () => {
  const stdin = `${"😀".repeat(20_000)}a${"😀".repeat(20_000)}${'\x01"'.repeat(9000)}😀`;
  const { output, omitted } = await model.callOk("exec", { command: ["cat"], stdin });
  expect(output).toBe(stdin.slice(omitted[0].first_characters));
  expect(await readAllPages(omitted[0].id)).toBe(stdin);
});

it("remembers only the newest calls", async () => {
  for (let count = 0; count <= limits.mcpLedgerEntries; count++) await model.callFailing("kill");
  expect((await model.callOk("operation_status")).operations).toHaveLength(limits.mcpLedgerEntries);
  expect((await model.callFailing("operation_status", { id: 1 })).code).toBe("not_found");
});
