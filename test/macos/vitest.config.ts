// Runs the tests that depend on the operating system again, with macOS simulated on Linux.
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import baseConfig from "../../vitest.config.ts";

export default defineConfig({
  ...baseConfig,
  root: join(import.meta.dirname, "../.."),
  test: {
    ...baseConfig.test,
    globalSetup: "test/macos/setup.ts",
    include: [
      "test/{agents,run,survival}/*.test.ts",
      "test/cases/{Daemons,Shells}.test.ts",
      "test/workspaces/Restore.test.ts",
      "test/cli/{Run,Sessions}.test.ts",
    ],
  },
});
