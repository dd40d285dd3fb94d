// Resolves where a new pane goes, for the operations that start one.
import { checkRatio } from "@phux/organization/Draft";
import type { Input } from "@phux/protocol/Catalog";
import type { Orientation } from "@phux/protocol/Layout";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { PanePlacement } from "../services/PaneLauncher.ts";
import type { Request } from "./Request.ts";

export type PlacementInput = Pick<Input<"spawn">, "target" | "session" | "split" | "ratio">;

/** The input field `split` names the direction of the divider, not that of the panes. */
export const getSplitOrientation = (split: PlacementInput["split"]): Orientation =>
  split === "vertical" ? "side_by_side" : "stacked";

export const createWindowPlacement = (
  getSessionKey: PanePlacement["getSessionKey"],
  windowName: string | null = null,
): PanePlacement => ({ getSessionKey, position: { newWindow: windowName } });

/** Resolves a split of `target`, or else a new window in `session`. */
export function resolvePlacement(
  { target, session, split, ratio }: PlacementInput,
  { targets, access }: Request,
): PanePlacement {
  if (target !== undefined && session !== undefined) {
    const message = `\`target\` ('${target}') and \`session\` ('${session}') are mutually exclusive`;
    throw new PhuxError("invalid_argument", message);
  }
  if (target === undefined) {
    if (split !== undefined || ratio !== undefined) {
      const field = split === undefined ? `\`ratio\` (${ratio})` : `\`split\` ('${split}')`;
      throw new PhuxError("invalid_argument", `${field} requires \`target\``);
    }
    const { key } = targets.resolveSession(session);
    return createWindowPlacement(() => key);
  }
  ratio ??= 0.5;
  checkRatio(ratio);
  const { resource } = targets.resolveResource(target);
  access.checkAllowed({ session: resource.session });
  return {
    getSessionKey: () => resource.session,
    position: { beside: resource.key, orientation: getSplitOrientation(split), ratio },
  };
}
