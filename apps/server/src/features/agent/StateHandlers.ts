import { explain, questionProblem } from "@phux/detector";
import type { Input } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { AgentRegistry, type ServerAgent } from "../../services/agent/AgentRegistry.ts";
import { AgentSessionLogs } from "../../services/agent/AgentSessionLogs.ts";
import { assertReportOrigin, isExternalClient } from "./ReportOrigin.ts";

function raiseQuestion(agent: ServerAgent, input: Input<"ask">, request: Request) {
  const { id = "", suggestions = [], elapsed_seconds = null } = input;
  const question = { id, question: input.question ?? "", suggestions };
  const problem = questionProblem(question);
  if (problem) throw new PhuxError("invalid_question", problem);
  const external = isExternalClient(agent, request);
  agent.reportObservation({ type: "ask", question, external }, elapsed_seconds);
  return { event: "asked", ...question, elapsed_seconds } as const;
}

function withdrawQuestion(agent: ServerAgent, { id }: Input<"ask">) {
  const { terminal, tracker } = agent;
  const question = tracker.detection.sources.some(({ kind }) => kind === "ask") && tracker.question;
  if (!question) throw new PhuxError("no_active_ask", `${terminal} has no question to withdraw`);
  if (id !== undefined && id !== question.id) {
    throw new PhuxError(
      "ask_stale",
      `the question of ${terminal} is '${question.id}', not '${id}'`,
    );
  }
  agent.reportObservation({ type: "ask", question: null });
  return { event: "ask_ended", ...question, elapsed_seconds: null } as const;
}

export const stateHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;
  const sessionLogs = yield* AgentSessionLogs.Service;
  const inspector = yield* ProcessInspectorService;

  return defineHandlers({
    "agent.list": (_, { targets }) => ({
      schema_version: 1,
      agents: targets
        .filterAllowed()
        .flatMap(({ pane }) => (pane ? agents.describeAgent(agents.getAgent(pane)) : [])),
      unreachable: [],
    }),

    "agent.show": ({ target }, { targets }) => ({
      schema_version: 1,
      agents: [agents.describeAgent(agents.getAgent(targets.resolvePane(target)))],
    }),

    "agent.explain"({ target }, { targets }) {
      const agent = agents.getAgent(targets.resolvePane(target));
      const { problems } = agents.reloadRules();
      agent.runCheck();
      const { manifest, progress } = agent.tracker;
      const screen = { ...agent.screen, title: agent.pane.grid.title, progress };
      return {
        schema_version: 1,
        agents: [agents.describeAgent(agent)],
        explain: manifest ? explain(manifest, screen) : null,
        manifest_problems: problems,
      };
    },

    "agent.set"({ target, name, kind, state = "unknown", ...otherFields }, request) {
      const agent = agents.getAgent(request.targets.resolveRunningPane(target));
      const record = { name, ...(kind && { kind }), state, ...otherFields };
      agents.declareRecord(agent, record, isExternalClient(agent, request));
      return { schema_version: 1, terminal: agent.terminal, record: agent.tracker.record };
    },

    "agent.clear"({ target }, { targets }) {
      const agent = agents.getAgent(targets.resolvePane(target));
      agents.declareRecord(agent, null);
      return { schema_version: 1, terminal: agent.terminal, record: agent.tracker.record };
    },

    "agent.report-state"({ target, state, pid }, request) {
      const agent = agents.getAgent(request.targets.resolveRunningPane(target));
      const { terminal, tracker } = agent;
      agent.runCheck();
      if (!tracker.manifest || tracker.leaving) {
        throw new PhuxError("agent_not_recognized", `no known agent runs in ${terminal}`);
      }
      assertReportOrigin(inspector, agent, pid, request);
      if (sessionLogs.findLog(agent)) sessionLogs.appendRecord(agent, "state", { state });
      else agent.reportObservation({ type: "hook", state });

      const { sources, explanation } = tracker.detection;
      const isOutranked = ["agent_record", "program_status"].includes(sources[0]!.kind);
      if (!isOutranked || agent.state === state) {
        return { schema_version: 1, terminal, state: agent.state };
      }
      throw new PhuxError("report_ignored", `${terminal} stays ${agent.state}: ${explanation}`);
    },

    ask(input, request) {
      if (input.withdraw && input.question !== undefined) {
        throw new PhuxError("invalid_argument", "`question` cannot be combined with `withdraw`");
      }
      const agent = agents.getAgent(request.targets.resolveRunningPane(input.target));
      const { event, ...fields } = input.withdraw
        ? withdrawQuestion(agent, input)
        : raiseQuestion(agent, input, request);
      return { schema_version: 1, event, terminal: agent.terminal, ...fields };
    },
  });
});
