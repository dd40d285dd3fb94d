/** Returns a signal that aborts on SIGINT, SIGTERM or SIGHUP, with that name as its reason. */
export function createInterruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    // The listener runs once, so that a second Ctrl-C terminates a cleanup that hangs.
    process.once(name, () => controller.abort(name));
  }
  return controller.signal;
}
