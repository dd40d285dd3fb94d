import { catalog } from "@phux/protocol/Catalog";
import { defineDocument, optionalFlag, Size } from "@phux/protocol/Fields";
import { Position } from "@phux/protocol/Screen";
import * as Schema from "effect/Schema";
import { createArgumentError, defineTool, deriveToolTraits, getInputFields } from "../Tool.ts";

const ImageResult = defineDocument({ pane: Schema.Int, ...Size.fields, position: Position });

const snapshot = defineTool({
  ...deriveToolTraits("snapshot"),
  set: "panes",
  operations: ["snapshot", "capture"],
  output: Schema.Union([catalog.snapshot.output, catalog.capture.output, ImageResult]),
  fields: {
    ...getInputFields("snapshot"),
    plain: optionalFlag("Give one `text` instead of rows."),
    ansi: optionalFlag("As `plain`, with colours as escape sequences."),
    png: optionalFlag("Give a picture of the screen instead."),
  },
  async invokeTool({ plain, ansi, cells, png, ...window }, context) {
    if ([plain, ansi, cells, png].filter(Boolean).length > 1) {
      throw createArgumentError("give only one of cells, plain, ansi and png");
    }
    if (png) {
      const { target, ...others } = window;
      if (Object.keys(others).length > 0) throw createArgumentError("png takes only a target");
      const screen = await context.useServer((phux) =>
        phux.call("snapshot", { target, cells: true }),
      );
      context.attachImage(await context.dependencies.renderPng(screen));
      const { pane, cols, rows, position } = screen;
      return { schema_version: 1, pane, cols, rows, position };
    }
    return context.useServer<object>((phux) =>
      plain || ansi
        ? phux.call("capture", { ...window, ansi })
        : phux.call("snapshot", { ...window, cells }),
    );
  },
});

export const snapshotTools = [snapshot];
