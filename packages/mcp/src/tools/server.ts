import { catalog } from "@phux/protocol/Catalog";
import { NotRunningStatus } from "@phux/protocol/documents/server";
import { createNotRunningStatus } from "@phux/protocol/NotRunning";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Schema from "effect/Schema";
import { defineTool, deriveToolTraits } from "../Tool.ts";

export const serverTools = [
  defineTool({
    ...deriveToolTraits("status"),
    description: "Describe the server, or say that none runs.",
    output: Schema.Union([catalog.status.output, NotRunningStatus]),
    fields: {},
    invokeTool: (_, context) =>
      context
        .useServer((phux) => phux.status())
        .catch((cause: unknown) => {
          if (!(cause instanceof PhuxError && cause.code === "no_server")) throw cause;
          return createNotRunningStatus(
            context.dependencies.resolveSocketPath(context.socket),
            cause,
          );
        }),
  }),
];
