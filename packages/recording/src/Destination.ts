import { extname, resolve } from "node:path";
import { PhuxError } from "@phux/protocol/PhuxError";

export type RecordingFormat = "cast" | "gif" | "apng";

export interface Destination {
  readonly out: string;
  /** Default: from the extension of `out`. */
  readonly format?: RecordingFormat | undefined;
}

const FORMATS_BY_EXTENSION = new Map<string, RecordingFormat>([
  [".cast", "cast"],
  [".gif", "gif"],
  [".png", "apng"],
  [".apng", "apng"],
]);

export function resolveDestination({ out, format }: Destination): {
  path: string;
  format: RecordingFormat;
} {
  const extension = extname(out).toLowerCase();
  if (out.endsWith("/"))
    throw new PhuxError("invalid_argument", `output path ${out} names a directory, not a file`);
  if (!format && extension === "") return { path: resolve(`${out}.gif`), format: "gif" };
  const resolvedFormat = format ?? FORMATS_BY_EXTENSION.get(extension);
  if (resolvedFormat) return { path: resolve(out), format: resolvedFormat };
  throw new PhuxError(
    "invalid_argument",
    `output path ${out} has the unknown extension ${extension}`,
    {
      remedy: "use the extension .cast, .gif, .png or .apng, or pass --format",
    },
  );
}
