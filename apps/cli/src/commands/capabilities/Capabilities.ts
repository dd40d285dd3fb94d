import { resolve } from "node:path";
import { errorCodes } from "@phux/protocol/PhuxError";
import { features, version, wireVersion } from "@phux/protocol/Version";
import { isExecutableFile, listProgramPaths } from "@phux/runtime/ProgramSearch";
import type { VerbRegistry } from "../../parser/VerbRegistry.ts";
import type { Document } from "../Documents.ts";
import { skillScopes } from "../skill/SkillScopes.ts";

/** Returns the `phux-mcp` launcher installed with this build, or else the first one on PATH. */
function findMcpLauncher(): string | null {
  const directories = [resolve(process.argv[1]!, "../../bin"), process.env.PATH];
  return (
    listProgramPaths("phux-mcp", directories.filter(Boolean).join(":")).find(isExecutableFile) ??
    null
  );
}

export async function describeCapabilities(
  registry: VerbRegistry,
): Promise<Document<"capabilities">> {
  const verbs = (await registry.loadVerbs()).toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const contracts = verbs.flatMap(({ path, json }) => {
    if (!("schemas" in json)) return [];
    const { version: schema_version = 1, isStream } = json;
    const kind = isStream ? ("ndjson" as const) : ("document" as const);
    return { invocation: `phux ${path} --json`, schema_version, kind };
  });
  const { major, minor, patch } = wireVersion;
  return {
    schema_version: 1,
    binary: { name: "phux", version, wire_protocol: `${major}.${minor}.${patch}`, features },
    commands: verbs.map(({ path }) => `phux ${path}`),
    skill: { command: "phux --skill", scopes: skillScopes, default_scope: "full" },
    json_contracts: [
      ...contracts,
      {
        invocation: "phux --json",
        schema_version: 1,
        kind: "error",
        note: "the last line of stderr",
      },
    ],
    error_codes: Object.keys(errorCodes).toSorted(),
    mcp: {
      available: true,
      command: findMcpLauncher(),
      launcher: "phux mcp",
      skill_args: ["--skill"],
      schema_args: ["--schema"],
    },
  };
}
