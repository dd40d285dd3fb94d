import { catalog } from "@phux/protocol/Catalog";
import { workspaceDocuments } from "@phux/protocol/documents/workspace";
import { NulFree, optional } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { createArgumentError, defineTool } from "../Tool.ts";

export const workspaceTools = [
  defineTool({
    name: "workspace",
    description:
      "Inspect a git repository's worktrees, save every session as an archive, or restore one, which runs its commands.",
    set: "plugins",
    operations: ["workspace.save", "workspace.restore"],
    output: Schema.Union([
      workspaceDocuments["workspace.inspect"],
      catalog["workspace.save"].output,
      catalog["workspace.restore"].output,
    ]),
    fields: {
      action: Schema.Literals(["inspect", "save", "restore"]),
      path: optional(NulFree, "For inspect. Default: the caller's directory."),
      archive: optional(NulFree, "The file that save replaces, or that restore reads."),
    },
    effect: "destroys",
    requirement: "machine",
    startsServer: ({ action }) => action === "restore",
    async invokeTool({ action, path, archive: file }, { dependencies, useServer, onNotice }) {
      const [unusedField, value] = action === "inspect" ? ["archive", file] : ["path", path];
      if (value !== undefined) throw createArgumentError(`${action} takes no ${unusedField}`);
      if (action === "inspect") return dependencies.inspectWorkspace(path);
      if (action === "save") {
        const archive = await useServer((phux) => phux.call("workspace.save", {}, { onNotice }));
        if (file !== undefined) await dependencies.writeArchive(file, archive);
        return archive;
      }
      if (file === undefined) throw createArgumentError("restore needs archive");
      const archive = await dependencies.readArchive(file);
      return useServer((phux) => phux.call("workspace.restore", { archive }, { onNotice }));
    },
  }),
];
