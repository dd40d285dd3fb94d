// Before a restart, the running server asks the build on disk whether it could take over. It runs
// `server.cjs --check --state`, writes `CheckRequest` frames to its stdin, and reads a `CheckReport`.
// phux 0.1.0 passes only `--check`, and writes nothing. `SuccessorCheck.ts` is the other side.
import { execFile } from "node:child_process";
import type { Duplex } from "node:stream";
import { promisify } from "node:util";
import { PhuxError } from "@phux/protocol/PhuxError";
import { ErrorDocument } from "@phux/protocol/Wire";
import { type Build, getServerEntryPath } from "@phux/runtime/BuildLocation";
import type { HostStateStore } from "@phux/substrate/host-connection/HostStateStore";
import { serializeEntry } from "@phux/substrate/host-connection/StateFormat";
import { addInlineVersion } from "@phux/substrate/pane/InlineVersion";
import { type PaneLabel, paneLabelFormat } from "@phux/substrate/pane/PaneLabel";
import { annotationFormat } from "@phux/substrate/pane/StreamAnnotation";
import { Channel } from "@phux/substrate/pty-host/HostProtocol";
import * as Schema from "effect/Schema";

export const CheckRequest = Schema.Union([
  Schema.Struct({ type: Schema.Literal("store"), path: Schema.String }),
  /** The body is the entry, as the host holds it. */
  Schema.Struct({ type: Schema.Literal("entry"), key: Schema.String }),
  Schema.Struct({ type: Schema.Literal("label"), pane: Schema.Int, label: Schema.Unknown }),
  /** An example of the stream annotations, of which the server has no copy. */
  Schema.Struct({ type: Schema.Literal("annotation"), annotation: Schema.Unknown }),
]);
export type CheckRequest = typeof CheckRequest.Type;

export const CheckReport = Schema.Union([
  Schema.Struct({
    hostProtocolVersion: Schema.Int,
    /** Absent if the build did not check the state. */
    unreadableEntries: Schema.optionalKey(
      Schema.Array(Schema.Struct({ key: Schema.String, reason: Schema.String })),
    ),
  }),
  ErrorDocument,
]);
export type CheckReport = typeof CheckReport.Type;

export interface RunningState {
  readonly hostVersion: number;
  readonly storePath: string;
  readonly stateStore: HostStateStore;
  readonly panes: readonly { readonly id: number; readonly label: PaneLabel }[];
}

const checkTimeoutMs = 30_000;
const maxReportBytes = 64 * 1024 * 1024;

export function checkHostVersion(runningVersion: number, requiredVersion: number): void {
  if (runningVersion === requiredVersion) return;
  throw new PhuxError(
    "host_too_old",
    `the running host has protocol version ${runningVersion}, and the new server requires ${requiredVersion}`,
  );
}

/** Throws unless the build on disk can take over from this server without losing any of `state`. */
export async function checkSuccessor(build: Build, state: RunningState): Promise<void> {
  const buildPath = getServerEntryPath(build);
  const report = await requestCheckReport(build, state).catch(() => {
    const remedy = "rebuild or reinstall phux";
    throw new PhuxError("server_error", `the build at ${buildPath} does not start`, { remedy });
  });
  if ("error" in report) throw PhuxError.fromJson(report);
  checkHostVersion(state.hostVersion, report.hostProtocolVersion);

  const { unreadableEntries } = report;
  if (unreadableEntries?.length === 0) return;
  const [first, ...others] = unreadableEntries ?? [];
  const subject = first ? `host state entry '${first.key}'` : "this server's host state";
  const otherCount = others.length > 0 ? ` (and ${others.length} more)` : "";
  const reason = first?.reason ?? "it is an older release";
  throw new PhuxError(
    "state_unreadable",
    `the build at ${buildPath} cannot read ${subject}${otherCount}: ${reason}`,
  );
}

async function requestCheckReport(build: Build, state: RunningState): Promise<CheckReport> {
  const execution = promisify(execFile)(
    build.nodePath,
    [getServerEntryPath(build), "--check", "--state"],
    {
      timeout: checkTimeoutMs,
      maxBuffer: maxReportBytes,
    },
  );
  const stdin = execution.child.stdin as Duplex;
  const channel = new Channel<CheckRequest, never>(stdin, () => {});
  channel.batchWrites(() => {
    channel.send({ type: "store", path: state.storePath });
    for (const { id, label } of state.panes) {
      channel.send({ type: "label", pane: id, label: addInlineVersion(paneLabelFormat, label) });
    }
    const annotation = addInlineVersion(annotationFormat, { kind: "position" });
    channel.send({ type: "annotation", annotation });
    for (const [key, entry] of state.stateStore.listEntriesInUse()) {
      channel.send({ type: "entry", key }, serializeEntry(entry));
    }
  });
  stdin.end();
  return Schema.decodeUnknownSync(Schema.fromJsonString(CheckReport))((await execution).stdout);
}
