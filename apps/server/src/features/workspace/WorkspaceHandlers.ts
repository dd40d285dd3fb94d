import { readArchiveValue } from "@phux/workspace/ArchiveReader";
import * as Effect from "effect/Effect";
import { defineHandlers } from "../../request/Request.ts";
import { LastStateRecorder } from "../../services/LastStateRecorder.ts";
import { createSessionArchiver } from "./ArchiveBuilder.ts";
import { createArchiveRestorer } from "./ArchiveRestorer.ts";

export const workspaceHandlers = Effect.gen(function* () {
  const recorder = yield* LastStateRecorder.Service;
  const archiveSession = yield* createSessionArchiver;
  const restoreArchive = yield* createArchiveRestorer;

  return defineHandlers({
    async "workspace.save"(_, { targets }) {
      await recorder.recordAllPanes();
      return { schema_version: 2, sessions: targets.listAllowedSessions().map(archiveSession) };
    },
    async "workspace.restore"(input, request) {
      const { archive, ignored } = readArchiveValue(input.archive, "archive");
      const result = await restoreArchive(archive, request);
      return { ...result, ...(ignored.length > 0 && { ignored_keys: ignored }) };
    },
  });
});
