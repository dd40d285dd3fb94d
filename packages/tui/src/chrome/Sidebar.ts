import {
  createLine,
  justifySpans,
  type Line,
  type Span,
  truncateText,
  wrapText,
} from "../paint/Line.ts";
import { createLayer, type Layer } from "../paint/Painter.ts";
import { defaultPen } from "../paint/Pen.ts";
import type { Settings } from "../Settings.ts";
import type { AgentSummary } from "../view-model/AgentSummary.ts";
import type { Attention } from "../view-model/Attention.ts";
import type { Focus } from "../view-model/Focus.ts";
import type { Rect } from "../view-model/Rect.ts";
import type { SessionCache } from "../view-model/SessionCache.ts";
import { getStatePen, renderAgentSymbol } from "./AgentSymbols.ts";

interface SidebarDependencies {
  readonly attention: Attention;
  readonly focus: Focus;
  readonly sessions: SessionCache;
  readonly settings: Settings;
}

interface SidebarRow {
  readonly line: Line;
  readonly agent?: AgentSummary;
}

/** The formats of an entry, tallest first. The sidebar uses the first in which every agent fits. */
const entryFormats = [
  { maxQuestionRows: 4, hasLocationRow: true, hasBlankRow: true },
  { maxQuestionRows: 2, hasLocationRow: true, hasBlankRow: false },
  { maxQuestionRows: 1, hasLocationRow: false, hasBlankRow: false },
];

const createTextRow = (spans: Span[]): SidebarRow => ({ line: createLine(spans) });

export function renderSidebar(dependencies: SidebarDependencies, rect: Rect): Layer[] {
  const { focus, sessions, settings } = dependencies;
  const { bindings, config, theme } = settings;
  const { agents } = sessions;
  const cols = rect.cols - 1;
  const heading = createTextRow(
    justifySpans([[" Agents", theme.bold]], [[`${agents.length || ""} `, theme.dim]], cols),
  );

  let rows: SidebarRow[] = [];
  for (const format of entryFormats) {
    rows = [
      heading,
      createTextRow([]),
      ...agents
        .slice(0, rect.rows)
        .flatMap((agent) => renderEntry(dependencies, agent, cols, format)),
    ];
    if (rows.length <= rect.rows) break;
  }
  if (agents.length === 0) rows.push(createTextRow([[" None is running.", theme.dim]]));
  if (rows.length > rect.rows) {
    rows = rows.slice(0, rect.rows - 1);
    const hiddenCount = agents.length - new Set(rows.flatMap(({ agent }) => agent ?? [])).size;
    const pickerKeys = bindings.getKeysForAction("agent-fleet");
    if (hiddenCount > 0)
      rows.push(createTextRow([[` ${hiddenCount} more: ${pickerKeys}`, theme.dim]]));
  }

  const isOnLeft = config.sidebar.position === "left";
  const border = createLine([["│", theme.border]]);
  return [
    createLayer(
      { ...rect, x: rect.x + (isOnLeft ? 0 : 1), cols },
      rows.map(({ line }) => line),
      ({ y }) => focus.selectPane(rows[y - rect.y]?.agent?.terminal),
    ),
    { ...rect, x: rect.x + (isOnLeft ? cols : 0), cols: 1, getLine: () => border },
  ];
}

function renderEntry(
  { attention, focus, sessions, settings: { theme } }: SidebarDependencies,
  agent: AgentSummary,
  cols: number,
  format: (typeof entryFormats)[number],
): SidebarRow[] {
  const { terminal, state, question, location } = agent;
  const isFocused = terminal === focus.terminal;
  const gutter: Span = [isFocused ? "▌" : " ", theme.accent];
  const name: Span = [
    sessions.getPaneName(terminal),
    attention.isWaiting(agent) ? theme.bold : defaultPen,
  ];
  const id = terminal.slice(terminal.lastIndexOf("@"));
  const rows: Span[][] = [
    justifySpans(
      [gutter, renderAgentSymbol(agent, theme), name],
      [[` ${state} `, getStatePen(agent, theme)]],
      cols,
    ),
  ];
  if (format.hasLocationRow) {
    rows.push([gutter, [`  ${truncateText(location, cols - id.length - 5)} ${id}`, theme.dim]]);
  }
  for (const row of question ? wrapText(question, cols - 4, format.maxQuestionRows) : []) {
    rows.push([gutter, [`  ${row}`]]);
  }
  const entryRows = rows.map((spans) => ({
    agent,
    line: createLine(spans, cols, isFocused ? theme.bar : defaultPen),
  }));
  return format.hasBlankRow ? [...entryRows, createTextRow([])] : entryRows;
}
