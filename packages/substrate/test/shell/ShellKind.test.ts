import { expect, it } from "vitest";
import { addShellIntegration } from "../../src/shell/ShellIntegration.ts";
import { getInteractiveShellKind } from "../../src/shell/ShellKind.ts";

const integration = { scriptDirectory: "/run/phux", token: "T" };

it.each([
  ["-bash", "bash"],
  ["/usr/local/bin/bash --rcfile rc -O extglob -i", "bash"],
  ["/usr/local/bin/bash -s one two", "bash"],
  ["zsh -o vi -il", "zsh"],
  ["zsh -ocorrect", "zsh"],
  ["fish -C ls --features=x -l", "fish"],
  ["/bin/dash -i", "sh"],
  ["ksh -", "sh"],
  ["busybox ash", "sh"],
])("recognises %s, integrated or not", (line, kind) => {
  const argv = line.split(" ");
  expect(getInteractiveShellKind(argv)).toBe(kind);
  const integrated = addShellIntegration({ argv, env: {} }, integration).argv;
  expect(getInteractiveShellKind(integrated)).toBe(kind);
  expect(getInteractiveShellKind(integrated.join(" ").split(" "))).toBe(kind);
});

it.each([
  "",
  "vim",
  "ssh",
  "bash -c ls",
  "bash -lic ls",
  "bash -eo pipefail script",
  "bash -- -script",
  "bash --version",
  "zsh script",
  "fish --command=ls",
])("does not treat %j as an interactive shell", (line) => {
  const launch = { argv: line.split(" "), env: {} };
  expect(getInteractiveShellKind(launch.argv)).toBeUndefined();
  expect(addShellIntegration(launch, integration)).toBe(launch);
});

it.each(["dash", "zsh -f", "bash --posix"])("does not change how %s starts", (line) => {
  const launch = { argv: line.split(" "), env: {} };
  expect(addShellIntegration(launch, integration)).toBe(launch);
});
