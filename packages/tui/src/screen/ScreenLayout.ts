import type { Config } from "@phux/config/Config";
import type { Size } from "@phux/protocol/Fields";
import { type SplitPath, replaceRatio } from "@phux/protocol/Splits";
import type { Settings } from "../Settings.ts";
import type { Focus } from "../view-model/Focus.ts";
import { computeGeometry, type Tile, type WindowGeometry } from "../view-model/Geometry.ts";
import type { Rect } from "../view-model/Rect.ts";
import type { SessionCache } from "../view-model/SessionCache.ts";

export interface ScreenRegions {
  readonly screen: Rect;
  /** The screen without the status bar. */
  readonly body: Rect;
  readonly statusBar: Rect;
  readonly sidebar: Rect;
  readonly panes: Rect;
}

interface RatioPreview {
  readonly path: SplitPath;
  readonly ratio: number;
}

interface ScreenLayoutDependencies {
  /** The outer terminal, whose size is read on each use. */
  readonly terminal: Size;
  readonly focus: Focus;
  readonly sessions: SessionCache;
  readonly settings: Settings;
}

/** Includes the sidebar's border. */
const getSidebarWidth = (screenCols: number): number =>
  screenCols < 50 ? 0 : Math.max(24, Math.min(36, Math.round(screenCols / 5)));

export const isSidebarVisibleByDefault = (config: Config, sessions: SessionCache): boolean =>
  config.sidebar.enabled && sessions.agents.length > 0;

/** On a small screen, the status bar has 0 rows or the sidebar has 0 columns. */
export function computeRegions(
  { cols, rows }: Size,
  config: Config,
  hasSidebar: boolean,
): ScreenRegions {
  const screen = { x: 0, y: 0, cols, rows };
  const barRows = rows > 2 ? 1 : 0;
  const isBarOnTop = config.status.position === "top";
  const body = { ...screen, y: isBarOnTop ? barRows : 0, rows: rows - barRows };
  const sidebarCols = hasSidebar ? getSidebarWidth(cols) : 0;
  const isSidebarOnLeft = config.sidebar.position === "left";
  return {
    screen,
    body,
    statusBar: { ...screen, y: isBarOnTop ? 0 : body.rows, rows: barRows },
    sidebar: { ...body, x: isSidebarOnLeft ? 0 : cols - sidebarCols, cols: sidebarCols },
    panes: { ...body, x: isSidebarOnLeft ? sidebarCols : 0, cols: cols - sidebarCols },
  };
}

/** Divides the terminal's screen among the status bar, the sidebar and the visible window. */
export class ScreenLayout {
  readonly #dependencies: ScreenLayoutDependencies;
  /** Undefined until the user toggles the sidebar. */
  #sidebarOverride: boolean | undefined;
  #ratioPreview: RatioPreview | undefined;

  constructor(dependencies: ScreenLayoutDependencies) {
    this.#dependencies = dependencies;
  }

  get regions(): ScreenRegions {
    const { terminal, settings } = this.#dependencies;
    return computeRegions(terminal, settings.config, this.#isSidebarVisible);
  }

  get hasRatioPreview(): boolean {
    return this.#ratioPreview !== undefined;
  }

  /** Overrides one split's ratio in this client while its divider is dragged. */
  setRatioPreview(preview: RatioPreview | undefined): void {
    this.#ratioPreview = preview;
  }

  toggleSidebar(): void {
    this.#sidebarOverride = !this.#isSidebarVisible;
  }

  /** Ignores zoom. Returns undefined if the focused pane is in no window, or its window does not fit. */
  findFocusedTile(): { geometry: WindowGeometry; tile: Tile } | undefined {
    const { location } = this.#dependencies.focus;
    if (!location) return undefined;
    const { window } = location;
    const { panes } = this.regions;
    const preview = this.#ratioPreview;
    const root = (preview && replaceRatio(window.root, preview.path, preview.ratio)) ?? window.root;
    const headerRows = root.kind === "split" ? 1 : 0;
    const geometry = computeGeometry(root, {
      ...panes,
      y: panes.y + headerRows,
      rows: panes.rows - headerRows,
    });
    return (
      geometry && { geometry, tile: geometry.tiles.find(({ pane }) => pane === location.pane)! }
    );
  }

  get #isSidebarVisible(): boolean {
    const { sessions, settings } = this.#dependencies;
    return this.#sidebarOverride ?? isSidebarVisibleByDefault(settings.config, sessions);
  }
}
