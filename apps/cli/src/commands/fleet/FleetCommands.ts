import { PhuxError } from "@phux/protocol/PhuxError";
import { toPrintable } from "@phux/runtime/Printable";
import { printLinkProblems, reloadLinks } from "../../connection/SatelliteLinks.ts";
import type { Context } from "../../Context.ts";
import { formatTable } from "../../output/Table.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";
import { runBridge } from "./Bridge.ts";

// Imported lazily, because the start-up time of `bridge` adds to every remote call.
const importRegistry = () => import("@phux/config/Hosts");

const roles = values.defineChoice("ROLE", ["remote", "satellite"]);
const hostName = {
  description: "The machine's name in phux.",
  value: values.defineNonEmptyText("NAME"),
};

/**
 * Turns a failed request into a warning: the registry is a file, so its verbs work without a
 * server.
 */
const tryServerRequest = <Result>(
  cli: Context,
  sendRequest: () => Promise<Result>,
): Promise<Result | void> =>
  sendRequest().catch((error: unknown) => {
    if (!(error instanceof PhuxError)) throw error;
    if (error.code !== "no_server")
      cli.printWarning(`the request to the server failed: ${error.message}`);
  });

const add = defineVerb({
  path: "host add",
  summary: "Register another machine, for use with -m or as a satellite of a hub.",
  details: ["Adding an existing name updates the given fields, and keeps the others."],
  positionals: {
    name: hostName,
    endpoint: {
      description: "ssh://[USER@]HOST[:PORT], where HOST may be an alias in ~/.ssh/config.",
      value: values.defineNonEmptyText("ENDPOINT"),
    },
  },
  flags: {
    role: {
      description: "remote (the default) for use with -m, or satellite for a hub to link to.",
      value: roles,
    },
    session: { description: "For a remote: the session to attach to.", value: values.sessionName },
    disabled: { description: "For a satellite: keep the entry, but do not link to it." },
    enabled: { description: "For a satellite: undo --disabled." },
  },
  exclusive: [["disabled", "enabled"]],
  operations: ["host.link"],
  examples: ["phux host add dev ssh://me@devbox", "phux host add gpu ssh://gpu --role satellite"],
  json: { schemas: ["host.add"] },
  async run({ name, endpoint, role, session, disabled, enabled }, cli) {
    cli.requireLocalMachine();
    const options = { name, endpoint, role, session, enabled: disabled ? false : enabled };
    const document = await (await importRegistry()).addHost(options);
    if (role === "satellite") await tryServerRequest(cli, () => reloadLinks(cli));
    const action = document.previous ? "changed" : "added";
    return { document, formatText: () => toPrintable(`${action} ${document.host.role} ${name}`) };
  },
});

const ls = defineVerb({
  path: "host ls",
  aliases: ["host list"],
  summary: "List the registered machines, with their link states if a hub is running.",
  flags: { role: { description: "List only the machines with this role.", value: roles } },
  operations: ["host.ls"],
  examples: ["phux host ls", "phux host ls --role satellite --json"],
  json: { schemas: ["host.list"] },
  async run({ role }, cli) {
    cli.requireLocalMachine();
    const listed = (await importRegistry()).listHosts(role);
    const hasEnabledSatellite = listed.hosts.some(({ enabled }) => enabled);
    const response =
      hasEnabledSatellite && (await tryServerRequest(cli, () => cli.call("host.ls", {})));
    const links = response ? response.links : [];
    printLinkProblems(cli, links);
    const hosts = listed.hosts.map((host) => ({
      ...host,
      link: links.find(({ name }) => host.role === "satellite" && name === host.name) ?? null,
    }));
    const document = { ...listed, hosts };
    const formatText = (): string[] =>
      formatTable(
        document.hosts,
        {
          NAME: (host) => host.name,
          ROLE: (host) => host.role,
          ENDPOINT: (host) => host.endpoint,
          LINK: (host) => host.link?.state ?? (host.enabled === false ? "disabled" : null),
        },
        "no hosts",
      );
    return { document, formatText };
  },
});

const rm = defineVerb({
  path: "host rm",
  aliases: ["host remove"],
  summary: "Unregister a machine. Its panes keep running.",
  positionals: { name: hostName },
  flags: {
    role: {
      description: "The role to remove. Default: remote if one has that name, or else satellite.",
      value: roles,
    },
  },
  operations: ["host.link"],
  examples: ["phux host rm dev"],
  json: { schemas: ["host.rm"] },
  async run({ name, role }, cli) {
    cli.requireLocalMachine();
    const document = await (await importRegistry()).removeHost(name, role);
    if (document.removed.role === "satellite") await tryServerRequest(cli, () => reloadLinks(cli));
    return { document, formatText: () => toPrintable(`removed ${document.removed.role} ${name}`) };
  },
});

const bridgeVerb = defineVerb({
  path: "bridge",
  summary: "Relay the wire protocol between stdio and the server, starting a server if needed.",
  details: [
    "-m and hubs run this verb through ssh. Use it with --grant as the forced command of a key in authorized_keys to restrict that key to the grant.",
  ],
  operations: [],
  examples: ["phux bridge --grant inventory,observe@host"],
  json: { noDocumentReason: "Its standard output carries the wire protocol." },
  async run(_, cli) {
    cli.requireLocalMachine();
    await runBridge(cli);
    return {};
  },
});

export const verbs = [add, ls, rm, bridgeVerb];
