// A saved workspace. Users edit these files, so every field with a sensible default is optional.
import * as Schema from "effect/Schema";
import { createStrictDecoder } from "./Decode.ts";
import {
  createArgvSchema,
  isMaxBytes,
  GridSide,
  Name,
  NulFree,
  optional,
  SplitRatio,
} from "./Fields.ts";
import { limits } from "./Limits.ts";
import { getErrorMessage, PhuxError } from "./PhuxError.ts";
import { checkSessionName } from "./Selector.ts";

const createOpaqueString = (maxBytes: number) =>
  Schema.String.check(
    Schema.isPattern(/^\P{Cc}+$/u, { message: "must not be empty or have control characters" }),
    isMaxBytes(maxBytes),
  );

const ownerFields = { plugin_id: createOpaqueString(120), integration_id: createOpaqueString(120) };

export const NativeId = Schema.String.check(
  Schema.isPattern(/^(?!-)\P{Cc}+$/u, {
    message: "must not start with -, be empty or have control characters",
  }),
  isMaxBytes(1024),
);

/** The value of a pane's `phux.agent-session/v1` key: which conversation its agent has. */
export const ResumeRecord = Schema.Struct({ ...ownerFields, native_id: NativeId });
export type ResumeRecord = typeof ResumeRecord.Type;

/** The arguments of `launch`. The command is rebuilt from the integration at each start. */
export const LaunchedAs = Schema.Struct({ ...ownerFields, extra: Schema.Array(NulFree) });
export type LaunchedAs = typeof LaunchedAs.Type;

/** The agent that a pane was running. */
export const SavedAgent = Schema.Struct({
  name: optional(Schema.String, "Its name, if it was given one."),
  kind: optional(Schema.String),
  launch: optional(LaunchedAs, "How to start it, unless the pane has its own `launch`."),
  managed: optional(
    Schema.Boolean,
    "`agent start` ran it, so it starts without a conversation too.",
  ),
  omitted_flags: optional(Schema.Array(Schema.String), "Flags of it that `launch.extra` lacks."),
});
export type SavedAgent = typeof SavedAgent.Type;

const optionalOrNull = <S extends Schema.Top>(schema: S, description?: string) =>
  optional(Schema.NullOr(schema), description);

const active = optional(
  Schema.Boolean,
  "It was focused last among its siblings, so `attach` opens on it.",
);
export const Tag = Schema.String.check(
  Schema.isPattern(/^(?!.*\/@)[^#\p{Cc}]+$/su, { message: "must be a tag" }),
);
const Command = createArgvSchema(limits.argvItems);

export const ArchivedPane = Schema.Struct({
  key: optionalOrNull(Schema.String, "Its key on the server that saved it."),
  name: optionalOrNull(Name),
  active,
  title: optionalOrNull(Schema.String),
  cwd: optionalOrNull(NulFree, "Default: the session's."),
  command: optionalOrNull(Command, "Default: the user's shell."),
  launch: optionalOrNull(
    LaunchedAs,
    "Set if `launch` started it. It takes precedence over `command`.",
  ),
  agent_session: optionalOrNull(ResumeRecord, "The conversation to resume."),
  agent: optionalOrNull(SavedAgent, "The agent that it was running."),
  tags: optional(Schema.Array(Tag).check(Schema.isMaxLength(limits.tagsPerPane))),
  cols: optional(GridSide),
  rows: optional(GridSide),
});
export type ArchivedPane = typeof ArchivedPane.Type;

export type ArchivedLayout =
  | { readonly kind: "pane"; readonly pane: number }
  | {
      readonly kind: "split";
      readonly dir: "horizontal" | "vertical";
      readonly ratio: number;
      readonly left: ArchivedLayout;
      readonly right: ArchivedLayout;
    };

const ChildLayout = Schema.suspend((): Schema.Codec<ArchivedLayout> => ArchivedLayout);
const ArchivedLayout: Schema.Codec<ArchivedLayout> = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("pane"), pane: Schema.Natural }),
  Schema.Struct({
    kind: Schema.Literal("split"),
    dir: Schema.Literals(["horizontal", "vertical"]).annotate({
      description: "`horizontal` is side by side, `vertical` is stacked.",
    }),
    ratio: SplitRatio,
    left: ChildLayout,
    right: ChildLayout,
  }),
]).annotate({ identifier: "ArchivedLayout", message: 'expected the kind "pane" or "split"' });

