import { defineDocument, Size } from "@phux/protocol/Fields";
import { Position } from "@phux/protocol/Screen";
import * as Schema from "effect/Schema";

export const snapshotDocuments = {
  "snapshot.png": defineDocument({
    pane: Schema.Int,
    path: Schema.String,
    bytes: Schema.Int,
    ...Size.fields,
    width: Schema.Int,
    height: Schema.Int,
    position: Position,
  }),
};
