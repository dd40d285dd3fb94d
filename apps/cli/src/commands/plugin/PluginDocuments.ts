import { Manifest } from "@phux/config/Manifest";
import { defineDocument, MaybeString, Strings } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";

const linkFields = {
  manifest: Schema.String.annotate({ description: "The path as written in config.toml." }),
  manifest_path: Schema.String,
  enabled: Schema.Boolean,
};

const Plugin = Schema.toType(
  Schema.Struct({
    ...Manifest.fields,
    description: MaybeString,
    platforms: Schema.NullOr(Strings),
    ...linkFields,
    plugin_root: Schema.String,
  }),
);

/** The second member describes a plugin whose manifest is invalid or missing. */
const LinkedPlugin = Schema.Union([Plugin, Schema.Struct({ id: MaybeString, ...linkFields })]);

export const pluginDocuments = {
  "plugin.list": defineDocument({ plugins: Schema.Array(Plugin) }),
  "plugin.link": defineDocument({ plugin: Plugin }),
  "plugin.unlink": defineDocument({ removed: LinkedPlugin }),
  "plugin.toggle": defineDocument({ plugin: LinkedPlugin }),
  "plugin.validate": defineDocument({ valid: Schema.Literal(true), plugins: Schema.Array(Plugin) }),
};
