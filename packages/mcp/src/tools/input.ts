import { type Output } from "@phux/protocol/Catalog";
import { Terminal } from "@phux/protocol/Fields";
import { Delivery } from "@phux/protocol/operations/input";
import * as Schema from "effect/Schema";
import { deriveTool } from "../Tool.ts";

const sentFields = { ...Delivery.fields, sent: Schema.Literal(true), pane: Terminal };

const toSentDocument = (delivery: Output<"paste">) => ({
  ...delivery,
  sent: true,
  pane: delivery.terminal,
});

export const inputTools = [
  deriveTool("send-keys", {
    set: "panes",
    output: Schema.Struct(sentFields),
    sendRequest: async (phux, input, { onNotice }) =>
      toSentDocument(await phux.call("send-keys", input, { onNotice })),
  }),
  deriveTool("paste", {
    set: "panes",
    output: Schema.Struct({ ...sentFields, untrusted: Schema.Boolean }),
    sendRequest: async (phux, input, { onNotice }) => ({
      ...toSentDocument(await phux.call("paste", input, { onNotice })),
      untrusted: Boolean(input.untrusted),
    }),
  }),
];
