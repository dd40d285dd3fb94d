// Keep this entry point minimal: only modules loaded after `enableCompileCache` use the cache.
import { enableCompileCache } from "node:module";

// Node's default cache directory is in the shared /tmp, where another user could inject code.
const { XDG_CACHE_HOME, HOME } = process.env;
const cacheHome = XDG_CACHE_HOME || (HOME && `${HOME}/.cache`);
if (cacheHome) enableCompileCache(`${cacheHome}/phux/compiled`);

void import("./Main.ts")
  .then(({ main }) => main(process.argv.slice(2)))
  // All writes have completed. Exit explicitly, because an open stdin would keep the process alive.
  .then((exitCode) => process.exit(exitCode));
