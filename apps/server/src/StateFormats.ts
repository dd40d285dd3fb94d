// Every format of host state, for the restart check. A format that is missing here makes
// `server restart` refuse, once an entry of that format exists.
import { agentStateFormat } from "@phux/agents/state/AgentFacts";
import { agentPartFormat } from "@phux/agents/state/AgentPane";
import { sessionRecordFormat } from "@phux/agents/state/SessionLog";
import { promptAttemptFormat, turnFormat } from "@phux/agents/turns/TurnRecord";
import type { StateFormat } from "@phux/substrate/host-connection/StateFormat";
import { backgroundPartFormat } from "@phux/substrate/pane/BackgroundOutputTracker";
import { baselinesPartFormat } from "@phux/substrate/pane/BaselineStore";
import { openLinePartFormat } from "@phux/substrate/pane/CanonicalLineGuard";
import { erasedScreensPartFormat } from "@phux/substrate/pane/ErasedScreenLog";
import {
  checkpointFormat,
  type CheckpointPartFormat,
  historyBlockFormat,
} from "@phux/substrate/pane/CheckpointFormat";
import { echoesPartFormat } from "@phux/substrate/pane/EchoTracker";
import { replayFailureFormat } from "@phux/substrate/pane/PaneTable";
import { promptPartFormat } from "@phux/substrate/pane/PromptTracker";
import { recordingPartFormat } from "@phux/substrate/recording/RecordingBuffer";
import { recordingMarkerFormat } from "@phux/substrate/recording/RecordingRegistry";
import { abandonedExecsFormat } from "./features/exec/ExecHandlers.ts";
import { execPartFormat } from "./features/exec/ExecReader.ts";
import { viewColorsFormat } from "./features/view/ViewHandlers.ts";
import { agentSessionFormat } from "./services/agent/AgentSessionLogs.ts";
import { configFormat } from "./services/ConfigStore.ts";
import { hubFormat } from "./services/fleet/Fleet.ts";
import { recentFocusFormat } from "./services/FocusTracker.ts";
import { metadataFormat } from "./services/MetadataPersistence.ts";

export const stateFormats: readonly StateFormat<unknown>[] = [
  abandonedExecsFormat,
  agentSessionFormat,
  agentStateFormat,
  checkpointFormat,
  configFormat,
  historyBlockFormat,
  hubFormat,
  metadataFormat,
  promptAttemptFormat,
  recentFocusFormat,
  recordingMarkerFormat,
  replayFailureFormat,
  sessionRecordFormat,
  turnFormat,
  viewColorsFormat,
];

export const checkpointPartFormats: readonly CheckpointPartFormat<unknown>[] = [
  agentPartFormat,
  backgroundPartFormat,
  baselinesPartFormat,
  erasedScreensPartFormat,
  echoesPartFormat,
  execPartFormat,
  openLinePartFormat,
  promptPartFormat,
  recordingPartFormat,
];
