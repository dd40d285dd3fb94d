import * as Schema from "effect/Schema";
import { defineDocument, optionalFlag } from "../Fields.ts";
import { allSurfaces, type Operations } from "../Operation.ts";

export const LinkStatus = Schema.Struct({
  name: Schema.String,
  state: Schema.Literals(["connecting", "up", "silent", "down"]).annotate({
    description: "`silent` is a link that is open, to a server that has stopped answering.",
  }),
  version: Schema.NullOr(Schema.String).annotate({
    description: "Its phux version, while linked.",
  }),
  problem: Schema.NullOr(
    Schema.Struct({ code: Schema.String, message: Schema.String, remedy: Schema.String }),
  ),
});
export type LinkStatus = typeof LinkStatus.Type;

const Links = defineDocument({ hub: Schema.Boolean, links: Schema.Array(LinkStatus) });

export const fleetOperations = {
  "host.ls": {
    description: "List a hub's satellites, with the state of each link.",
    input: Schema.Struct({}),
    output: Links,
    rights: ["inventory"],
    scope: "server",
    lostReply: "repeat",
    routing: { kind: "local" },
    surfaces: {
      ...allSurfaces,
      mcp: "Listings report unreachable satellites under `unreachable`.",
    },
  },
  "host.link": {
    description: "Reload a hub's satellites, and reconnect each link that is down.",
    input: Schema.Struct({ start: optionalFlag("Make the server a hub, if it is not one.") }),
    output: Links,
    rights: ["signal"],
    scope: "server",
    localOnly: true,
    lostReply: "repeat",
    errors: ["invalid_config"],
    routing: { kind: "local" },
    surfaces: {
      ...allSurfaces,
      mcp: "No tool edits the list of satellites.",
      sdk: "It follows an edit of the config, which the SDK does not make. Use `call`.",
    },
  },
} as const satisfies Operations;
