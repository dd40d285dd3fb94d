import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { include: ["test/stress/Soak.ts"], testTimeout: 1_800_000 },
});
