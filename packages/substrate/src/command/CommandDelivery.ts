// The two ways to get a command into a shell. Both make it print the marks that `ActiveRun` reads.
import { encodeKey } from "../input/KeyEncoder.ts";
import { encodePaste } from "../input/PasteEncoder.ts";
import type { Pane } from "../pane/Pane.ts";
import { runKeys } from "../shell/RunProtocol.ts";
import type { ShellKind } from "../shell/ShellKind.ts";
import { rewriteEcho } from "./EchoRewrite.ts";
import { clearRunFile, writeRunFile } from "./RunFile.ts";
import { resetScrollRegion, resetScrollRegionCommand, TallEcho } from "./TallEcho.ts";
import { buildWrapperLine } from "./WrapperLine.ts";

export interface CommandDelivery {
  /** Whether the shell's integration runs the command. If not, `input` is a wrapper line. */
  readonly isIntegrated: boolean;
  /** The bytes to write to the pane. */
  readonly input: string;
  /** Called once: at the begin mark, or when the run ends without one. */
  finishDelivery(hasStarted: boolean): void;
}

export interface DeliveryRequest {
  readonly pane: Pane;
  readonly shell: ShellKind | undefined;
  readonly command: string;
  readonly nonce: string;
}

/** A line with no command would leave the previous command's status. */
const toSource = (command: string): string =>
  command.split("\n").every((line) => /^\s*(#|$)/.test(line)) ? ":" : command.replace(/\n+$/, "");

/** Returns undefined if the run file cannot be written, as on a full disk. */
export function deliverThroughIntegration(
  { pane, shell, command, nonce }: DeliveryRequest,
  scriptDirectory: string,
): CommandDelivery | undefined {
  try {
    writeRunFile(pane, scriptDirectory, `${nonce}\n${toSource(command)}`);
  } catch {
    clearRunFile(pane);
    return undefined;
  }
  const input = runKeys.load + (shell === "bash" ? runKeys.accept : "");
  // bash prints all of a tall command. The other editors draw only the part that fits.
  const tallEcho = shell === "bash" ? undefined : TallEcho.createIfNeeded(pane.grid, command);
  if (tallEcho) pane.paintGrid(tallEcho.scrollRegionSequence);
  return {
    isIntegrated: true,
    input,
    finishDelivery(hasStarted) {
      if (tallEcho)
        pane.paintGrid(
          hasStarted ? tallEcho.rewriteEcho(pane.grid, undefined, command) : resetScrollRegion,
        );
      clearRunFile(pane);
    },
  };
}

const enterKey = { name: "Enter", ctrl: false, alt: false, shift: false };
/** Leaves vi's command mode, where a wrapper would run as keys. Elsewhere it changes nothing. */
const enterInsertMode = "i\x7f";

/** Types a wrapper line, and replaces its echo on the screen with the command alone. */
export function deliverAsWrapper({
  pane,
  shell,
  command,
  nonce,
}: DeliveryRequest): CommandDelivery {
  const { modes, cursor } = pane.grid;
  const line = buildWrapperLine(toSource(command), shell, nonce);
  const tallEcho = TallEcho.createIfNeeded(pane.grid, line.text);
  if (tallEcho) pane.paintGrid(tallEcho.scrollRegionSequence);
  const text = (tallEcho ? resetScrollRegionCommand : "") + line.text;
  const mayBeInCommandMode = shell === "bash" && pane.prompt.hasUserInput;
  return {
    isIntegrated: false,
    input:
      (mayBeInCommandMode ? enterInsertMode : "") +
      encodePaste(text, modes) +
      encodeKey(enterKey, modes),
    finishDelivery(hasStarted) {
      const repaint = hasStarted
        ? (tallEcho?.rewriteEcho(pane.grid, line, command) ??
          rewriteEcho(pane.grid, line, command, cursor.x))
        : tallEcho && resetScrollRegion;
      if (repaint) pane.paintGrid(repaint);
    },
  };
}
