import { questionProblem } from "@phux/detector";
import { type SessionEventType, sessionEventTypes } from "@phux/protocol/AgentNames";
import { Question } from "@phux/protocol/Detection";
import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import { formatPaneId } from "@phux/protocol/Selector";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { AgentRegistry, type ServerAgent } from "../../services/agent/AgentRegistry.ts";
import { AgentSessionLogs } from "../../services/agent/AgentSessionLogs.ts";
import { describeAgentSession } from "../../services/PaneDocuments.ts";
import { PaneInventory } from "../../services/PaneInventory.ts";
import { assertReportOrigin } from "./ReportOrigin.ts";

const isEventType = Schema.is(Schema.Literals(sessionEventTypes));
const isJsonObject = Schema.is(Schema.Record(Schema.String, Schema.Unknown));
const isQuestion = Schema.is(Question);

const createRecordError = (message: string): PhuxError => new PhuxError("record_invalid", message);

/** Returns `type` as an event type. Fields of `data` that phux does not read are not validated. */
function validateRecord(type: string, data: unknown): SessionEventType {
  if (!isEventType(type)) {
    const knownTypes = sessionEventTypes.join(", ");
    throw createRecordError(`unknown \`type\` '${type.slice(0, 80)}'; the types are ${knownTypes}`);
  }
  if (!isJsonObject(data)) throw createRecordError("`data` must be a JSON object");
  const byteCount = Buffer.byteLength(JSON.stringify(data));
  if (byteCount > limits.agentRecordBytes) {
    const message = `\`data\` has ${byteCount} bytes, but may have at most ${limits.agentRecordBytes} bytes`;
    throw new PhuxError("overflow", message);
  }
  if (type !== "ask" || !("question" in data)) return type;
  const question = { id: "", suggestions: [], ...data };
  const problem = isQuestion(question)
    ? questionProblem(question)
    : "`data.id` and `data.question` must be strings, and `data.suggestions` an array of strings";
  if (problem) throw createRecordError(problem);
  return type;
}

export const sessionHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;
  const sessionLogs = yield* AgentSessionLogs.Service;
  const inventory = yield* PaneInventory.Service;
  const inspector = yield* ProcessInspectorService;

  const describeSession = ({ pane, terminal }: ServerAgent) =>
    ({
      schema_version: 1,
      ...describeAgentSession(inventory, pane.id)!,
      parent: terminal,
    }) as const;

  /** `target` names an agent session or its pane. */
  const resolveSession = ({ target, pid }: { target: string; pid?: number }, request: Request) => {
    const parentId = request.targets.findAgentSession(target)?.parent;
    const pane = request.targets.resolvePane(parentId ? formatPaneId(parentId) : target);
    const agent = agents.getAgent(pane);
    assertReportOrigin(inspector, agent, pid, request);
    const log = sessionLogs.findLog(agent);
    if (log) return { agent, log };
    throw new PhuxError("no_agent_session", `${agent.terminal} has no agent session`);
  };

  return defineHandlers({
    "agent.session.open"({ target, provider, native_id, pid }, request) {
      const agent = agents.getAgent(request.targets.resolveRunningPane(target));
      assertReportOrigin(inspector, agent, pid, request);
      sessionLogs.openSession(agent, provider, native_id);
      return describeSession(agent);
    },

    "agent.session.close"(input, request) {
      const { agent } = resolveSession(input, request);
      const closedSession = describeSession(agent);
      sessionLogs.closeSession(agent);
      return closedSession;
    },

    "agent.emit"(input, request) {
      const { data = {} } = input;
      const type = validateRecord(input.type, data);
      const { agent } = resolveSession(input, request);
      const { seq, ts_ms } = sessionLogs.appendRecord(agent, type, data);
      if (!agent.tracker.manifest) {
        request.sendNotice(`logged, but the state stays: no known agent runs in ${agent.terminal}`);
      }
      return { schema_version: 1, resource: describeSession(agent).resource, seq, ts_ms, type };
    },

    "agent.log"(input, request) {
      const { agent, log } = resolveSession(input, request);
      const records = log.listRecords();
      const startIndex = Math.max(0, records.length - (input.tail ?? Infinity));
      return { ...describeSession(agent), records: records.slice(startIndex) };
    },

    "agent.follow"(input, request) {
      const { agent, log } = resolveSession(input, request);
      let after = input.after ?? Math.max(0, log.lastSeq - (input.tail ?? Infinity));
      request.setResumeInput({ target: describeSession(agent).resource, after });
      return {
        subscribe: log.onChange,
        next() {
          if (!request.access.isAllowed(inventory.getPaneSubject(agent.pane))) return "end";
          const record = log.findRecordAfter(after);
          if (!record) return log.isClosed ? "end" : undefined;
          after = record.seq;
          return { item: record, resume: { after } };
        },
      };
    },
  });
});
