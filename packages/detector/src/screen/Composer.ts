import type { Manifest } from "../manifest/Manifest.ts";
import { removeMatch } from "../manifest/Predicate.ts";
import { type Layout, analyzeLayout } from "./Layout.ts";
import { isDim, type Screen } from "./Screen.ts";

/** The state of an agent's input box. */
export interface Composer {
  /** Whether the input box is on screen with no dialog over it. The agent may still be working. */
  readonly ready: boolean;
  /** The text that Enter would submit, with a line break between rows. Empty for a placeholder. */
  readonly draft: string;
}

export function readDraft({ composer: shape }: Manifest, layout: Layout): string {
  if (!shape || !layout.composer) return "";
  const { start, end } = layout.composer;
  let isAllDim = !shape.dimIsDraft;
  const lines = layout.rows.slice(start, end).map((row, index) => {
    const prefix = index === 0 ? shape.first : shape.continuation;
    const text = (prefix && removeMatch(prefix, row)) ?? row;
    for (let offset = row.length - text.length; isAllDim && offset < row.length; offset++) {
      isAllDim = row[offset] === " " || isDim(layout.screen, start + index, offset);
    }
    return text;
  });
  const draft = lines.join("\n").replaceAll("\u200b", "").trim();
  return isAllDim || shape.placeholder?.test(draft) ? "" : draft;
}

/**
 * Reads the agent's input box. Returns null if `manifest` does not describe one. Build `screen`
 * with `screenFromAnsi`, or a dim suggestion counts as a draft.
 *
 * @example
 * ```ts
 * const composer = readComposer(rulebook.get("claude"), screenFromAnsi(styledRows));
 * const canTypePrompt = composer?.ready && composer.draft === "";
 * ```
 */
export function readComposer(manifest: Manifest, screen: Screen): Composer | null {
  if (!manifest.composer) return null;
  const layout = analyzeLayout(manifest, screen);
  return { ready: layout.composer !== undefined, draft: readDraft(manifest, layout) };
}
