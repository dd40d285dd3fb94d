// The durable workflow. Its results and errors are always JSON, and every error has an `outcome`.
import { type DurableTerminals, type Input, toDurableError } from "@phux/client";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Context } from "../../Context.ts";
import { readStdinText } from "../../output/Stdio.ts";
import * as values from "../../parser/Values.ts";
import type { DocumentName } from "../Documents.ts";
import { defineVerb } from "../Verb.ts";

type DurableOperation = Parameters<typeof toDurableError>[1];

const maxRequestBytes = 1024 * 1024;

const declareDurableOperation = <Name extends DurableOperation & DocumentName>(
  operation: Name,
) => ({
  json: { schemas: [operation], isAlwaysOn: true } as const,
  /** An error without an `outcome` comes from the command line, so no request was sent. */
  mapError: (error: PhuxError): PhuxError =>
    error.outcome
      ? error
      : toDurableError(error.with({}, "invalid_argument"), operation, undefined),
});

async function connectDurableApi(
  cli: Context,
  operation: DurableOperation,
  idempotencyKey?: unknown,
): Promise<DurableTerminals> {
  try {
    return (await cli.connect()).terminal;
  } catch (error) {
    throw error instanceof PhuxError ? toDurableError(error, operation, idempotencyKey) : error;
  }
}

function parseRequest(json: string): Input<"terminal.create"> {
  let request: unknown;
  try {
    request = JSON.parse(json);
  } catch {
    // Discard the `JSON.parse` message: it quotes the request, which may contain secrets.
  }
  if (typeof request === "object" && request && !Array.isArray(request)) {
    return request as Input<"terminal.create">;
  }
  throw new PhuxError("invalid_argument", "--request-json is not a JSON object", {
    remedy: "see the request schema in `phux terminal describe`",
  });
}

export const verbs = [
  defineVerb({
    path: "terminal describe",
    summary: "Describe the server's durable workflow, with schemas and retry rules.",
    operations: ["terminal.describe"],
    examples: ["phux terminal describe | jq '.operations[].name'"],
    ...declareDurableOperation("terminal.describe"),
    run: async (_, cli) => ({
      document: await (await connectDurableApi(cli, "terminal.describe")).describe(),
    }),
  }),
  defineVerb({
    path: "terminal create",
    summary: "Create and start a terminal, at most once per idempotency key.",
    details: [
      "The request requires `idempotency_key` (32 hex digits) and `session` (a key from `phux " +
        "ls --json`), and accepts `argv`, `cwd`, `env`, `name` and `placement`. Success means " +
        "that the request is stored; the receipt's `execution` reports whether the program " +
        "started.",
    ],
    flags: {
      "request-json": {
        description: "The request. - reads standard input, which keeps it out of the process list.",
        value: values.defineText("JSON"),
        required: true,
      },
    },
    operations: ["terminal.create"],
    examples: ["phux terminal create --request-json - < request.json"],
    ...declareDurableOperation("terminal.create"),
    async run({ "request-json": json }, cli) {
      const request = parseRequest(json === "-" ? await readStdinText(maxRequestBytes) : json);
      const api = await connectDurableApi(cli, "terminal.create", request.idempotency_key);
      return { document: await api.create(request, { onNotice: cli.printWarning }) };
    },
  }),
  defineVerb({
    path: "terminal operation",
    summary: "Print the receipt of a `terminal create` request, with no side effects.",
    flags: {
      session: {
        description: "The session's key.",
        value: values.defineText("KEY"),
        required: true,
      },
      "idempotency-key": {
        description: "The idempotency key of that request.",
        value: values.defineText("HEX32"),
        required: true,
      },
    },
    operations: ["terminal.operation"],
    examples: ['phux terminal operation --session "$session" --idempotency-key "$key"'],
    ...declareDurableOperation("terminal.operation"),
    async run({ session, "idempotency-key": idempotency_key }, cli) {
      const api = await connectDurableApi(cli, "terminal.operation", idempotency_key);
      return { document: await api.operation({ session, idempotency_key }) };
    },
  }),
];
