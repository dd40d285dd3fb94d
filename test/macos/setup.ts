import { mkdtempSync, rmSync } from "node:fs";
import { buildMacosPreload } from "../support/macos.ts";

/** Makes every `Sandbox` simulate macOS. */
export function setup(): () => void {
  const directory = mkdtempSync("/tmp/phux-macos-");
  process.env.PHUX_TEST_PRELOAD = buildMacosPreload(directory);
  return () => rmSync(directory, { recursive: true });
}
