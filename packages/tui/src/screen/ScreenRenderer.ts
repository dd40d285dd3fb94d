import { Emitter } from "@phux/runtime/Emitter";
import { renderBorders } from "../chrome/Borders.ts";
import { renderKeyHints } from "../chrome/Box.ts";
import { renderSidebar } from "../chrome/Sidebar.ts";
import { renderStatusBar, type StatusBarDependencies } from "../chrome/StatusBar.ts";
import type { OverlayManager } from "../modes/Overlay.ts";
import { createLine, truncateText } from "../paint/Line.ts";
import { createLayer, type Layer, Painter } from "../paint/Painter.ts";
import type { OuterTerminal } from "../terminal/OuterTerminal.ts";
import type { Divider, WindowGeometry } from "../view-model/Geometry.ts";
import { containsPoint, type Point, type Rect } from "../view-model/Rect.ts";
import { hasEnded } from "../view-model/SessionCache.ts";
import type { ViewOptions } from "../ViewClient.ts";
import { PaneView, type PaneViewListener } from "./PaneView.ts";
import type { ScreenLayout } from "./ScreenLayout.ts";

/** How long the previous screen stays visible while a newly shown pane has no frame. */
const firstFrameTimeoutMs = 100;
/** Output up to this length is drawn at once, so it needs no synchronized update (mode 2026). */
const maxUnsynchronizedLength = 64;

interface ScreenRendererDependencies extends StatusBarDependencies {
  readonly client: ViewOptions;
  readonly layout: ScreenLayout;
  readonly overlays: OverlayManager;
  readonly terminal: OuterTerminal;
}

/**
 * Draws the visible panes and the chrome (borders, sidebar and status bar). A pane's frame repaints
 * only its changed rows. Any other change rebuilds every layer, and `Painter` writes the difference.
 */
export class ScreenRenderer {
  readonly #dependencies: ScreenRendererDependencies;
  readonly #painter = new Painter();
  readonly #views = new Map<string, PaneView>();
  readonly #clipboardWritten = new Emitter<[terminal: string, text: string]>();
  readonly #paneStreamEnded = new Emitter<[terminal: string, error: unknown]>();
  /** Undefined while one pane is shown alone. */
  #geometry: WindowGeometry | undefined;
  #layers: Layer[] = [];
  #overlayCursor: Point | undefined;
  #title = "";
  #lastCursorSequence = "";
  #isLayoutStale = true;
  #isPaintScheduled = false;
  #isClosed = false;
  #firstFrameTimer: NodeJS.Timeout | undefined;

  /** Fires when a visible pane's program writes to the clipboard with OSC 52. */
  readonly onClipboardWrite = this.#clipboardWritten.subscribe;
  readonly onPaneStreamEnd = this.#paneStreamEnded.subscribe;

  constructor(dependencies: ScreenRendererDependencies) {
    this.#dependencies = dependencies;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  get focusedView(): PaneView | undefined {
    this.#updateLayout();
    return this.findView(this.#dependencies.focus.terminal);
  }

  findView(terminal: string | undefined): PaneView | undefined {
    return this.#views.get(terminal ?? "");
  }

  findViewAt(point: Point): PaneView | undefined {
    this.#updateLayout();
    return this.#views.values().find(({ rect }) => containsPoint(rect, point));
  }

  findLayerAt(point: Point): Layer | undefined {
    this.#updateLayout();
    return this.#layers.findLast((layer) => containsPoint(layer, point));
  }

  findDividerAt(point: Point): Divider | undefined {
    return this.#geometry?.dividers.find((divider) => containsPoint(divider, point));
  }

  /** Schedules a paint of every cell, for when the terminal's contents are unknown. */
  invalidateScreen(): void {
    const { cols, rows, hasTrueColor } = this.#dependencies.terminal;
    this.#painter.resetScreen(cols, rows, hasTrueColor);
    this.#lastCursorSequence = "";
    this.invalidateLayout();
  }

  /** Schedules a rebuild of the layers, and a paint. Bound, so that it can be a listener. */
  readonly invalidateLayout = (): void => {
    this.#isLayoutStale = true;
    this.#schedulePaint();
  };

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#firstFrameTimer);
    for (const view of this.#views.values()) view.close();
  }

  readonly #viewListener: PaneViewListener = {
    onFrame: ({ terminal }, changedRows, clipboardText) => {
      if (changedRows) for (const y of changedRows) this.#painter.invalidateRow(y);
      else this.#isLayoutStale = true;
      this.#schedulePaint();
      if (clipboardText) this.#clipboardWritten.emit(terminal, clipboardText);
    },
    onStreamEnd: ({ terminal }, error) => this.#paneStreamEnded.emit(terminal, error),
  };

