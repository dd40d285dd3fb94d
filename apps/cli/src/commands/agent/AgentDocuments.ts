import { ExplainReport } from "@phux/protocol/Detection";
import { defineDocument, Strings } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

export const agentDocuments = {
  "agent.explain-file": ExplainReport,
  "agent.install-claude": defineDocument({
    status: Schema.Literals(["installed", "reinstalled", "upgraded"]),
    shim: Schema.String,
    real: Schema.String,
    rc: Schema.String,
    schema: Schema.Int,
    previous_schema: Schema.NullOr(Schema.Int),
  }),
  "agent.uninstall-claude": defineDocument({ removed: Strings, restored: Strings }),
};
