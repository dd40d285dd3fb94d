export { type SessionEventType, sessionEventTypes } from "@phux/protocol/AgentNames";
export type {
  AgentRecord,
  AgentState,
  Attention,
  Choice,
  Detection,
  Dialog,
  Evidence,
  Explain,
  ExplainReport,
  ManifestProblem,
  ProgramStatus,
  Question,
  Source,
  StatusRecord,
  Turn,
  TurnOutcome,
} from "@phux/protocol/Detection";
export { DetectorError, type DetectorErrorCode } from "./DetectorError.ts";
export { isPhuxCommand, programNames } from "./manifest/CommandLine.ts";
export { manifestLimits } from "./manifest/ManifestFormat.ts";
export { type Manifest, type ManifestText, parseManifest } from "./manifest/Manifest.ts";
export { Rulebook } from "./manifest/Rulebook.ts";
export { readRulesFolder } from "./manifest/RulesDirectory.ts";
export {
  type Capture,
  type CaptureOptions,
  explainCapture,
  readCapture,
} from "./screen/Capture.ts";
export { type Composer, readComposer } from "./screen/Composer.ts";
export { readDialog } from "./screen/Dialog.ts";
export { explain } from "./screen/RuleEvaluation.ts";
export { type Screen, screenFromAnsi, type Span } from "./screen/Screen.ts";
export { type Banner, readBanner, readReply, type Reply } from "./screen/Transcript.ts";
export { parseAskTitle, questionLimits, questionProblem } from "./sequences/Ask.ts";
export { ClipboardReader } from "./sequences/Clipboard.ts";
export { parseProgress, type Progress } from "./sequences/Progress.ts";
export {
  parseStatusReport,
  statusQueryReply,
  type StatusReport,
} from "./sequences/StatusReport.ts";
export { attentionOf } from "./tracker/Arbitration.ts";
export { type Foreground, type Observation, type TrackerEvent } from "./tracker/Observation.ts";
export { readAgentRecord } from "./tracker/AgentRecord.ts";
export { SavedTracker } from "./tracker/SavedTracker.ts";
export { Tracker } from "./tracker/Tracker.ts";
