import type { MouseAction } from "@phux/protocol/View";
import type { CopyMode } from "../modes/CopyMode.ts";
import type { CopyModes } from "../modes/CopyModes.ts";
import type { OverlayManager } from "../modes/Overlay.ts";
import type { PaneView } from "../screen/PaneView.ts";
import type { ScreenLayout } from "../screen/ScreenLayout.ts";
import type { ScreenRenderer } from "../screen/ScreenRenderer.ts";
import type { Settings } from "../Settings.ts";
import type { Focus } from "../view-model/Focus.ts";
import { type Divider, getRatioAt } from "../view-model/Geometry.ts";
import type { Point } from "../view-model/Rect.ts";
import type { SessionCache } from "../view-model/SessionCache.ts";
import type { ViewClient } from "../ViewClient.ts";
import { setSplitRatio } from "./LayoutActions.ts";
import type { PrefixState } from "./PrefixState.ts";

const [leftButton, wheelUp, wheelDown] = [0, 64, 65];
const modifierBits = 4 | 8 | 16;
const rowsPerWheelStep = 3;
const doubleClickMs = 400;

interface MouseHandlerDependencies {
  readonly client: ViewClient;
  readonly copyModes: CopyModes;
  readonly focus: Focus;
  readonly layout: ScreenLayout;
  readonly overlays: OverlayManager;
  readonly prefix: PrefixState;
  readonly renderer: ScreenRenderer;
  readonly sessions: SessionCache;
  readonly settings: Settings;
}

/** Routes mouse events to the chrome, a pane's program, a selection or a divider. */
export class MouseHandler {
  readonly #dependencies: MouseHandlerDependencies;
  /** Set by a button press. Receives the moves and the release, wherever the pointer then is. */
  #handleDrag: ((event: MouseAction) => unknown) | undefined;
  #lastClick = { x: -1, y: -1, timeMs: 0 };

  constructor(dependencies: MouseHandlerDependencies) {
    this.#dependencies = dependencies;
  }

  handleMouseEvent(event: MouseAction): unknown {
    const { client, copyModes, focus, overlays, prefix, renderer, settings } = this.#dependencies;
    const button = event.button & ~modifierBits;
    const isWheel = button >= wheelUp && button < 128;
    const handleDrag = this.#handleDrag;
    if (!isWheel && event.action !== "move") this.#handleDrag = undefined;
    if (handleDrag && event.action !== "press") return handleDrag(event);

    const view = renderer.findViewAt(event);
    const isProgramTracking =
      view?.frame &&
      view.frame.mouse !== "none" &&
      !copyModes.get(view.terminal) &&
      !client.isReadOnly;
    if (event.action !== "press") {
      const isHover = event.action === "move" && !overlays.current && view === renderer.focusedView;
      return isProgramTracking && isHover && this.#forwardEvent(view, event);
    }

    const onClick = isWheel ? undefined : renderer.findLayerAt(event)?.onClick;
    renderer.invalidateLayout();
    prefix.clearPrefix();
    if (overlays.current && isWheel)
      return overlays.current.handleKey(button === wheelUp ? "Up" : "Down");
    if (onClick) return button === leftButton && onClick(event);
    if (overlays.current) return overlays.closeOverlay();

    const isMouseEnabled = settings.config.defaults.mouse;
    if (view && isMouseEnabled && !isWheel) focus.selectPane(view.terminal);
    if (view && isProgramTracking) {
      if (!isWheel) this.#handleDrag = (next) => this.#forwardEvent(view, next);
      return this.#forwardEvent(view, event);
    }
    if (!isMouseEnabled) return undefined;
    if (isWheel)
      return view && button <= wheelDown && this.#scrollPane(view, button === wheelUp ? -1 : 1);
    if (button !== leftButton) return undefined;
    if (view) return this.#startSelection(view, event);
    const divider = renderer.findDividerAt(event);
    return divider && client.checkWritable() && this.#startDividerDrag(divider);
  }

  #forwardEvent(view: PaneView, event: MouseAction): void {
    const mouse = { ...event, ...view.toPaneCell(event) };
    this.#dependencies.client.queueGesture({ mouse }, view.terminal);
  }

  async #scrollPane(view: PaneView, direction: 1 | -1): Promise<void> {
    const { client, copyModes, focus } = this.#dependencies;
    let mode = copyModes.get(view.terminal);
    if (!mode && view.frame?.alternate_screen) {
      // The alternate screen has no history, so a pager or an editor must scroll itself.
      for (let row = 0; row < rowsPerWheelStep; row++) {
        client.queueGesture({ key: direction < 0 ? "Up" : "Down" }, view.terminal);
      }
      return;
    }
    if (!mode && direction > 0) return;
    focus.selectPane(view.terminal);
    mode ??= await copyModes.openCopyMode(view);
    await mode.scrollBy(direction * rowsPerWheelStep);
    if (mode.scrolledRowCount === 0 && !mode.hasSelection) mode.close();
  }

  async #startSelection(view: PaneView, start: Point): Promise<void> {
    const { copyModes } = this.#dependencies;
    const existingMode = copyModes.get(view.terminal);
    let mode: CopyMode | undefined;
    const anchorSelection = async (): Promise<CopyMode> => {
      const openMode = existingMode ?? (await copyModes.openCopyMode(view));
      await openMode.selectAt(start, false);
      return openMode;
    };
    const last = this.#lastClick;
    this.#lastClick = { x: start.x, y: start.y, timeMs: Date.now() };
    if (last.x === start.x && last.y === start.y && Date.now() - last.timeMs < doubleClickMs) {
      mode = await anchorSelection();
      mode.selectWord();
    }
    this.#handleDrag = async (event) => {
      if (event.action === "move") return (mode ??= await anchorSelection()).selectAt(event, true);
      mode?.copySelection();
      if (!existingMode && mode?.scrolledRowCount === 0) mode.close();
    };
  }

  /** The divider follows the pointer in this client only. The ratio is sent once, on release. */
  #startDividerDrag(divider: Divider): void {
    const { layout } = this.#dependencies;
    this.#handleDrag = async (event) => {
      const ratio = getRatioAt(divider, event);
      if (event.action === "move") layout.setRatioPreview({ path: divider.path, ratio });
      else if (layout.hasRatioPreview) {
        await setSplitRatio(this.#dependencies, divider.path, ratio).finally(() =>
          layout.setRatioPreview(undefined),
        );
      }
    };
  }
}
