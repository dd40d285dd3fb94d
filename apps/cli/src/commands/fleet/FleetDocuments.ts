import { defineDocument, MaybeString } from "@phux/protocol/Fields";
import { LinkStatus } from "@phux/protocol/operations/fleet";
import * as Schema from "effect/Schema";

const Role = Schema.Literals(["remote", "satellite"]);

const Machine = Schema.Struct({
  name: Schema.String,
  role: Role,
  endpoint: Schema.String,
  enabled: Schema.NullOr(Schema.Boolean).annotate({ description: "Null for a remote." }),
  session: MaybeString.annotate({ description: "The session to attach to. Null for a satellite." }),
});

export const fleetDocuments = {
  "host.add": defineDocument({ host: Machine, previous: Schema.NullOr(Machine) }),
  "host.list": defineDocument({
    hosts: Schema.Array(Schema.Struct({ ...Machine.fields, link: Schema.NullOr(LinkStatus) })),
  }),
  "host.rm": defineDocument({ removed: Schema.Struct({ name: Schema.String, role: Role }) }),
};
