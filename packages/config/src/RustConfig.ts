// Lets a config.toml of the Rust phux load. Keys are listed by name, so a typo is still an error.
import { isObject } from "effect/Predicate";
import { isRustEndpoint } from "./Endpoint.ts";
import {
  listTables,
  removeKeys,
  type TomlAdapter,
  type TomlTable,
  type WarningReporter,
} from "./TomlAdapter.ts";

const tlsKeys = "token-file cert-fingerprint tls-server-name client-cert client-key";

/** The unsupported keys of each table. "" is the top level. */
const unsupportedKeys = {
  "": `extends chrome connector experimental host limits mirrors organize policy producers projects
    restore rune theme uplink voice`,
  defaults: `approval-max-pending approval-max-pending-total approval-ttl-secs browser-shim
    spawn-on-attach`,
  keybindings: "modes mode-options",
  notifications: "terminal-protocol",
  sidebar: "agents-share hosts hosts-refresh-secs recent-first width",
  status: "left center right",
  hooks: "",
  remote: `${tlsKeys} color direct ssh`,
  satellites: `${tlsKeys} color`,
};

/** Keeps an entry without an ssh endpoint, since `phux host` edits entries by their index. */
function adaptHosts(document: TomlTable, reportWarning: WarningReporter): void {
  for (const role of ["remote", "satellites"]) {
    for (const [index, host] of listTables(document[role])) {
      if (typeof host.endpoint !== "string" || !isRustEndpoint(host.endpoint)) continue;
      const message = "this host is unreachable until `phux host add` gives it an ssh:// endpoint";
      reportWarning([role, index, "endpoint"], message);
    }
  }
}

/** A `message` hook becomes a no-op, since it must still keep later entries from matching. */
function adaptHooks(hooks: unknown, reportWarning: WarningReporter): void {
  for (const [event, entries] of Object.entries(isObject(hooks) ? hooks : {})) {
    for (const [index, hook] of listTables(entries)) {
      if (!isObject(hook.action) || hook.action.kind !== "message") continue;
      hook.action = "noop";
      reportWarning(["hooks", event, index, "action"], "a `message` action does nothing");
    }
  }
}

export const adaptRustConfig: TomlAdapter = (document, reportWarning) => {
  adaptHosts(document, reportWarning);
  for (const [name, words] of Object.entries(unsupportedKeys)) {
    const keys = words.match(/\S+/g) ?? ([] as string[]);
    const value = name === "" ? document : document[name];
    // `KEY-append` adds to an array from one of the files that `extends` names.
    const isUnsupported = (key: string) => keys.includes(key) || key.endsWith("-append");
    removeKeys(value, name === "" ? [] : [name], isUnsupported, reportWarning);
    for (const [index, entry] of listTables(value))
      removeKeys(entry, [name, index], isUnsupported, reportWarning);
  }
  adaptHooks(document.hooks, reportWarning);
};
