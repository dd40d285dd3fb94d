import { answerQuestion } from "@phux/agents/dialog/QuestionAnswer";
import { withKeyboard } from "@phux/agents/prompt/AgentKeyboard";
import { assertExpectedAgent, getAgentIdentity } from "@phux/agents/state/AgentIdentity";
import { isMalformedChord } from "@phux/protocol/KeyNames";
import { PhuxError } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { AgentRegistry } from "../../services/agent/AgentRegistry.ts";

export const inputHandlers = Effect.gen(function* () {
  const agents = yield* AgentRegistry.Service;

  return defineHandlers({
    async "agent.answer"(input, request) {
      const agent = agents.getAgent(request.targets.resolvePane(input.target));
      const result = await answerQuestion(agent, input, request);
      const { id, question, suggestions } = result.question;
      return {
        schema_version: 1,
        terminal: agent.terminal,
        ask: { id, question, suggestions },
        answer: result.answer,
        source: input.text === undefined ? "choice" : "text",
        operation_id: createHexId(),
        delivered: true,
      };
    },

    async "agent.send-keys"(input, request) {
      const { keys, expect_agent, expect_kind } = input;
      const malformedKey = keys.find(isMalformedChord);
      if (malformedKey) {
        throw new PhuxError("invalid_key_spec", `'${malformedKey}' in \`keys\` is not a valid key`);
      }
      const agent = agents.getAgent(request.targets.resolvePane(input.target));
      await withKeyboard(agent, request, async (keyboard) => {
        await agent.pane.waitForInputReady(request);
        assertExpectedAgent(agent, input);
        await keyboard.pressKeys(keys);
      });
      return {
        schema_version: 1,
        terminal: agent.terminal,
        agent: getAgentIdentity(agent),
        keys: keys.length,
        verified: expect_agent !== undefined || expect_kind !== undefined,
        delivery: "ok",
        operation_id: createHexId(),
        attempts: 1,
      };
    },
  });
});
