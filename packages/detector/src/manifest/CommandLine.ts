const shellPattern = /^(?:sh|bash|dash|zsh|fish)$/;
const runtimePattern = /^(?:node|nodejs|bun|bunx|deno|python[\d.]*|env|npx|npm|pnpm|pnpx|uv|uvx)$/;
const subcommands = new Set(["run", "exec", "dlx", "x", "tool"]);
const optionsWithValue =
  /^(?:-r|--require|--import|--loader|--conditions|--env-file|-p|--package|--from|--with|--python|-X|-W|-C|--rcfile|--init-file|--init-command)$/;
const scriptSuffix = /\.(?:js|mjs|cjs|py|ts)$/;
const versionPattern = /^v?\d+\.\d+/;

function getProgramName(path: string): string {
  const file = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  return file.replace(/^-|^npm:|(?<=.)@.*$|\.exe$/g, "").replace(scriptSuffix, "");
}

const isWrapper = (path: string) =>
  shellPattern.test(getProgramName(path)) || runtimePattern.test(getProgramName(path));

/**
 * Returns the program that `argv` runs, skipping wrappers. The program's own arguments are ignored.
 */
function findProgram(argv: readonly string[]): string | undefined {
  // npm rewrites its command line into one word: "npm exec @scope/name".
  const words = argv[0]?.startsWith("npm ") ? argv[0].split(" ") : argv;
  let wrapper = "";
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (isWrapper(word)) wrapper = getProgramName(word);
    else if (index === 0) return word;
    else if (optionsWithValue.test(word) || (wrapper === "env" && word === "-u")) index++;
    else if (shellPattern.test(wrapper) && /^-[a-z]*c$/.test(word))
      return findScriptProgram(words[index + 1] ?? "");
    else if (!/^-|^\w+=/.test(word) && !subcommands.has(word)) return word;
  }
  return undefined;
}

/** Returns the program that `sh -c SCRIPT` runs, or `sh` unless `script` is one simple command. */
function findScriptProgram(script: string): string {
  if (/[;&|\n]/.test(script) || script.length > 4096) return "sh";
  return findProgram(["env", ...script.trim().split(/\s+/)]) ?? "sh";
}

/**
 * Returns the names that may identify the program of `argv`, most specific first. Directory names
 * count only if the file is a script or is named by a version number, so `/home/pi/bin/top` is not
 * identified as `pi`.
 *
 * @example
 * ```ts
 * programNames(["npx", "-y", "@openai/codex@latest"]); // ["codex", "@openai"]
 * ```
 */
export function programNames(argv: readonly string[]): string[] {
  const program = findProgram(argv);
  if (program === undefined) return [];
  const name = getProgramName(program);
  const directories = program.toLowerCase().split("/").slice(0, -1);
  if (!scriptSuffix.test(program) && !versionPattern.test(name) && !program.startsWith("@"))
    return [name];
  const nodeModulesIndex = directories.lastIndexOf("node_modules");
  const homeIndex = directories[1] === "home" || directories[1] === "users" ? 2 : -1;
  return [
    name,
    ...directories.slice((nodeModulesIndex < 0 ? homeIndex : nodeModulesIndex) + 1).toReversed(),
  ];
}

/** Whether `argv` is a shell that reads commands from the terminal. */
export const isInteractiveShell = (argv: readonly string[]): boolean =>
  shellPattern.test(getProgramName(argv[0] ?? "")) && findProgram(argv) === undefined;

/**
 * Whether `argv` runs `phux` itself, whose reports describe another program.
 *
 * @example
 * ```ts
 * isPhuxCommand(["/usr/bin/phux", "agent", "set"]); // true
 * ```
 */
export const isPhuxCommand = (argv: readonly string[]): boolean => programNames(argv)[0] === "phux";
