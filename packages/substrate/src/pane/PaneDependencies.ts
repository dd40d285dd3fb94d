import type { Logger } from "@phux/runtime/Logger";
import type { HostConnection } from "../host-connection/HostConnection.ts";
import type { HostStateStore } from "../host-connection/HostStateStore.ts";
import type { ProcessDependencies } from "../process/ProcessInspector.ts";

/** The services that all panes share. */
export interface PaneDependencies extends ProcessDependencies {
  readonly host: Pick<
    HostConnection,
    "hello" | "send" | "sendDeferred" | "registerRequest" | "subscribeToStreams"
  >;
  readonly stateStore: HostStateStore;
  readonly logger: Logger;
}
