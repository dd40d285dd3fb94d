import type { AttachOptions } from "@phux/tui/Attach";
import { formatCount } from "../../output/Text.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { attachToSession, isNested } from "../../terminal/TuiLauncher.ts";
import { defineVerb } from "../Verb.ts";

/** Writes each event to `path` immediately, so the cast does not need to be finalized. */
async function createCastRecorder(path: string): Promise<AttachOptions["onOutput"]> {
  const { CastWriter } = await import("@phux/recording/cast/CastWriter");
  let cast: { writer: InstanceType<typeof CastWriter>; start: number; size: string } | undefined;
  return (data, { cols, rows }) => {
    const size = `${cols}x${rows}`;
    cast ??= { writer: new CastWriter(path, { cols, rows }), start: Date.now(), size };
    const ms = Date.now() - cast.start;
    if (size !== cast.size) cast.writer.writeEvent({ ms, code: "r", data: (cast.size = size) });
    cast.writer.writeEvent({ ms, code: "o", data });
  };
}

const attach = defineVerb({
  path: "attach",
  summary: "Attach this terminal to a session, starting a server if needed.",
  details: [
    "`phux` without a verb does the same, and `phux DIR` is short for `phux attach --cwd " +
      "DIR`. Press C-a ? for the key bindings, and C-a d to detach.",
  ],
  positionals: {
    session: shared.createSessionPositional("the last focused session, or else a new session"),
  },
  flags: {
    cwd: {
      ...shared.launchFlags.cwd,
      description:
        "Open a window in this directory first. Inside a pane, open the window without attaching.",
    },
    rec: {
      description: "Record the attached display to this asciicast file.",
      value: values.defineNonEmptyText("PATH"),
    },
    takeover: { description: "Detach the session's other clients." },
    "read-only": { description: "Attach without sending input or changing sizes or the layout." },
  },
  exclusive: [["read-only", "cwd"]],
  operations: [
    "view.ack",
    "view.attach",
    "view.colors",
    "view.divide",
    "view.focus",
    "view.history",
    "view.input",
    "view.screen",
  ],
  examples: ["phux attach", "phux attach work --takeover", "phux attach --read-only %reviewer"],
  json: { noDocumentReason: "It runs the interactive terminal UI." },
  async run({ session, cwd, rec, takeover, "read-only": readOnly }, cli) {
    if (cwd === undefined || !isNested(cli)) {
      const record = rec === undefined ? undefined : await createCastRecorder(rec);
      return attachToSession(cli, {
        session,
        directory: cwd,
        takeover,
        readOnly,
        onOutput: record,
      });
    }
    const { window, terminal_id } = await cli.call("window.new", { session, cwd });
    return { formatText: () => `opened window ${window.index} with pane @${terminal_id}` };
  },
});

const detach = defineVerb({
  path: "detach",
  summary: "Detach the clients of a session, or all clients. Their panes keep running.",
  positionals: { session: shared.createSessionPositional("every session") },
  operations: ["detach"],
  examples: ["phux detach work"],
  json: { schemas: ["detach"] },
  async run({ session }, cli) {
    const document = await cli.call("detach", { session });
    return { document, formatText: () => `detached ${formatCount(document.detached, "client")}` };
  },
});

export const verbs = [attach, detach];
