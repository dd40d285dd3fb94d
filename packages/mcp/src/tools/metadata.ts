import { catalog, type Input } from "@phux/protocol/Catalog";
import { optional, Strings, Target } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { createArgumentError, defineTool } from "../Tool.ts";

const tag = defineTool({
  name: "tag",
  description: "List, add or remove the tags of every matched pane. #TAG then selects them.",
  set: "layout",
  operations: ["tag.ls", "tag.add", "tag.rm"],
  output: catalog["tag.ls"].output,
  fields: { action: Schema.Literals(["ls", "add", "rm"]), target: Target, tags: optional(Strings) },
  effect: "edits",
  requirement: [],
  invokeTool({ action, ...input }, context) {
    if ((action === "ls") === Boolean(input.tags?.length)) {
      throw createArgumentError(`${action} ${action === "ls" ? "takes no" : "needs"} tags`);
    }
    const edit = input as Input<"tag.add">;
    return context.useServer((phux) =>
      phux.call(`tag.${action}`, action === "ls" ? { target: input.target } : edit),
    );
  },
});

export const metadataTools = [tag];
