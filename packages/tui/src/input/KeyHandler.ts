import type { CopyModes } from "../modes/CopyModes.ts";
import type { OverlayManager } from "../modes/Overlay.ts";
import type { Settings } from "../Settings.ts";
import type { Focus } from "../view-model/Focus.ts";
import { hasEnded } from "../view-model/SessionCache.ts";
import type { ViewClient } from "../ViewClient.ts";
import { actionCatalog, type ActionRunner, type Binding } from "./ActionCatalog.ts";
import type { PrefixState } from "./PrefixState.ts";

const repeatTimeoutMs = 500;

interface KeyHandlerDependencies {
  readonly client: ViewClient;
  readonly copyModes: CopyModes;
  readonly focus: Focus;
  readonly overlays: OverlayManager;
  readonly prefix: PrefixState;
  readonly settings: Settings;
  readonly runAction: ActionRunner;
}

/** Routes keys and pastes to the overlay, a binding, copy mode or the focused pane, in that order. */
export class KeyHandler {
  readonly #dependencies: KeyHandlerDependencies;
  /** Until this time, a repeatable action's key works without the prefix. */
  #repeatDeadline = 0;

  constructor(dependencies: KeyHandlerDependencies) {
    this.#dependencies = dependencies;
  }

  /** Whether `chord` goes to `handleClientKey`. If not, it goes to `forwardKey`. */
  isClientKey(chord: string): boolean {
    const { copyModes, focus, overlays, prefix, settings } = this.#dependencies;
    if (overlays.current || copyModes.get(focus.terminal) || prefix.isActive) return true;
    if (hasEnded(focus.location?.pane)) return true;
    return settings.bindings.isPrefix(chord) || this.#findUnprefixedBinding(chord) !== undefined;
  }

  handleClientKey(chord: string): unknown {
    const { client, copyModes, focus, overlays, prefix, settings, runAction } = this.#dependencies;
    const { bindings, config } = settings;
    if (overlays.current) return overlays.current.handleKey(chord);
    const binding = prefix.isActive
      ? bindings.findPrefixedBinding(chord)
      : this.#findUnprefixedBinding(chord);
    if (binding || prefix.isActive) {
      prefix.clearPrefix();
      const isRepeatable = binding && actionCatalog[binding.action].isRepeatable;
      this.#repeatDeadline = isRepeatable ? Date.now() + repeatTimeoutMs : 0;
      return binding && runAction(binding);
    }
    if (bindings.isPrefix(chord)) {
      const { "which-key": hasHints, "which-key-delay-ms": hintDelayMs } = config.keybindings;
      return prefix.activatePrefix(hasHints ? hintDelayMs : undefined);
    }
    const copyMode = copyModes.get(focus.terminal);
    if (copyMode) return copyMode.handleKey(chord);
    // The only remaining case is a pane that has ended.
    return chord === "Enter" && client.checkWritable() && client.phux.relaunch(focus.terminal!);
  }

  forwardKey(chord: string): void {
    this.#repeatDeadline = 0;
    this.#dependencies.client.queueKey(chord);
  }

  handlePaste(text: string): void {
    const { client, copyModes, focus, overlays, prefix } = this.#dependencies;
    prefix.clearPrefix();
    if (overlays.current) return overlays.current.handlePaste?.(text);
    copyModes.get(focus.terminal)?.close();
    client.queueGesture({ paste: text });
  }

  #findUnprefixedBinding(chord: string): Binding | undefined {
    const { bindings } = this.#dependencies.settings;
    const repeated =
      Date.now() < this.#repeatDeadline ? bindings.findPrefixedBinding(chord) : undefined;
    return repeated && actionCatalog[repeated.action].isRepeatable
      ? repeated
      : bindings.findGlobalBinding(chord);
  }
}
