import type { Line } from "../grid/GridTypes.ts";

/** `marked`: the shell marked `Line.input` as typed. A number: the offset where an echo starts. */
export type LineOrigin = "output" | "marked" | number;

export interface InputTrackers {
  readonly background: { hasLine(line: number): boolean };
  readonly echoes: { scanNewLines(): void; findEchoStart(line: Line): number | undefined };
}

export function classifyLine({ background, echoes }: InputTrackers, line: Line): LineOrigin {
  if (line.input) return background.hasLine(line.index) ? "output" : "marked";
  return echoes.findEchoStart(line) ?? "output";
}