const listPaneIndices = (layout: ArchivedLayout): number[] =>
  layout.kind === "pane"
    ? [layout.pane]
    : [...listPaneIndices(layout.left), ...listPaneIndices(layout.right)];

const WindowFields = Schema.Struct({
  name: optionalOrNull(Name),
  active,
  layout: optionalOrNull(ArchivedLayout, "Default: equal panes, side by side."),
  panes: Schema.Array(ArchivedPane).check(Schema.isMinLength(1, { message: "must have a pane" })),
});
export type ArchivedWindow = typeof WindowFields.Type;

function checkLayoutPanes({ layout, panes }: ArchivedWindow) {
  const paneIndices = layout && listPaneIndices(layout).sort((a, b) => a - b);
  if (
    !paneIndices ||
    (paneIndices.length === panes.length && paneIndices.every((pane, index) => pane === index))
  )
    return;
  return { path: ["layout"], issue: `must show each pane from 0 to ${panes.length - 1} once` };
}

function validateSessionName(name: string) {
  try {
    checkSessionName(name);
    return true;
  } catch (cause) {
    return getErrorMessage(cause);
  }
}

const ArchivedSession = Schema.Struct({
  name: Schema.String.check(Schema.makeFilter(validateSessionName)),
  active,
  worktree: optionalOrNull(NulFree, "The git worktree that it is bound to."),
  cwd: optionalOrNull(NulFree, "Default: the caller's directory."),
  command: optionalOrNull(Command, "For a session without `windows`: what its one pane runs."),
  windows: optional(
    Schema.Array(WindowFields.check(Schema.makeFilter(checkLayoutPanes))),
    "Default: one window with one pane.",
  ),
});
export type ArchivedSession = typeof ArchivedSession.Type;

function checkDistinctNames(sessions: readonly ArchivedSession[]) {
  const seen = new Set<string>();
  const index = sessions.findIndex(({ name }) => seen.size === seen.add(name).size);
  return index < 0 || { path: [index, "name"], issue: "an earlier session has this name" };
}

export const Archive = Schema.Struct({
  schema_version: Schema.Literals([1, 2]).annotate({
    description: "`save` writes 2. Version 1 had no agents.",
    message: "must be the number 1 or 2; a higher one needs a later phux",
  }),
  sessions: Schema.Array(ArchivedSession).check(
    Schema.isMaxLength(limits.archiveSessions),
    Schema.makeFilter(checkDistinctNames),
  ),
});
export type Archive = typeof Archive.Type;

/** The keys of an archive, a session, a window and a pane, in that order. */
export const archiveKeys = [Archive, ArchivedSession, WindowFields, ArchivedPane].map(
  ({ fields }) => Object.keys(fields),
);

const decodeStrictly = createStrictDecoder(Archive, "invalid_archive");

const isWithinDepth = (value: unknown, depth: number): boolean =>
  typeof value !== "object" ||
  value === null ||
  (depth > 0 && Object.values(value).every((inner) => isWithinDepth(inner, depth - 1)));

/** The nesting outside splits: archive, sessions, session, windows, window and leaf. */
const nonSplitDepth = 6;

export function decodeArchive(value: unknown, source: string): Archive {
  // Decoding is recursive, so check the depth first.
  if (isWithinDepth(value, limits.layoutDepth + nonSplitDepth))
    return decodeStrictly(value, source);
  const message = `${source}: splits nest at most ${limits.layoutDepth} deep`;
  throw new PhuxError("invalid_archive", message);
}
