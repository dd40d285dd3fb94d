// Loaded with `--require`. On SIGUSR2 the server writes its counters to $HOME/probe.json.
const childProcess = require("node:child_process");
const { renameSync, writeFileSync } = require("node:fs");

if (process.argv[1]?.endsWith("/server.cjs")) {
  const counters = { forkCount: 0, blockingForkCount: 0, forkMs: 0 };
  const measureCalls = (owner, name, isBlocking) => {
    const startProgram = owner[name];
    owner[name] = function (...args) {
      const startMs = performance.now();
      counters.forkCount++;
      if (isBlocking) counters.blockingForkCount++;
      try {
        return startProgram.apply(this, args);
      } finally {
        counters.forkMs += performance.now() - startMs;
      }
    };
  };
  measureCalls(childProcess.ChildProcess.prototype, "spawn", false);
  for (const name of ["spawnSync", "execFileSync", "execSync"])
    measureCalls(childProcess, name, true);
  process.on("SIGUSR2", () => {
    const path = `${process.env.HOME}/probe.json`;
    writeFileSync(`${path}.new`, JSON.stringify(counters));
    renameSync(`${path}.new`, path);
  });
}
