// Records what a release leaves for its successor, in releases/VERSION/. Run it once for each
// release, on a built checkout of that release, and never regenerate an older fixture:
//
//   scripts/tool node --conditions=phux-source test/survival/generateFixture.ts CHECKOUT VERSION
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { hostname } from "node:os";
import { dirname, join, resolve } from "node:path";
import { connect } from "@phux/client";
import { Channel } from "../../packages/substrate/src/pty-host/HostProtocol.ts";
import { copyBuild } from "../support/builds.ts";
import { populateServer, readState, scenarioPanes } from "./Scenario.ts";

const [checkout, version] = process.argv.slice(2) as [string, string];
const outputDirectory = join(import.meta.dirname, "releases", version);
// A fixed path, since it appears in the recorded state.
const root = "/tmp/phux-fixture";
const socket = join(root, "phux.sock");
const env = {
  PATH: `${root}/bin:/usr/bin:/bin`,
  HOME: root,
  SHELL: "/bin/bash",
  LANG: "C.UTF-8",
  PHUX_SOCKET: socket,
};

/** Replaces the server once: saves the store and what the host sends, then restores the server. */
const createRecorderSource = (storePath: string): string => `
  const fs = require("node:fs");
  if (process.argv[2] === "--check") return require("./original.cjs");
  const chunks = [];
  new (require("node:net").Socket)({ fd: 3 }).on("data", (chunk) => {
    chunks.push(chunk);
    if (!Buffer.concat(chunks).includes('{"type":"synced"}')) return;
    fs.writeFileSync("${root}/traffic", Buffer.concat(chunks));
    fs.copyFileSync(${JSON.stringify(storePath)}, "${root}/store.sqlite");
    fs.renameSync(__dirname + "/original.cjs", __filename);
    process.exit(1);
  });`;

async function convertTrafficToJsonLines(path: string): Promise<string> {
  const stream = fs.createReadStream(path);
  let lines = "";
  new Channel(stream as never, (message, body) => {
    lines += `${JSON.stringify({ message, base64: body.toString("base64") })}\n`;
  });
  await new Promise<void>((resolve) => stream.on("close", resolve));
  return lines;
}

function checkNoLocalDetails(path: string): void {
  const details = [resolve(checkout), dirname(process.execPath), import.meta.dirname, hostname()];
  const leaked = details.find((text) => text.length > 5 && fs.readFileSync(path).includes(text));
  if (leaked) throw new Error(`${path} contains '${leaked}', which is specific to this machine`);
}

fs.mkdirSync(root, { mode: 0o700 });
const dist = copyBuild(resolve(checkout), root);
const runCli = (...args: string[]) =>
  execFileSync(process.execPath, [join(dist, "phux.cjs"), ...args], { env });
try {
  fs.mkdirSync(join(root, "bin"));
  fs.symlinkSync(process.execPath, join(root, "bin/node"));
  fs.copyFileSync(join(import.meta.dirname, "../agents/stand-in.mjs"), join(root, "stand-in.mjs"));
  const standIn = `#!/usr/bin/env node\nimport("${root}/stand-in.mjs");\n`;
  fs.writeFileSync(join(root, "bin/claude"), standIn, { mode: 0o755 });
  fs.writeFileSync(join(root, ".bashrc"), `PS1='$ '; PATH=${env.PATH}\n`);
  fs.writeFileSync(join(root, ".bash_profile"), ". ~/.bashrc\n");
  runCli("server", "start");

  await using phux = await connect({ socket, env });
  await populateServer(phux);
  const state = await readState(phux);
  const { procs } = await phux.call("procs", { target: scenarioPanes.agent });
  const agentPid = procs.at(-1)!.pid;

  fs.renameSync(join(dist, "server.cjs"), join(dist, "original.cjs"));
  fs.writeFileSync(join(dist, "server.cjs"), createRecorderSource((await phux.status()).store));
  runCli("server", "restart");

  checkNoLocalDetails(join(root, "traffic"));
  checkNoLocalDetails(join(root, "store.sqlite"));
  fs.mkdirSync(outputDirectory);
  fs.copyFileSync(join(root, "store.sqlite"), join(outputDirectory, "store.sqlite"));
  const lines = await convertTrafficToJsonLines(join(root, "traffic"));
  fs.writeFileSync(join(outputDirectory, "host.jsonl"), lines);
  const expected = `${JSON.stringify({ agentPid, state }, undefined, 2)}\n`;
  fs.writeFileSync(join(outputDirectory, "expected.json"), expected);
} finally {
  runCli("server", "stop");
  fs.rmSync(root, { recursive: true });
}
