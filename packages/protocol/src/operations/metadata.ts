import * as Schema from "effect/Schema";
import {
  defineDocument,
  Name,
  optional,
  OptionalTarget,
  Strings,
  Target,
  Terminal,
} from "../Fields.ts";
import { limits } from "../Limits.ts";
import { allSurfaces, forwardByTarget, type Operations } from "../Operation.ts";

const scoped = {
  scope: optional(Schema.Literals(["terminal", "session", "global"]), "Default: `terminal`."),
  target: OptionalTarget,
};

const surfaces = {
  ...allSurfaces,
  mcp: "Metadata is for programs. A model labels panes with phux_tag.",
} as const;
const keyed = { ...scoped, key: Name };

const Entry = defineDocument({ key: Schema.String, value: Schema.NullOr(Schema.String) });

const Written = defineDocument({ key: Schema.String, changed: Schema.Boolean });

const Tagged = defineDocument({
  terminals: Schema.Array(Schema.Struct({ terminal: Terminal, tags: Strings })),
});

const tagEdit = {
  input: Schema.Struct({
    target: Target,
    tags: Schema.Array(Name).check(Schema.isMinLength(1), Schema.isMaxLength(limits.tagsPerPane)),
  }),
  output: Tagged,
  rights: ["bind"],
  lostReply: "outcome_unknown",
} as const;

export const metadataOperations = {
  "meta.get": {
    description: "Read a key. An unset key has the value null.",
    input: Schema.Struct(keyed),
    output: Entry,
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces,
  },
  "meta.set": {
    description: "Write a key. The last writer wins.",
    input: Schema.Struct({ ...keyed, value: Schema.String }),
    output: Written,
    rights: ["bind"],
    lostReply: "outcome_unknown",
    errors: ["server_owned_key", "limit_exceeded"],
    routing: forwardByTarget,
    surfaces,
  },
  "meta.delete": {
    description: "Remove a key.",
    input: Schema.Struct(keyed),
    output: Written,
    rights: ["bind"],
    lostReply: "outcome_unknown",
    errors: ["server_owned_key"],
    routing: forwardByTarget,
    surfaces,
  },
  "meta.list": {
    description: "List a scope's keys.",
    input: Schema.Struct({ ...scoped, prefix: optional(Schema.String) }),
    output: defineDocument({ keys: Strings }),
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces,
  },
  "meta.subscribe": {
    description: "Stream a key's current value, then each change, until its scope ends.",
    input: Schema.Struct(keyed),
    output: Schema.Struct({
      key: Schema.String,
      value: Schema.NullOr(Schema.String),
      skipped: optional(Schema.Int, "Earlier changes that a slow reader missed."),
    }),
    stream: true,
    rights: ["observe"],
    lostReply: "repeat",
    routing: forwardByTarget,
    surfaces,
  },
  "tag.ls": {
    description: "List the tags of every matched pane.",
    input: Schema.Struct({ target: OptionalTarget }),
    output: Tagged,
    rights: ["inventory"],
    lostReply: "repeat",
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "tag.add": {
    description: "Add tags to every matched pane.",
    ...tagEdit,
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
  "tag.rm": {
    description: "Remove tags from every matched pane.",
    ...tagEdit,
    routing: { ...forwardByTarget, partialViewExitCode: 3 },
    surfaces: allSurfaces,
  },
} as const satisfies Operations;
