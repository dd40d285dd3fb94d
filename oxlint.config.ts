import { defineConfig, type OxlintOverride } from "oxlint";

/** The packages that each package's source may import. docs/architecture.md has the same table. */
const allowedPackages: Record<string, readonly string[]> = {
  "packages/protocol": [],
  "packages/runtime": ["protocol"],
  "packages/substrate": ["protocol", "runtime"],
  "packages/metadata": ["protocol", "runtime"],
  "packages/organization": ["protocol", "runtime"],
  "packages/detector": ["protocol", "runtime"],
  "packages/config": ["protocol", "runtime"],
  "packages/client": ["protocol", "runtime"],
  "packages/agents": ["protocol", "runtime", "substrate", "detector"],
  "packages/workspace": ["protocol", "runtime", "config"],
  "packages/tui": ["protocol", "runtime", "client", "config"],
  "packages/mcp": ["protocol", "runtime", "client", "config"],
  "packages/recording": ["protocol", "runtime", "client", "substrate"],
  // prettier-ignore
  "apps/server": ["protocol", "runtime", "substrate", "metadata", "organization", "detector", "agents", "config", "client", "workspace"],
  // prettier-ignore
  "apps/cli": ["protocol", "runtime", "client", "detector", "config", "tui", "mcp", "recording", "workspace"],
};

/** The server's composition root, which no layer may import. */
const serverRootModules = ["**/main.ts", "**/Server.ts", "**/LogFile.ts"];
const ambientServices = [
  { name: "@phux/runtime/Clock", importNames: ["systemClock"] },
  { name: "@phux/substrate/process/ProcessInspector", importNames: ["systemInspector"] },
];

/** Further import patterns that a directory may not use. A later entry replaces an earlier one. */
const forbiddenImports: Record<string, readonly string[]> = {
  "packages/protocol/src": ["node:*"],
  "packages/client/src/core": ["node:*", "**/node/**"],
  // Other products embed the detector, and bring their own terminals.
  "packages/detector/src": ["node-pty", "better-sqlite3", "node:net", "node:child_process"],
  "apps/server/src/services": [
    "**/request/**",
    "**/features/**",
    "**/transport/**",
    ...serverRootModules,
  ],
  "apps/server/src/request": ["**/features/**", ...serverRootModules],
  "apps/server/src/transport": ["**/request/**", "**/features/**", ...serverRootModules],
  // `../NAME/` is another feature.
  "apps/server/src/features": ["../*/**", "!../../**", ...serverRootModules],
  "apps/server/src/pty-host": [
    "**/services/**",
    "**/request/**",
    "**/features/**",
    "**/transport/**",
  ],
};

/** The directories that get their clock and process inspector by injection. */
const injectedDirectories = [
  "apps/server/src/services",
  "apps/server/src/request",
  "apps/server/src/transport",
  "apps/server/src/features",
  "packages/agents/src",
  "packages/substrate/src/pane",
  "packages/substrate/src/command",
];

function createImportRule(directory: string): OxlintOverride {
  const packageDirectory = directory.split("/src")[0]!;
  const allowed = allowedPackages[packageDirectory]!;
  const patterns = [
    {
      group: [
        "@phux/**",
        ...allowed.flatMap((name) => [`!@phux/${name}`, `!@phux/${name}/**`]),
        "../**/src/**",
        "effect",
        "!effect/**",
      ],
      message: `${packageDirectory} may import ${allowed.join(", ") || "no other package"} (and effect by subpath)`,
    },
    {
      group: forbiddenImports[directory] ?? [],
      message: `${directory} may not import this module; see CONTRIBUTING.md for the layers`,
    },
  ].filter(({ group }) => group.length > 0);
  const paths = injectedDirectories.includes(directory) ? ambientServices : [];
  return {
    files: [`${directory}/**`],
    rules: { "no-restricted-imports": ["error", { patterns, paths }] },
  };
}

const injectedClockRule: OxlintOverride = {
  files: injectedDirectories.map((directory) => `${directory}/**`),
  rules: {
    "no-restricted-globals": ["error", "setTimeout", "setInterval", "performance"],
    "no-restricted-properties": ["error", { object: "Date", property: "now" }],
  },
};

const restrictedDirectories = new Set([
  ...Object.keys(allowedPackages).map((directory) => `${directory}/src`),
  ...Object.keys(forbiddenImports),
  ...injectedDirectories,
]);

export default defineConfig({
  plugins: ["typescript", "unicorn", "oxc", "import", "vitest"],
  categories: { correctness: "error" },
  rules: {
    "no-control-regex": "off",
    "typescript/no-explicit-any": "error",
    "import/no-cycle": ["error", { ignoreTypes: false }],
    "vitest/expect-expect": [
      "error",
      { assertFunctionNames: ["expect", "expectTypeOf", "assert", "assert.*", "callAndDecode"] },
    ],
    "vitest/no-standalone-expect": "off",
    "vitest/require-to-throw-message": "off",
    "vitest/valid-title": "off",
    "vitest/no-conditional-expect": "off",
  },
  overrides: [...Array.from(restrictedDirectories, createImportRule), injectedClockRule],
});
