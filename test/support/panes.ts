import type { Pane, Phux } from "@phux/client";

/** Opens a pane in a new session. Its screen stays readable after `command` has exited. */
export async function openPane(
  phux: Phux,
  command: readonly string[],
  options: { cols?: number; rows?: number } = {},
): Promise<Pane> {
  const { key } = await phux.new({ empty: true });
  return phux.pane(await phux.spawn({ session: `^${key}`, command, retain_secs: 300, ...options }));
}

export const openScript = (phux: Phux, script: string, options?: Parameters<typeof openPane>[2]) =>
  openPane(phux, ["sh", "-c", script], options);

/** Returns the history and the screen, with wrapped rows joined. */
export async function captureAllText(pane: Pane): Promise<string> {
  return (await pane.capture({ scrollback: 0, unwrap: true })).text;
}
