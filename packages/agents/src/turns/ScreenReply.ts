import { readReply, type Reply } from "@phux/detector";
import { limits } from "@phux/protocol/Limits";
import type { AgentPane } from "../state/AgentPane.ts";
import type { TurnRecord } from "./TurnRecord.ts";

const maxHistoryRows = 10_000;

/** Reads a turn's reply from the pane's screen and history. */
export function readScreenReply(agent: AgentPane, { prompt, line }: TurnRecord): Reply {
  const { grid } = agent.pane;
  const { manifest } = agent.tracker;
  const { alternateScreen } = grid.modes;
  if (manifest?.transcript.reply) {
    // Agents redraw earlier rows, so the reply can begin a screen above `line`.
    const lineCount = grid.topLine - line + 2 * grid.rows;
    const rowCount = alternateScreen ? 0 : Math.min(maxHistoryRows, Math.max(0, 4 * lineCount));
    const history =
      rowCount === 0 ? [] : grid.readScrollback(rowCount).rows.map(({ text }) => text);
    return readReply(manifest, { rows: [...history, ...agent.screen.rows] }, prompt ?? undefined)!;
  }
  const lines = Array.from(
    grid.readLines(alternateScreen ? grid.topLine : line),
    ({ text }) => text,
  );
  const text = lines.join("\n").trim();
  return {
    text: text.slice(-limits.agentReplyBytes),
    partial: alternateScreen || line < grid.firstLine || text.length > limits.agentReplyBytes,
  };
}
