// Edits the marked block in a shell's rc file. The file is processed as bytes, so that removing the
// block restores the original exactly. A suffix on the start marker records any other change that
// adding the block made.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { formatShellLine } from "@phux/config/ShellLine";
import { createWriteError, resolveRealFile, writeFileAtomically } from "@phux/config/UserFile";
import { getConfigDirectory } from "@phux/runtime/Paths";
import { PhuxError } from "@phux/protocol/PhuxError";

export const shells = ["bash", "zsh", "fish"] as const;
export type Shell = (typeof shells)[number];

export const getRcFilePath = (shell: Shell): string =>
  ({
    bash: join(homedir(), ".bashrc"),
    zsh: join(process.env.ZDOTDIR || homedir(), ".zshrc"),
    fish: join(dirname(getConfigDirectory()), "fish/config.fish"),
  })[shell];

const [startMarker, endMarker] = ["# >>> phux claude shim >>>", "# <<< phux claude shim <<<"];
const markerSuffixes = { created: " (made this file)", newline: " (ended the line above)" };
const blockPattern = new RegExp(`${startMarker}(.*)\\r?\\n[^]*?${endMarker}.*(?:\\r?\\n)?`);

const readRcFile = (file: string): string | undefined =>
  existsSync(file) ? readFileSync(file, "latin1") : undefined;

/** If `text` is undefined, deletes the file and keeps any symbolic link to it. */
function writeRcFile(file: string, text: string | undefined): void {
  try {
    if (text === undefined) rmSync(resolveRealFile(file));
    else writeFileAtomically(resolveRealFile(file), Buffer.from(text, "latin1"));
  } catch (cause) {
    throw createWriteError(file, cause);
  }
}

function findBlock(file: string, text: string): RegExpExecArray | null {
  const match = blockPattern.exec(text);
  if (match ? !match[0].includes(startMarker, 1) : !text.includes(startMarker)) return match;
  throw new PhuxError("invalid_config", `${file} has a phux block without an end marker`, {
    remedy: `remove the block, or end it with: ${endMarker}`,
  });
}

export const hasBlock = (file: string): boolean => readRcFile(file)?.includes(endMarker) ?? false;

/** Validates the rc file of `shell`, and returns a function that writes the block. */
export function prepareBlockWrite(shell: Shell, shimDirectory: string): () => void {
  const file = getRcFilePath(shell);
  const originalText = readRcFile(file);
  const text = originalText ?? "";
  const match = findBlock(file, text);
  const quotedDirectory = formatShellLine([shimDirectory], shell);
  const line =
    shell === "fish"
      ? `set -gx PATH ${quotedDirectory} $PATH`
      : `export PATH=${quotedDirectory}:"$PATH"`;
  const lacksFinalNewline = !match && /[^\n]$/.test(text);
  const suffix =
    match?.[1] ??
    (lacksFinalNewline
      ? markerSuffixes.newline
      : originalText === undefined
        ? markerSuffixes.created
        : "");
  const blockText = Buffer.from(`${startMarker}${suffix}\n${line}\n${endMarker}\n`).toString(
    "latin1",
  );
  const updatedText = match
    ? text.replace(blockPattern, () => blockText)
    : text + (lacksFinalNewline ? "\n" : "") + blockText;
  return () => {
    if (updatedText !== originalText) writeRcFile(file, updatedText);
  };
}

/** Returns whether `file` contained a block. */
export function removeBlock(file: string): boolean {
  const text = readRcFile(file) ?? "";
  const match = findBlock(file, text);
  if (!match) return false;
  const textAfter = text.slice(match.index + match[0].length);
  const textBefore = text.slice(0, match.index);
  const remainingText =
    (match[1] === markerSuffixes.newline && textAfter === ""
      ? textBefore.slice(0, -1)
      : textBefore) + textAfter;
  writeRcFile(
    file,
    remainingText === "" && match[1] === markerSuffixes.created ? undefined : remainingText,
  );
  return true;
}
