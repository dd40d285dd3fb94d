import { expect, it } from "vitest";
import { readGuide, buildExampleScript } from "../support/Guide.ts";
import { hasProgram } from "../support/programs.ts";
import { Sandbox } from "../support/Sandbox.ts";

it.skipIf(!hasProgram("jq") || !hasProgram("git")).each([
  ["configuration", ["100000", "status 3"]],
  ["plugins", ['["opencode","--session","42","--print-logs"]', "hello", "robo --continue monday"]],
  [
    "workspaces",
    ["restored desk", "/usr", "restored logs", "/usr/bin", "app-fix-login", "fix/login"],
  ],
])("runs the examples of %s.md", async (name, promised) => {
  await using box = new Sandbox({ GIT_CONFIG_NOSYSTEM: "1" });
  box.writeFile(".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n");
  const script = buildExampleScript(readGuide(name));
  const { code, stdout, stderr } = await box.runScript(script);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout.split("\n").filter((line) => promised.includes(line))).toEqual(promised);
});
