// The constants shared by both ends of `phux bridge`.

/** The bridge's first output. The client discards any login script output before it. */
export const bridgeGreeting = "\0phux bridge\n";

/** The server sends `alive` this often to a bridged client. */
export const heartbeatMs = 1000;

/** Heartbeats missed in a row, after which a link counts as silent, and then as lost. */
export const missedHeartbeatLimits = { silent: 3, lost: 10 } as const;
