// Forwards one request to one satellite.
import type { Fields, RequestHandle, RequestOptions } from "@phux/client/transport";
import { rights } from "@phux/protocol/Grant";
import type { Operation } from "@phux/protocol/Operation";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Feed, Request } from "../Request.ts";
import { qualifyPaneIds, qualifyResumeInput } from "../../services/fleet/Qualification.ts";
import type { Satellite } from "../../services/fleet/Satellite.ts";

export interface RoutedCall {
  readonly op: string;
  readonly operation: Operation;
  readonly input: Fields;
  readonly request: Request;
}

/** An operation's handler on this machine. */
export type LocalHandler = (call: RoutedCall) => unknown;

/** Copies `call` with another `input`, and with `changes` applied to its request. */
export function deriveCall(call: RoutedCall, input: Fields, changes: Partial<Request>): RoutedCall {
  const { request } = call;
  const { client, caller, signal, access, targets } = request;
  const copy: Request = {
    client,
    caller,
    signal,
    access,
    targets,
    cancel: () => request.cancel(),
    sendNotice: (text) => request.sendNotice(text),
    setResumeInput: (fields) => request.setResumeInput(fields),
    streamFeed: (feed) => request.streamFeed(feed),
    ...changes,
  };
  return { ...call, input, request: copy };
}

export const relayCall = (satellite: Satellite, call: RoutedCall): Promise<Fields> =>
  new Promise((resolve, reject) => {
    const { name, connection } = satellite;
    connection.sendRequest(call.op, call.input, createRelayOptions(name, call), {
      onResult: (result) => resolve(qualifyDocument(name, call, result)),
      onError: (error) => reject(qualifyError(name, call, error)),
      onResume: (fields) =>
        call.request.setResumeInput(qualifyResumeInput(call.operation.routing, fields, name)),
    });
  });

/** Sends the satellite credit only as the client reads, so the hub buffers at most one window. */
export function relayStream({ name, connection }: Satellite, call: RoutedCall): Feed<unknown> {
  const queue: (() => ReturnType<Feed<unknown>["next"]>)[] = [];
  let notifyReader: (() => void) | undefined;
  const enqueueStep = (step: (typeof queue)[number]): void => {
    queue.push(step);
    notifyReader?.();
  };

  const handle: RequestHandle = connection.sendRequest(
    call.op,
    call.input,
    createRelayOptions(name, call),
    {
      onResult: () => enqueueStep(() => "end"),
      onError: (error) =>
        enqueueStep(() => {
          throw qualifyError(name, call, error);
        }),
      onResume: (fields) =>
        enqueueStep(() => {
          call.request.setResumeInput(qualifyResumeInput(call.operation.routing, fields, name));
          return undefined;
        }),
      onItem: (item, fields) =>
        enqueueStep(() => {
          handle.acknowledgeItem();
          return {
            item: qualifyDocument(name, call, item),
            resume: qualifyResumeInput(call.operation.routing, fields, name),
          };
        }),
    },
  );
  return {
    subscribe(listener) {
      notifyReader = listener;
      return () => (notifyReader = undefined);
    },
    next() {
      let next;
      while (!next && queue.length > 0) next = queue.shift()!();
      return next;
    },
  };
}

/** The link has every right, so each request is restricted to its client's rights on `satellite`. */
function createRelayOptions(satellite: string, { request }: RoutedCall): RequestOptions {
  const heldRights = rights.filter((right) =>
    request.access.withRights(right).isAllowed({ satellite }),
  );
  return {
    signal: request.signal,
    onNotice: (notice) => request.sendNotice(`${satellite}: ${notice}`),
    grants: heldRights.length < rights.length ? [`${heldRights.join(",")}@host`] : undefined,
  };
}

const qualifyDocument = (host: string, { operation }: RoutedCall, document: unknown): Fields =>
  qualifyPaneIds(operation.output, document, host) as Fields;

/** Adds `host` to the error's message, and qualifies the pane ids in its document. */
function qualifyError(host: string, call: RoutedCall, error: PhuxError): PhuxError {
  const json = error.toJSON();
  const namesHost = error.message.split(/[\s:,]+/).includes(host);
  const message = namesHost ? error.message : `${host}: ${error.message}`;
  const document = error.document ? qualifyDocument(host, call, error.document) : undefined;
  return PhuxError.fromJson({ ...json, error: { ...json.error, message } }, document);
}
