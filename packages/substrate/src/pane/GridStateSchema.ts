// The JSON inside a grid's checkpoint. The Schema is here, since the grid is also used by programs
// that load no Effect. Its version is the checkpoint's first byte, which `Grid.restore` checks.
import * as Schema from "effect/Schema";

const { Boolean: Flag, Finite, Int, String: Text } = Schema;

const Charset = Schema.NullOr(Schema.Record(Text, Text));
const colorFields = { fg: Int, bg: Int };

const SavedLine = Schema.Struct({
  cells: Text,
  wrapped: Flag,
  combined: Schema.Record(Text, Text),
  extended: Schema.Record(Text, Schema.Tuple([Int, Text])),
});

const SavedBuffer = Schema.Struct({
  fields: Schema.Struct({
    x: Int,
    y: Int,
    scrollTop: Int,
    scrollBottom: Int,
    tabs: Schema.Record(Text, Flag),
    savedX: Int,
    savedY: Int,
    savedCharsets: Schema.Array(Charset),
    savedGlevel: Int,
    savedOriginMode: Flag,
    savedWraparoundMode: Flag,
  }),
  savedPen: Schema.Struct(colorFields),
  lines: Schema.Array(SavedLine),
});

const SavedModes = Schema.Struct({
  isCursorHidden: Flag,
  modes: Schema.Struct({ insertMode: Flag }),
  decPrivateModes: Schema.Struct({
    applicationCursorKeys: Flag,
    applicationKeypad: Flag,
    bracketedPasteMode: Flag,
    origin: Flag,
    sendFocus: Flag,
    synchronizedOutput: Flag,
    wraparound: Flag,
  }),
  kittyKeyboard: Schema.Struct({
    flags: Int,
    mainFlags: Int,
    altFlags: Int,
    mainStack: Schema.Array(Int),
    altStack: Schema.Array(Int),
  }),
});

const SavedCore = Schema.Struct({
  alternate: Flag,
  normal: SavedBuffer,
  alt: SavedBuffer,
  modes: SavedModes,
  mouse: Schema.Struct({ activeProtocol: Text, activeEncoding: Text }),
  charsets: Schema.Struct({
    charset: Schema.optional(Charset),
    glevel: Int,
    _charsets: Schema.Array(Charset),
  }),
  pen: Schema.Struct({ ...colorFields, ext: Int, tag: Text }),
  joinState: Int,
  title: Text,
  titles: Schema.Array(Text),
});

const HistoryPosition = Schema.Struct({ byte: Int, row: Int, line: Int });

const SavedHistory = Schema.Struct({
  limit: Schema.Struct({ rows: Finite, bytes: Finite }),
  blocks: Schema.Array(Schema.Struct({ id: Int, start: HistoryPosition, size: Int })),
  nextId: Int,
  tailStart: HistoryPosition,
  tail: Text,
  head: HistoryPosition,
  rows: Int,
  lines: Int,
  openAt: Int,
  resizedAt: Int,
});

const SavedGrid = Schema.Struct({
  emulator: Schema.Struct({
    cols: Int,
    rows: Int,
    newlineMode: Flag,
    openString: Schema.optional(Schema.Literals(["osc", "other"])),
    core: SavedCore,
  }),
  history: SavedHistory,
  settings: Schema.Struct({
    colors: Schema.Struct({ foreground: Text, background: Text }),
    colorOverrides: Schema.optional(Schema.Record(Text, Text)),
    modifyOtherKeys: Schema.Literals([0, 1, 2]),
  }),
});

/** Throws if `state` is invalid. The decoded copy is unused: it lacks xterm's other modes. */
export const validateGridState = (state: unknown): void =>
  void Schema.decodeUnknownSync(SavedGrid)(state);
