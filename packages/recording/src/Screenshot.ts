import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { ScreenState } from "@phux/protocol/Screen";
import { runFileOperation } from "./OutputFile.ts";
import { Painter } from "./picture/Painter.ts";
import { createPatch } from "./picture/Patch.ts";
import { encodePng } from "./picture/Png.ts";
import { type ThemeName, themes } from "./picture/Theme.ts";

/** Renders `screen` as a PNG. The snapshot must include `cells`. */
export async function renderScreenshot(screen: ScreenState, theme: ThemeName = "dark") {
  const patch = createPatch(new Painter(screen, themes[theme]).paintScreen(screen))!;
  return { png: await encodePng(patch), width: patch.width, height: patch.height };
}

export async function writeScreenshot(screen: ScreenState, file: string, theme?: ThemeName) {
  const { png, width, height } = await renderScreenshot(screen, theme);
  const path = resolve(file);
  runFileOperation("write", path, () => writeFileSync(path, png));
  const { pane, cols, rows, position } = screen;
  return {
    schema_version: 1 as const,
    pane,
    path,
    bytes: png.length,
    cols,
    rows,
    width,
    height,
    position,
  };
}
