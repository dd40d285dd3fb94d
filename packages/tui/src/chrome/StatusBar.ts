import type { ActionName, ActionRunner } from "../input/ActionCatalog.ts";
import type { PrefixState } from "../input/PrefixState.ts";
import type { CopyModes } from "../modes/CopyModes.ts";
import { createLine, measureSpans, type Span, truncateText } from "../paint/Line.ts";
import { createLayer, type Layer } from "../paint/Painter.ts";
import { defaultPen, mergePens } from "../paint/Pen.ts";
import type { Settings } from "../Settings.ts";
import type { StatusMessages } from "../StatusMessages.ts";
import type { Attention } from "../view-model/Attention.ts";
import type { Focus } from "../view-model/Focus.ts";
import type { Rect } from "../view-model/Rect.ts";
import { hasEnded, type SessionCache } from "../view-model/SessionCache.ts";
import { renderAgentSymbol } from "./AgentSymbols.ts";

interface TabDependencies {
  readonly focus: Focus;
  readonly sessions: SessionCache;
  readonly settings: Settings;
}

export interface StatusBarDependencies extends TabDependencies {
  readonly attention: Attention;
  readonly client: { readonly isReadOnly: boolean };
  readonly copyModes: CopyModes;
  readonly messages: StatusMessages;
  readonly prefix: PrefixState;
  readonly runAction: ActionRunner;
}

interface Segment {
  readonly spans: Span[];
  readonly onClick?: () => unknown;
}

const tabLabelWidth = { max: 24, min: 6, step: 6 };

const measureSegments = (segments: readonly Segment[]): number =>
  measureSpans(segments.flatMap(({ spans }) => spans));

export function renderStatusBar(dependencies: StatusBarDependencies, rect: Rect): Layer[] {
  const { focus, messages, runAction } = dependencies;
  const { theme } = dependencies.settings;
  const sessionName: Segment = {
    spans: [
      [` ${truncateText(focus.session?.name ?? "", Math.min(24, rect.cols >> 2))} `, theme.badge],
      [" "],
    ],
    onClick: () => runAction({ action: "session-picker" }),
  };
  const availableWidth = rect.cols - measureSegments([sessionName]);
  const indicators = renderIndicators(dependencies, availableWidth);
  // A message covers the tabs instead of shrinking them, so that they do not move while it shows.
  const tabsWidth = availableWidth - (messages.current ? 0 : measureSegments(indicators));
  const createSegmentLayers = (segments: readonly Segment[], x: number): Layer[] =>
    segments.map(({ spans, onClick }) => {
      const line = createLine(spans, 0, theme.bar);
      const cols = line.cells.length;
      x += cols;
      return createLayer({ ...rect, x: x - cols, cols }, [line], onClick);
    });
  return [
    createLayer(rect, [createLine([], rect.cols, theme.bar)]),
    ...createSegmentLayers([sessionName, ...fitTabs(dependencies, tabsWidth)], 0),
    ...createSegmentLayers(indicators, Math.max(0, rect.cols - measureSegments(indicators))),
  ];
}

/** Fits the tabs in `maxWidth` by truncating labels, then omitting those farthest from the current. */
function fitTabs(dependencies: TabDependencies, maxWidth: number): Segment[] {
  let labelWidth = tabLabelWidth.max;
  let tabs = renderTabs(dependencies, labelWidth);
  while (measureSegments(tabs) > maxWidth && labelWidth > tabLabelWidth.min) {
    tabs = renderTabs(dependencies, (labelWidth -= tabLabelWidth.step));
  }
  if (measureSegments(tabs) <= maxWidth) return tabs;
  const lastIndex = tabs.length - 1;
  const currentIndex = dependencies.focus.location?.window.index ?? lastIndex;
  let [first, last] = [0, lastIndex];
  for (let usedWidth = measureSegments(tabs) + 2; usedWidth > maxWidth && first < last;) {
    usedWidth -= measureSegments([
      tabs[currentIndex - first > last - currentIndex ? first++ : last--]!,
    ]);
  }
  const renderEllipsis = (hasHiddenTabs: boolean): Segment => ({
    spans: [[hasHiddenTabs ? "…" : "", dependencies.settings.theme.dim]],
  });
  return [
    renderEllipsis(first > 0),
    ...tabs.slice(first, last + 1),
    renderEllipsis(last < lastIndex),
  ];
}

