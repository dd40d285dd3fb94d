import type { SessionEventType } from "@phux/protocol/AgentNames";
import type { AgentRecord, Question, Turn } from "@phux/protocol/Detection";
import type { Screen } from "../screen/Screen.ts";

/** The leader of the terminal's foreground process group. */
export interface Foreground {
  /** An id that is constant for the life of the job, such as its process group id. */
  readonly job: string;
  readonly argv: readonly string[];
  /** Whether the job is an interactive shell. By default this is derived from `argv`. */
  readonly isShell?: boolean;
}

/** An input to `Tracker.observe`. */
export type Observation =
  /** The pane produced output. This only updates `nextCheckAt`. */
  | { readonly type: "output" }
  /** The pane's current foreground job and screen. `foreground` is null if the lookup failed. */
  | {
      readonly type: "check";
      readonly foreground: Foreground | null;
      /** A function is called only if an agent is recognised. */
      readonly screen?: Screen | (() => Screen);
    }
  | { readonly type: "title"; readonly title: string }
  /** Only OSC 7501 and OSC 9;4 have an effect. `payload` is the text after `CODE;`. */
  | { readonly type: "osc"; readonly code: number; readonly payload: string }
  /** OSC 133 A. */
  | { readonly type: "prompt_mark" }
  /** ESC c. */
  | { readonly type: "reset" }
  /** The pane's own process exited. */
  | { readonly type: "exit" }
  /** A null `record` clears the declaration. `external` is true if no job in this pane wrote it. */
  | { readonly type: "declare"; readonly record: AgentRecord | null; readonly external?: boolean }
  | { readonly type: "session"; readonly event: SessionEventType; readonly data?: unknown }
  | { readonly type: "hook"; readonly state: "working" | "blocked" | "done" }
  /** A null `question` withdraws the question of an earlier `ask`. */
  | { readonly type: "ask"; readonly question: Question | null; readonly external?: boolean }
  /** The live question was answered. */
  | { readonly type: "answered" }
  /** The caller saw the agent accept a prompt. This starts a turn if none is in progress. */
  | { readonly type: "submitted" };

/** A change that `Tracker.observe` reports. */
export type TrackerEvent =
  | { readonly type: "turn_started" | "turn_ended"; readonly turn: Turn }
  | {
      readonly type: "record";
      readonly record: AgentRecord | null;
      readonly previous: AgentRecord | null;
    }
  /** `question` is null when the question has ended. */
  | { readonly type: "question"; readonly question: Question | null }
  /** The OSC 7501 records changed. */
  | { readonly type: "status" };
