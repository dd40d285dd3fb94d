import { defineDocument } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

export const versionDocuments = {
  version: defineDocument({
    version: Schema.String,
    protocol: Schema.Struct({ major: Schema.Int, minor: Schema.Int, patch: Schema.Int }),
  }),
};
