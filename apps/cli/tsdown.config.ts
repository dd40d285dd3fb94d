import { defineConfig, type UserConfig } from "tsdown";

// CommonJS, because starting Node's ES module loader costs more than a whole call to the server.
const bundle = (name: string): UserConfig => ({
  entry: { [name]: `src/${name}.ts` },
  format: "cjs",
  target: "node22",
  dts: false,
  deps: { neverBundle: ["@napi-rs/canvas"], alwaysBundle: [/./], onlyBundle: false },
  inputOptions: { resolve: { conditionNames: ["phux-source", "node", "import", "default"] } },
  outputOptions: {
    entryFileNames: "[name].cjs",
    chunkFileNames: "cli/[name]-[hash].cjs",
    dynamicImportInCjs: false,
    comments: false,
  },
});

export default defineConfig([bundle("phux"), bundle("player")]);
