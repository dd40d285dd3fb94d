import type * as Schema from "effect/Schema";
import type { Right } from "./Grant.ts";
import type { ErrorCode } from "./PhuxError.ts";
import type { LostReply } from "./Wire.ts";

interface SelectorRouting {
  /** The input field that selects the pane to act on. */
  readonly selectorField?: string;
  /** Other input fields with selectors. They refer to a layout, so `HOST/@N` is refused in them. */
  readonly localSelectorFields?: readonly string[];
  /** The exit code of `partial_view`, where it is not 1. */
  readonly partialViewExitCode?: 3;
}

/** The input fields of a wait that runs on several machines, where the first result wins. */
export interface RaceRouting {
  /** The flag that requests such a wait. */
  readonly flagField: string;
  /** The list of selectors to wait on. Without it, every machine waits on all of its panes. */
  readonly selectorsField: string;
  /** The cursor, which holds one part for each machine. */
  readonly cursorField: string;
}

/** How a hub handles an operation. Pane ids in results are qualified by their `Terminal` Schema. */
export type Routing = SelectorRouting &
  (
    | /** Runs on the hub. `HOST/@N` in `selectorField` is refused. */
      { readonly kind: "local" }
    /** Runs on the machine that `selectorField` or `turnField` names. */
    | {
        readonly kind: "forward";
        readonly selectorField: string;
        readonly turnField?: string;
        readonly race?: RaceRouting;
      }
    /** Runs on every machine, unless a selector is given, and concatenates `listFields`. */
    | {
        readonly kind: "merge";
        readonly listFields: readonly string[];
        /** Fields of a satellite's rows that become null, since they would select the hub's panes. */
        readonly localRowFields?: readonly string[];
      }
    /** Runs on the satellite that `satelliteField` names, or else on the hub. */
    | { readonly kind: "launch"; readonly satelliteField: string }
  );

export const forwardByTarget = { kind: "forward", selectorField: "target" } as const;

/** For each surface, true if a verb, named method or tool offers the operation, or else the reason. */
export type Surfaces = Readonly<Record<"cli" | "sdk" | "mcp", true | string>>;

export const allSurfaces = { cli: true, sdk: true, mcp: true } as const;

export interface Operation {
  readonly description: string;
  readonly input: Schema.Decoder<unknown> & Schema.Top;
  /** The result or, for a stream, each item. */
  readonly output: Schema.Top;
  readonly stream?: true;
  /** The caller needs every listed right. */
  readonly rights: readonly [Right, ...Right[]];
  /** `server` needs a global grant. Otherwise the rights apply to each affected pane or session. */
  readonly scope?: "server";
  /** The operation starts a process, so a local client sends its directory and environment. */
  readonly launches?: true;
  /**
   * What the handler reads about panes' processes. `directories` includes `processes`. A server
   * without /proc scans them before it calls the handler.
   */
  readonly inspects?: "processes" | "directories";
  /** The operation is refused to callers on another machine. */
  readonly localOnly?: true;
  readonly lostReply: LostReply;
  /** Error codes in addition to those of transport, rights, input and selectors. */
  readonly errors?: readonly ErrorCode[];
  readonly routing: Routing;
  readonly surfaces: Surfaces;
}

export type Operations = Readonly<Record<string, Operation>>;
