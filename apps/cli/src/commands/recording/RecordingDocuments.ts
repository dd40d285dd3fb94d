import { defineDocument, optional } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

export const recordingDocuments = {
  rec: defineDocument({
    path: Schema.String,
    format: Schema.Literals(["cast", "gif", "apng"]),
    bytes: Schema.Int,
    duration_ms: Schema.Finite,
    frames: Schema.Int.annotate({ description: "The number of frames, or of events in a cast." }),
    cols: Schema.Int,
    rows: Schema.Int,
    truncated: Schema.Boolean.annotate({ description: "The file ends before the recording does." }),
    lost_bytes: optional(Schema.Int, "Output that the recorder skipped. Absent with --from."),
    cast: optional(
      Schema.String,
      "The complete cast, which is kept if the animation is truncated.",
    ),
  }),
};
