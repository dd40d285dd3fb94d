import { toDurableError } from "@phux/client";
import { deriveTool, type Tool } from "../Tool.ts";

/** An error without an `outcome` occurred before the request was sent. */
const mapDurableErrors = (op: Parameters<typeof toDurableError>[1]): Pick<Tool, "mapError"> => ({
  mapError: (error, args) =>
    error.outcome ? error : toDurableError(error, op, args.idempotency_key),
});

export const terminalTools = [
  deriveTool("terminal.describe", {
    set: "durable",
    name: "api_describe",
    sendRequest: (phux) => phux.terminal.describe(),
    ...mapDurableErrors("terminal.describe"),
  }),
  deriveTool("terminal.create", {
    set: "durable",
    sendRequest: (phux, request, { onNotice }) => phux.terminal.create(request, { onNotice }),
    ...mapDurableErrors("terminal.create"),
  }),
  deriveTool("terminal.operation", {
    set: "durable",
    sendRequest: (phux, lookup) => phux.terminal.operation(lookup),
    ...mapDurableErrors("terminal.operation"),
  }),
];
