import { defineDocument, MaybeString } from "../Fields.ts";
import * as Schema from "effect/Schema";

const checkoutFields = {
  path: Schema.String,
  head: MaybeString,
  branch: MaybeString,
  detached: Schema.Boolean,
};

export const workspaceDocuments = {
  "workspace.inspect": defineDocument({
    repo: Schema.Struct(checkoutFields),
    worktrees: Schema.Array(Schema.Struct({ ...checkoutFields, current: Schema.Boolean })),
  }),
};
