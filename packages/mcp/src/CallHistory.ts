// MCP sends no response to a cancelled call, so `phux_operation_status` reports its outcome from here.
import { defineDocument, optional } from "@phux/protocol/Fields";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Schema from "effect/Schema";

const callFields = {
  id: Schema.Int,
  tool: Schema.String,
  target: optional(Schema.String),
  started_at_ms: Schema.Finite,
  state: Schema.Literals(["running", "succeeded", "failed", "cancelled"]),
};

export const CallList = defineDocument({ operations: Schema.Array(Schema.Struct(callFields)) });

export const CallDetails = defineDocument({
  ...callFields,
  result: optional(Schema.JsonObject, "The response, whether or not the client received it."),
});

type CallRecord = Omit<typeof CallDetails.Type, "schema_version">;

/** The most recent calls with side effects. */
export class CallHistory {
  readonly #entries: CallRecord[] = [];
  #lastId = 0;

  /** Returns the function that records the call's outcome. */
  recordCall(
    tool: string,
    target: string | undefined,
  ): (outcome: Pick<CallRecord, "state" | "result">) => void {
    const id = ++this.#lastId;
    const entry: CallRecord = { id, tool, target, started_at_ms: Date.now(), state: "running" };
    if (this.#entries.push(entry) > limits.mcpLedgerEntries) this.#entries.shift();
    return (outcome) => void Object.assign(entry, outcome);
  }

  listCalls(): typeof CallList.Type {
    const operations = this.#entries.map((entry) => ({ ...entry, result: undefined }));
    return { schema_version: 1, operations };
  }

  getCall(id: number): typeof CallDetails.Type {
    const entry = this.#entries.find((candidate) => candidate.id === id);
    if (entry) return { schema_version: 1, ...entry };
    throw new PhuxError("not_found", `no call has the id ${id}`, {
      remedy: "leave out the id to list the latest calls",
    });
  }
}
