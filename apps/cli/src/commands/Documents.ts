// The Schemas of the `--json` documents, by name. The CLI imports only the types of this module,
// so that it does not load Effect; the reference generator and the contract tests import the values.
import { catalog, type OperationName, type Output } from "@phux/protocol/Catalog";
import type * as Schema from "effect/Schema";
import { agentDocuments } from "./agent/AgentDocuments.ts";
import { capabilitiesDocuments } from "./capabilities/CapabilitiesDocuments.ts";
import { configDocuments } from "./config/ConfigDocuments.ts";
import { doctorDocuments } from "@phux/protocol/documents/doctor";
import { execDocuments } from "@phux/protocol/documents/exec";
import { fleetDocuments } from "./fleet/FleetDocuments.ts";
import { launchDocuments } from "@phux/protocol/documents/launch";
import { mcpDocuments } from "./mcp/McpDocuments.ts";
import { pluginDocuments } from "./plugin/PluginDocuments.ts";
import { recordingDocuments } from "./recording/RecordingDocuments.ts";
import { serverDocuments } from "./server/ServerDocuments.ts";
import { skillDocuments } from "./skill/SkillDocuments.ts";
import { snapshotDocuments } from "./snapshot/SnapshotDocuments.ts";
import { versionDocuments } from "./version/VersionDocuments.ts";
import { workspaceDocuments } from "@phux/protocol/documents/workspace";

/** The documents that the CLI builds itself. An operation's name refers to its output Schema. */
export const cliDocuments = {
  ...agentDocuments,
  ...capabilitiesDocuments,
  ...configDocuments,
  ...doctorDocuments,
  ...execDocuments,
  ...fleetDocuments,
  ...launchDocuments,
  ...mcpDocuments,
  ...pluginDocuments,
  ...recordingDocuments,
  ...serverDocuments,
  ...skillDocuments,
  ...snapshotDocuments,
  ...versionDocuments,
  ...workspaceDocuments,
} satisfies { [Name in OperationName]?: never } & Record<string, Schema.Top>;

type CliDocumentName = keyof typeof cliDocuments;
export type DocumentName = CliDocumentName | OperationName;

export type Document<Name extends DocumentName> = Name extends CliDocumentName
  ? (typeof cliDocuments)[Name]["Type"]
  : Output<Name & OperationName>;

export const isCliDocument = (name: string): name is CliDocumentName =>
  Object.hasOwn(cliDocuments, name);

export const getDocumentSchema = (name: DocumentName): Schema.Top =>
  isCliDocument(name) ? cliDocuments[name] : catalog[name].output;
