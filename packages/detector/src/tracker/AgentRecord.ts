import { type AgentRecord, AgentState, Attention } from "@phux/protocol/Detection";

/**
 * Reads a `phux.agent/v1` value that any client may have written. Returns null unless it has a
 * non-blank `name`. An unrecognised `state` becomes `unknown`, and an unrecognised `attention`
 * becomes `normal`.
 *
 * @example
 * ```ts
 * readAgentRecord({ name: "deploy", state: "odd" }); // { name: "deploy", state: "unknown" }
 * ```
 */
export function readAgentRecord(value: unknown): AgentRecord | null {
  if (typeof value !== "object" || value === null) return null;
  const { name, kind, state, attention, session } = value as Record<string, unknown>;
  if (typeof name !== "string" || name.trim() === "") return null;
  const level = Attention.literals.find((known) => known === attention) ?? "normal";
  return {
    name,
    ...(typeof kind === "string" && { kind }),
    state: AgentState.literals.find((known) => known === state) ?? "unknown",
    ...(attention !== undefined && attention !== null && { attention: level }),
    ...(typeof session === "string" && { session }),
  };
}
