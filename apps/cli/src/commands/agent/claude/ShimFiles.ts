// The paths and contents of the files that `agent install-claude` writes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatShellLine } from "@phux/config/ShellLine";
import { getDataDirectory } from "@phux/runtime/Paths";
import { hookRecordTypes } from "./HookReporter.ts";

/** Increment this version when installed shims or hook settings must be rewritten. */
export const shimSchema = 4;

export function getShimPaths() {
  const directory = join(getDataDirectory(), "shims");
  return {
    directory,
    shim: join(directory, "claude"),
    hooks: join(directory, "claude-hooks.json"),
    manifest: join(directory, "claude-install.json"),
  };
}

/** Returns the schema version on line 2 of a shim, or undefined if `file` is not a shim. */
export function readShimSchema(file: string): number | undefined {
  try {
    const match = /^.*\n# phux-shim-schema: (\d+)\n/.exec(readFileSync(file, "latin1"));
    return match ? Number(match[1]) : undefined;
  } catch {
    return undefined;
  }
}

const quoteWord = (word: string): string => formatShellLine([word], "sh");

export function renderHookSettings(launcherPath: string): string {
  const command = `[ -z "$PHUX_TERMINAL_ID" ] || ${quoteWord(launcherPath)} agent hook claude >/dev/null 2>&1 || true`;
  const entry = [{ hooks: [{ type: "command", command, timeout: 3 }] }];
  const hooks = Object.fromEntries(Object.keys(hookRecordTypes).map((name) => [name, entry]));
  return `${JSON.stringify({ hooks }, null, 2)}\n`;
}

export const renderShimScript = (launcherPath: string, claudePath: string): string => `#!/bin/sh
# phux-shim-schema: ${shimSchema}
# Written by \`phux agent install-claude\`, and removed by \`phux agent uninstall-claude\`.
phux=${quoteWord(launcherPath)}
real=${quoteWord(claudePath)}
hooks=${quoteWord(getShimPaths().hooks)}

if [ ! -x "$real" ]; then
  real=$(
    IFS=:
    set -f
    for directory in $PATH; do
      [ -f "$directory/claude" ] && [ -x "$directory/claude" ] || continue
      [ ! -e "$directory/claude-hooks.json" ] && printf %s "$directory/claude" && break
    done
  )
  [ -n "$real" ] || { echo "claude: not found; run \\\`phux agent uninstall-claude\\\`" >&2; exit 127; }
fi

[ -t 0 ] && [ -t 1 ] || exec "$real" "$@"
case \${1-} in
  agents | auth | auto-mode | config | doctor | install | mcp | migrate-installer | plugin | plugins | setup-token | update | upgrade)
    exec "$real" "$@" ;;
esac
for word; do
  case $word in
    --) break ;;
    -p | --print | -v | --version | -h | --help | --bare | --safe-mode) exec "$real" "$@" ;;
    # Claude accepts one --settings argument, and the user's takes precedence.
    --settings | --settings=*) hooks= ;;
  esac
done
[ ! -r "$hooks" ] || set -- --settings "$hooks" "$@"
[ -z "\${PHUX_TERMINAL_ID-}" ] || exec "$real" "$@"

# The process that removes this directory starts Claude, so Claude starts once even if phux fails.
claim=$(mktemp -d) || exec "$real" "$@"
"$phux" new -c "$PWD" -- /bin/sh -c 'rmdir "$0" && exec "$@"' "$claim" "$real" "$@" && exit
status=$?
rmdir "$claim" 2>/dev/null && exec "$real" "$@"
exit $status
`;
