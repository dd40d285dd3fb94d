import { toPhuxError, errorCodes, PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable, toPrintableJson } from "@phux/runtime/Printable";
import type { Verb } from "./commands/Verb.ts";
import { verbRegistry } from "./commands/VerbGroups.ts";
import { Context } from "./Context.ts";
import { ClosedPipeError, writeStderr, writeStdout } from "./output/Stdio.ts";
import { parseArguments } from "./parser/ArgumentParser.ts";
import { resolveRoute, type Route } from "./parser/Router.ts";
import { isAlwaysJson } from "./parser/Syntax.ts";

/** The exit status that a shell reports for a process terminated by SIGPIPE. */
const closedPipeExitCode = 141;

/** Runs the command line `argv`, and returns its exit code after all output is written. */
export async function main(argv: readonly string[]): Promise<number> {
  let verb: Verb | undefined;
  let cli: Context | undefined;
  try {
    let route = await resolveRoute(verbRegistry, argv);
    if (route.path === "" && !hasHelpFlag(route))
      route = await resolveRoute(verbRegistry, ["attach", ...argv]);
    verb = route.verb;
    if (!verb) return await handleMissingVerb(route);
    const args = parseArguments(verb, route.words);
    if (args.help) return await printHelp(route);

    cli = new Context(verbRegistry, verb, args);
    const reply = await verb.run(args as never, cli);
    await cli.printReply(reply);
    if (cli.stderrTrailer) await writeStderr(toPrintableJson(cli.stderrTrailer));
    return reply.exitCode ?? 0;
  } catch (cause) {
    if (cause instanceof ClosedPipeError) return closedPipeExitCode;
    const error = addVerbHelpRemedy(toPhuxError(cause), verb);
    const isJson = cli?.isJson ?? ((verb && isAlwaysJson(verb)) || hasJsonFlag(argv));
    return reportError(verb?.mapError?.(error) ?? error, isJson, cli);
  }
}

const addVerbHelpRemedy = (error: PhuxError, verb: Verb | undefined): PhuxError =>
  verb && error.remedy === errorCodes.usage[1]
    ? error.with({ remedy: `see \`phux ${verb.path} --help\`` })
    : error;

const hasHelpFlag = ({ words }: Route): boolean => words.includes("--help") || words.includes("-h");

async function printHelp(route: Route): Promise<number> {
  const { formatHelp } = await import("./parser/Help.ts");
  await writeStdout(`${(await formatHelp(verbRegistry, route)).join("\n")}\n`);
  return 0;
}

function handleMissingVerb(route: Route): Promise<number> {
  const { path, subcommands } = route;
  if (hasHelpFlag(route)) return printHelp(route);
  const choices = subcommands.map((verb) => verb.path).join(", ");
  throw new PhuxError("usage", `'${path}' needs a verb: ${choices}`, {
    remedy: `see \`phux ${path} --help\``,
  });
}

/** Detects `--json` in a command line that failed to parse. */
const hasJsonFlag = (argv: readonly string[]): boolean =>
  argv.find((word) => word === "--json" || word === "--") === "--json";

async function reportError(
  error: PhuxError,
  isJson: boolean,
  cli: Context | undefined,
): Promise<number> {
  if (isJson) {
    // Report the original error even if stdout is closed.
    await cli?.printReply({ document: error.document }).catch(() => {});
    await writeStderr(toPrintableJson({ ...error.toJSON(), ...cli?.stderrTrailer }));
  } else {
    await writeStderr(`phux: ${toPrintable(error.message)}\n  ${toPrintable(error.remedy)}`);
    if (cli?.stderrTrailer) await writeStderr(toPrintableJson(cli.stderrTrailer));
  }
  return error.exit_code;
}