function renderTabs(
  { focus, sessions, settings: { theme } }: TabDependencies,
  labelWidth: number,
): Segment[] {
  const renderTab = (id: string, label: string, panes: readonly string[]): Segment => {
    const isCurrent = panes.includes(focus.terminal ?? "");
    const basePen = isCurrent ? theme.selected : defaultPen;
    const [symbol, symbolPen = defaultPen] = renderAgentSymbol(
      sessions.findMostUrgentAgent(panes),
      theme,
    );
    return {
      spans: [
        [` ${id} `, mergePens(basePen, isCurrent ? theme.bold : theme.dim)],
        [symbol, mergePens(basePen, symbolPen)],
        [
          label && `${truncateText(label, labelWidth)} `,
          isCurrent ? mergePens(basePen, theme.bold) : defaultPen,
        ],
        [isCurrent && focus.isZoomed ? "[zoom] " : "", mergePens(basePen, theme.accent)],
      ],
      onClick: () => focus.selectPreferredPane(panes),
    };
  };
  const windowTabs = (focus.session?.windows ?? []).map((window) =>
    renderTab(String(window.index), focus.getWindowLabel(window), window.panes),
  );
  const { location, terminal } = focus;
  return location || !terminal
    ? windowTabs
    : [...windowTabs, renderTab(terminal, sessions.findAgent(terminal)?.name ?? "", [terminal])];
}

/** Returns the right-hand segments: a message, or the mode, the waiting count or the help key. */
function renderIndicators(dependencies: StatusBarDependencies, maxWidth: number): Segment[] {
  const { attention, client, copyModes, focus, messages, prefix, runAction } = dependencies;
  const { bindings, theme } = dependencies.settings;
  const createLabel = (text: string, pen = theme.dim): Segment => ({ spans: [[` ${text} `, pen]] });
  const prefixBadge = prefix.isActive ? [createLabel(bindings.prefix, theme.badge)] : [];
  if (messages.current) {
    const { text, isError } = messages.current;
    const pen = isError ? theme.error : theme.selected;
    return [createLabel(truncateText(text, maxWidth - 2), pen), ...prefixBadge];
  }

  const segments: Segment[] = [];
  const addButton = (action: ActionName, spans: Span[]): void =>
    void segments.push({ spans, onClick: () => runAction({ action }) });
  const copyMode = copyModes.get(focus.terminal);
  const waitingCount = attention.waitingAgents.length;
  const helpKeys = bindings.getKeysForAction("show-help");
  if (copyMode) {
    if (maxWidth >= 70) segments.push(createLabel("v select  y copy  ? search  q quit"));
    segments.push(createLabel(`COPY ${copyMode.positionLabel}`, theme.badge));
  } else if (hasEnded(focus.location?.pane)) {
    segments.push(createLabel("ended · Enter starts it again"));
  } else if (waitingCount > 0) {
    addButton("next-attention", [
      [` ● ${waitingCount} waiting `, mergePens(theme.blocked, theme.bold)],
      [maxWidth >= 60 ? `${bindings.getKeysForAction("next-attention")} ` : "", theme.dim],
    ]);
  } else if (maxWidth >= 50 && helpKeys) {
    addButton("show-help", createLabel(`${helpKeys} help`).spans);
  }
  if (client.isReadOnly) segments.push(createLabel("READ-ONLY", theme.badge));
  return [...segments, ...prefixBadge];
}
