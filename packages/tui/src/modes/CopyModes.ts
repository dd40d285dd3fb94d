import type { PaneView } from "../screen/PaneView.ts";
import { CopyMode, type CopyModeDependencies } from "./CopyMode.ts";

/** The open copy mode of each visible pane. */
export class CopyModes {
  readonly #dependencies: CopyModeDependencies;
  readonly #modesByPane = new Map<string, CopyMode>();

  constructor(dependencies: CopyModeDependencies) {
    this.#dependencies = dependencies;
  }

  get(terminal: string | undefined): CopyMode | undefined {
    return this.#modesByPane.get(terminal ?? "");
  }

  async openCopyMode(view: PaneView): Promise<CopyMode> {
    const mode = await CopyMode.open(this.#dependencies, view, () =>
      this.#modesByPane.delete(view.terminal),
    );
    this.#modesByPane.set(view.terminal, mode);
    return mode;
  }
}
