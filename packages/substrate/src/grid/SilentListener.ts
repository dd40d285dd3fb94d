import type { GridListener } from "./GridTypes.ts";

const ignoreEvent = (): void => {};

/** The listener for a grid whose events nothing consumes. */
export const silentListener: GridListener = {
  onReply: ignoreEvent,
  onTitle: ignoreEvent,
  onBell: ignoreEvent,
  onMark: ignoreEvent,
  onOsc: ignoreEvent,
  onErased: ignoreEvent,
};
