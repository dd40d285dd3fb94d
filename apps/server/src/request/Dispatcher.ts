import { catalog, type OperationName } from "@phux/protocol/Catalog";
import { createStrictDecoder } from "@phux/protocol/Decode";
import type { Operation } from "@phux/protocol/Operation";
import { PhuxError } from "@phux/protocol/PhuxError";
import { features, version, wireVersion } from "@phux/protocol/Version";
import { logError } from "@phux/runtime/Logger";
import { LoggerService } from "@phux/runtime/Services";
import { HostConnection } from "@phux/substrate/host-connection/HostConnection";
import { PaneTable } from "@phux/substrate/pane/PaneTable";
import { ProcessInspectorService } from "@phux/substrate/process/ProcessInspectorService";
import * as Effect from "effect/Effect";
import { Fleet } from "../services/fleet/Fleet.ts";
import { FocusTracker } from "../services/FocusTracker.ts";
import { PaneInventory } from "../services/PaneInventory.ts";
import { ServerInstance } from "../services/ServerInstance.ts";
import type { Exchange, Feed, RequestDispatcher } from "../transport/Exchange.ts";
import { Access } from "./Access.ts";
import type { Handlers, Request } from "./Request.ts";
import { RevocationGuard } from "./RevocationGuard.ts";
import { routeCall } from "./routing/Router.ts";
import { TargetResolver } from "./TargetResolver.ts";

const operations = new Map<string, Operation>(Object.entries(catalog));

/** The only path to a handler. It checks rights, decodes the input, and routes on a hub. */
export const createDispatcher = Effect.fnUntraced(function* (handlers: Handlers) {
  const inventory = yield* PaneInventory.Service;
  const focus = yield* FocusTracker.Service;
  const logger = yield* LoggerService;
  const fleet = yield* Fleet.Service;
  const panes = yield* PaneTable.Service;
  const inspector = yield* ProcessInspectorService;
  const revocationGuard = new RevocationGuard(inventory.repository);
  const decoders = new Map<string, (input: unknown) => unknown>();

  const scanProcesses = ({ inspects }: Operation): Promise<void> | undefined => {
    if (!inspector.scanner || !inspects) return undefined;
    if (inspects === "processes") return inspector.scanner.scanRows();
    return inspector.scanDirectories(panes.listPanes().map(({ pid }) => pid));
  };

  const dispatchRequest = (op: string, rawInput: unknown, exchange: Exchange): unknown => {
    const operation = operations.get(op);
    if (!operation) {
      const message = `the server (phux ${version}) has no operation '${op.slice(0, 80)}'`;
      throw new PhuxError("unsupported_server", message);
    }
    const throwPhuxError = (cause: unknown): never => {
      if (cause instanceof PhuxError) throw cause;
      logError(logger, `${op} failed`, cause);
      const outcome = operation.lostReply === "repeat" ? undefined : "unknown";
      throw new PhuxError("server_error", `${op} failed inside the server`, { outcome });
    };

    try {
      const { client } = exchange;
      if (operation.localOnly && client.isRemote) throw createLocalOnlyError(op, operation);
      const access = Access.admitOperation(client.grants, operation);
      if (!decoders.has(op))
        decoders.set(op, createStrictDecoder(operation.input, "invalid_argument"));
      const input = decoders.get(op)!(rawInput) as Readonly<Record<string, unknown>>;
      const targets = new TargetResolver(inventory, focus, access, client.terminalId);
      const request: Request = Object.assign(exchange, { access, targets });

      const handler = handlers[op as OperationName] as (input: unknown, to: Request) => unknown;
      const result = routeCall(fleet, { op, operation, input, request }, (call) => {
        const callHandler = (): unknown => handler(call.input, call.request);
        return scanProcesses(operation)?.then(callHandler) ?? callHandler();
      });
      const guardResult = (pending: Promise<unknown>): Promise<unknown> =>
        revocationGuard.guardRequest(request, operation, pending.catch(throwPhuxError));
      if (!operation.stream) return result instanceof Promise ? guardResult(result) : result;
      const streamFeed = (feed: unknown): Promise<void> =>
        exchange.streamFeed(feed as Feed<unknown>);
      // Subscribe synchronously if possible, so that the client's next request is observed.
      return guardResult(result instanceof Promise ? result.then(streamFeed) : streamFeed(result));
    } catch (cause) {
      return throwPhuxError(cause);
    }
  };

  const entries = [...operations];
  const welcome = {
    welcome: wireVersion,
    version,
    features,
    instance: (yield* ServerInstance.Service).id,
    host: (yield* HostConnection.Service).hello.host,
    operations: Object.fromEntries(entries.map(([name, { lostReply }]) => [name, lostReply])),
    launching: entries.filter(([, { launches }]) => launches).map(([name]) => name),
  };
  return { welcome, dispatchRequest } satisfies RequestDispatcher;
});

function createLocalOnlyError(op: string, { errors }: Operation): PhuxError {
  const code = errors?.includes("not_producer") ? "not_producer" : "permission_denied";
  return new PhuxError(code, `${op} is not available to callers on another machine`, {
    remedy: "log in to the server's machine, and run it there",
  });
}
