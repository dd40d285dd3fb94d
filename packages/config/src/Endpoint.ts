import { tryParseEndpoint } from "@phux/runtime/SshEndpoint";
import * as Schema from "effect/Schema";

/** A transport that only the Rust phux has. It may be in the config, but cannot be dialled. */
export const isRustEndpoint = (text: string): boolean => /^(quic|wss?|tcp|https):\/\//.test(text);

export const Endpoint = Schema.String.check(
  Schema.makeFilter((text: string) => {
    const endpoint = tryParseEndpoint(text);
    return typeof endpoint !== "string" || isRustEndpoint(text) || endpoint;
  }),
).annotate({ description: "`ssh://[USER@]HOST[:PORT]`. HOST may be an alias in ~/.ssh/config." });

export const HostName = Schema.String.check(
  Schema.isPattern(/^\w[\w.-]{0,63}$/, {
    message: "must be 1 to 64 of A-Z a-z 0-9 _ . - and not start with . or -",
  }),
).annotate({ description: "The machine's name in `-m NAME` and `NAME/@N`." });
