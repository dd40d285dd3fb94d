import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";

/** A home of its own, with a space and an accent in its path. */
export function createSandbox(name = "phux café ") {
  const home = realpathSync(mkdtempSync(join(tmpdir(), name)));
  vi.stubEnv("HOME", home);
  vi.stubEnv("XDG_CONFIG_HOME", home);
  vi.stubEnv("XDG_DATA_HOME", undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true, force: true });
  });
  const resolvePath = (file) => join(home, file);
  const writeFile = (file, text) => {
    mkdirSync(dirname(resolvePath(file)), { recursive: true });
    writeFileSync(resolvePath(file), text);
    return resolvePath(file);
  };
  const readFile = (file = "phux/config.toml") => readFileSync(resolvePath(file), "utf8");
  const writeConfig = (text) => writeFile("phux/config.toml", text);
  const writePlugin = (id, body = "") =>
    dirname(writeFile(`${id}/phux-plugin.toml`, formatManifest(id) + body));
  const linkPlugins = (...ids) =>
    writeConfig(ids.map((id) => `[[plugins]]\nmanifest = "../${id}/phux-plugin.toml"\n`).join(""));
  return {
    home,
    config: resolvePath("phux/config.toml"),
    resolvePath,
    writeFile,
    readFile,
    writeConfig,
    writePlugin,
    linkPlugins,
  };
}

export const formatManifest = (id) =>
  `id = "${id}"\nname = "Tools"\nversion = "1.0"\nmin_phux_version = "0.0.1"\n`;

export const asSaved = {
  clean: (text) => text,
  crlf: (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark and crlf": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "blank lines": (text) => `\n \n${text.replaceAll("\n[", "\n\n\t\n[")}\n\n`,
};

export const captureError = (code, message) =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });
