import { Config } from "@phux/config/Config";
import { AgentState, Attention } from "@phux/protocol/Detection";
import { ActionResult } from "@phux/protocol/documents/plugin";
import { defineDocument, MaybeString, Strings, Terminal } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

const ConfigPath = defineDocument({ path: Schema.String });
const Problems = Schema.Array(
  Schema.Struct({
    file: Schema.String,
    line: Schema.NullOr(Schema.Int),
    key: Schema.String,
    message: Schema.String,
  }),
);
const agentStatus = { state: AgentState, attention: Attention };

export const configDocuments = {
  "config.init": ConfigPath,
  "config.path": ConfigPath,
  "config.show": defineDocument({ path: Schema.String, config: Schema.toType(Config) }),
  "config.check": defineDocument({
    path: Schema.String,
    exists: Schema.Boolean,
    ok: Schema.Boolean,
    problems: Problems,
    warnings: Problems.annotate({ description: "The settings that load, but have no effect." }),
  }),
  "config.run": ActionResult,
  "config.agents": Schema.Struct({
    schema_version: Schema.Literal(2),
    live: Schema.Boolean.annotate({ description: "Whether a server reported the current states." }),
    agents: Schema.Array(
      Schema.Struct({
        plugin_id: Schema.String,
        plugin_enabled: Schema.Boolean,
        id: Schema.String,
        label: Schema.String,
        description: MaybeString,
        ...agentStatus,
        source: Schema.Literals(["runtime", "manifest"]),
        declared: Schema.Struct(agentStatus),
        runtime: Schema.NullOr(
          Schema.Struct({
            terminal: Terminal,
            name: Schema.String,
            kind: MaybeString,
            ...agentStatus,
            asked: Schema.Boolean,
          }),
        ),
        contexts: Strings,
      }),
    ),
  }),
};
