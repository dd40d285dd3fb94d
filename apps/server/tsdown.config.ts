import { defineConfig, type UserConfig } from "tsdown";

// One file each, so that a running process never needs anything from a build that was replaced.
const bundle = (name: string, entry: string): UserConfig => ({
  entry: { [name]: entry },
  format: "cjs",
  target: "node22",
  dts: false,
  clean: false,
  deps: { neverBundle: ["node-pty", "better-sqlite3"], alwaysBundle: [/./], onlyBundle: false },
  inputOptions: { resolve: { conditionNames: ["phux-source", "node", "import", "default"] } },
  outputOptions: { codeSplitting: false },
});

export default defineConfig([
  bundle("host", "src/pty-host/main.ts"),
  bundle("server", "src/main.ts"),
]);
