import { defineConfig } from "tsdown";

export default defineConfig({
  entry: ["src/index.ts", "src/effect.ts"],
  target: "node20",
  dts: true,
});
