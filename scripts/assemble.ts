// Copies the apps' bundles into dist/. A running phux may still load chunks of its original build,
// so old files are kept and each file is replaced atomically.
import { copyFileSync, mkdirSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const launcherEntry = "phux.cjs";

const files = ["apps/server/dist", "apps/cli/dist"]
  .flatMap((directory) =>
    readdirSync(directory, { recursive: true, encoding: "utf8" }).map((name) => ({
      from: join(directory, name),
      name,
    })),
  )
  .filter(({ from }) => statSync(from).isFile())
  .toSorted((a, b) => Number(a.name === launcherEntry) - Number(b.name === launcherEntry));

for (const { from, name } of files) {
  const to = join("dist", name);
  mkdirSync(dirname(to), { recursive: true });
  copyFileSync(from, `${to}.new`);
  renameSync(`${to}.new`, to);
}

// The npm package includes only this build's files.
writeFileSync("dist/.npmignore", ["*", "!*/", ...files.map(({ name }) => `!/${name}`)].join("\n"));
