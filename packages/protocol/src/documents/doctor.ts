import { defineDocument, MaybeString } from "../Fields.ts";
import * as Schema from "effect/Schema";

export const doctorDocuments = {
  doctor: defineDocument({
    ok: Schema.Boolean,
    failed: Schema.Int,
    checks: Schema.Array(
      Schema.Struct({
        name: Schema.String,
        status: Schema.Literals(["pass", "warn", "fail"]),
        detail: Schema.String,
        hint: MaybeString.annotate({ description: "The remedy. Null only for a pass." }),
      }),
    ),
  }),
};
