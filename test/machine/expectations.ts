import { randomUUID } from "node:crypto";
import type { Phux } from "@phux/client";
import { expect } from "vitest";
import type { Sandbox } from "../support/Sandbox.ts";

export async function expectPaneToEcho(phux: Phux, target: string): Promise<void> {
  const text = randomUUID();
  await phux.call("send-keys", { target, keys: [text, "Enter"] });
  await phux.call("wait", { target, until: text, include_input: true });
}

/** Returns the `phux doctor` finding called `name`, and expects it to have `status`. */
export async function expectFinding(box: Sandbox, name: string, status: string, launcher = "phux") {
  const { stdout } = await box.runScript(`${launcher} doctor --json`);
  const finding = JSON.parse(stdout).checks.find((check) => check.name === name);
  expect(finding).toMatchObject({ status });
  return finding;
}
