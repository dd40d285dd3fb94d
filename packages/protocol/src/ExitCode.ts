/** Returns the exit code as a shell reports it: `status`, or else 128 plus `signal`. */
export const toExitCode = (status: number | null, signal: number | null | undefined): number =>
  status ?? 128 + signal!;
