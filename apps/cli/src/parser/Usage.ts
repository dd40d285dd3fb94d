import { PhuxError } from "@phux/protocol/PhuxError";
import type { Flag, Positional, VerbDeclaration } from "./Syntax.ts";

export function formatPositional({ value, optional, rest }: Positional): string {
  const words = `${rest === "after-dashes" ? "-- " : ""}${value.placeholder}${rest ? "..." : ""}`;
  return optional ? `[${words}]` : words;
}

export function formatFlag(name: string, { value, implicitValue }: Flag): string {
  if (!value) return `--${name}`;
  return implicitValue === undefined
    ? `--${name} ${value.placeholder}`
    : `--${name}[=${value.placeholder}]`;
}

export function formatUsage({ path, flags = {}, positionals = {} }: VerbDeclaration): string {
  const required = Object.entries(flags).filter(([, flag]) => flag.required);
  return [
    `phux ${path} [FLAGS]`,
    ...required.map(([name, flag]) => formatFlag(name, flag)),
    ...Object.values(positionals).map(formatPositional),
  ].join(" ");
}

export const createUsageError = (verb: VerbDeclaration, message: string): PhuxError =>
  new PhuxError("usage", message, {
    remedy: `usage: ${formatUsage(verb)}; see \`phux ${verb.path} --help\``,
  });
