import type { Input, OperationName, Output, StreamName } from "@phux/protocol/Catalog";
import type { Exchange, Feed } from "../transport/Exchange.ts";
import type { Access } from "./Access.ts";
import type { TargetResolver } from "./TargetResolver.ts";

export type { Feed, ResumeInput } from "../transport/Exchange.ts";

export interface Request extends Exchange {
  readonly access: Access;
  readonly targets: TargetResolver;
}

/** The handler of a stream returns its feed. Any handler fails by throwing a `PhuxError`. */
type HandlerResult<Name extends OperationName> = Name extends StreamName
  ? Feed<Output<Name>>
  : Output<Name>;

export type Handler<Name extends OperationName> = (
  input: Input<Name>,
  request: Request,
) => HandlerResult<Name> | Promise<HandlerResult<Name>>;

export type Handlers = { readonly [Name in OperationName]: Handler<Name> };

/** Infers the input and result type of each handler from its operation name. */
export const defineHandlers = <Name extends OperationName>(
  handlers: Pick<Handlers, Name>,
): typeof handlers => handlers;