  #schedulePaint(): void {
    if (this.#isPaintScheduled) return;
    this.#isPaintScheduled = true;
    setImmediate(this.#paintScreen);
  }

  readonly #paintScreen = (): void => {
    this.#isPaintScheduled = false;
    if (this.#isClosed) return;
    this.#updateLayout();
    if (this.#firstFrameTimer && this.#views.values().some(({ isSettled }) => !isSettled)) return;
    const { copyModes, focus, overlays, prefix, settings, terminal } = this.#dependencies;
    const view = this.focusedView;
    const copyMode = copyModes.get(focus.terminal);
    const liveFrame = overlays.current || copyMode ? undefined : view?.frame;
    const paneCursor = prefix.hasVisibleHints ? undefined : (copyMode ?? view)?.cursor;
    const cursor = overlays.current ? this.#overlayCursor : paneCursor;
    const cursorSequence = cursor ? `\x1b[${cursor.y + 1};${cursor.x + 1}H\x1b[?25h` : "\x1b[?25l";
    const requestedMouse = liveFrame?.mouse ?? "none";
    const needsButtons = settings.config.defaults.mouse || requestedMouse !== "none";
    const modes = terminal.updateModes({
      mouse: requestedMouse === "any" ? "any" : needsButtons ? "drag" : "none",
      cursorShape: liveFrame?.cursor.shape ?? 0,
      title: this.#title,
    });
    const cells = this.#painter.paintLayers(this.#layers);
    if (cells.length > maxUnsynchronizedLength) {
      terminal.write(`\x1b[?2026h\x1b[?25l${modes}${cells}${cursorSequence}\x1b[?2026l`);
    } else if (cells || modes || cursorSequence !== this.#lastCursorSequence) {
      terminal.write(modes + cells + cursorSequence);
    }
    this.#lastCursorSequence = cursorSequence;
  };

  #updateLayout(): void {
    if (!this.#isLayoutStale || this.#isClosed) return;
    this.#isLayoutStale = false;
    const dependencies = this.#dependencies;
    const { focus, layout, overlays, prefix } = dependencies;
    const { bindings, theme } = dependencies.settings;
    const { screen, body, statusBar, sidebar, panes } = layout.regions;
    const focused = focus.isZoomed ? undefined : layout.findFocusedTile();
    const geometry = focused && focused.geometry.tiles.length > 1 ? focused.geometry : undefined;
    this.#geometry = geometry;
    const singlePane = focus.terminal ? [[focus.terminal, panes] as const] : [];
    this.#updateViews(
      new Map<string, Rect>(
        geometry?.tiles.map((tile) => [tile.pane.terminal, tile]) ?? singlePane,
      ),
    );

    const overlay = overlays.current?.render(theme, screen);
    this.#overlayCursor = overlay?.cursor;
    this.#layers = [
      ...(geometry ? renderBorders(dependencies, geometry, panes) : []),
      ...this.#views.values().flatMap((view) => this.#renderPane(view)),
      ...(sidebar.cols > 0 ? renderSidebar(dependencies, sidebar) : []),
      ...renderStatusBar(dependencies, statusBar),
      ...(prefix.hasVisibleHints
        ? renderKeyHints(theme, body, bindings.prefix, bindings.listKeyHints())
        : []),
      ...(overlay?.layers ?? []),
    ];
    const label = focus.location ? focus.getWindowLabel(focus.location.window) : focus.terminal;
    this.#title = truncateText([focus.session?.name, label].filter(Boolean).join(": "), 100);
    this.#painter.invalidateAllRows();
  }

  /** Opens or moves a view for each pane of `visibleRects`, and closes the other views. */
  #updateViews(visibleRects: ReadonlyMap<string, Rect>): void {
    const { client, copyModes, sessions } = this.#dependencies;
    for (const [terminal, view] of this.#views) {
      if (visibleRects.has(terminal)) continue;
      view.close();
      this.#views.delete(terminal);
      copyModes.get(terminal)?.close();
    }
    for (const [terminal, rect] of visibleRects) {
      // A starting pane is in the layout before it has a screen to subscribe to.
      if (sessions.findPane(terminal)?.pane.state === "starting") continue;
      if (!this.#views.has(terminal)) {
        this.#views.set(terminal, new PaneView(client, terminal, this.#viewListener));
        this.#firstFrameTimer ??= setTimeout(() => {
          this.#firstFrameTimer = undefined;
          this.#schedulePaint();
        }, firstFrameTimeoutMs);
      }
      this.#views.get(terminal)!.setRect(rect);
    }
  }

  #renderPane(view: PaneView): Layer[] {
    const { copyModes, sessions } = this.#dependencies;
    const { theme } = this.#dependencies.settings;
    const { rect, frame, isSettled, terminal } = view;
    const copyMode = copyModes.get(terminal);
    if (copyMode && copyMode.cols === frame?.cols) return [copyMode.layer];
    // A copy mode's rows are wrapped for the pane's previous width.
    copyMode?.close();
    if (!frame) {
      return hasEnded(sessions.findPane(terminal)?.pane)
        ? [createLayer(rect, [createLine([[` ${terminal} has ended.`, theme.dim]])])]
        : [];
    }
    if (!isSettled || (frame.cols >= rect.cols && frame.rows >= rect.rows)) return [view.layer];
    // The pane is smaller than `rect`, because of another client or `defaults.window-size`.
    const filler = createLine([["·".repeat(rect.cols), theme.border]]);
    return [{ ...rect, getLine: () => filler }, view.layer];
  }
}
