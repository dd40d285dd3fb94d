import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as handshakes from "@phux/protocol/Handshakes";
import * as Schema from "effect/Schema";
import { expect, it } from "vitest";
import {
  FromHostMessage,
  ToHostMessage,
} from "../../packages/substrate/src/pty-host/HostMessages.ts";
import { preloadScript } from "../support/faults.ts";
import { openScript } from "../support/panes.ts";
import { waitForExit } from "../support/Process.ts";
import { parseJsonLines, Sandbox } from "../support/Sandbox.ts";

const schemas = { ...handshakes, FromHostMessage, ToHostMessage };

/** Appends each message and handshake to `~/traffic`, with the name of its Schema. */
const trafficLoggerSource = `
  const { parse, stringify } = JSON;
  const logValue = (schema, value) =>
    require("node:fs").appendFileSync(process.env.HOME + "/traffic", stringify({ schema, value }) + "\\n");
  if (process.argv[1].endsWith("host.cjs")) {
    logValue("ServerOptions", parse(process.argv[2]));
    JSON.parse = (text) => {
      const value = parse(text);
      if (value?.type && !value.name) {
        logValue("ToHostMessage", value);
      }
      return value;
    };
    JSON.stringify = (value) => {
      if (value?.type) logValue("FromHostMessage", value);
      else if (value?.started !== undefined || value?.error) logValue("StartupReport", value);
      return stringify(value);
    };
  } else if (process.argv[2] !== "--check") {
    logValue("ServerArguments", process.argv.slice(2));
    process.on("message", (ticket) => logValue("ConnectionTicket", ticket));
  }`;

it("decodes real traffic of every host message type and process handshake", async () => {
  await using box = new Sandbox();
  preloadScript(box, ["host", "server"], trafficLoggerSource);
  const readTraffic = () => parseJsonLines(box.readFile("traffic"));
  const waitForMessage = (type: string) =>
    expect
      .poll(() => readTraffic().some(({ value }) => value.type === type), { timeout: 30_000 })
      .toBe(true);

  const configPath = box.writeFile(".config/phux/config.toml", "not toml");
  await box.runFailing("server", "start");
  rmSync(configPath);

  const phux = await box.connect();
  await expect(phux.new({ command: ["no-such-program"] })).rejects.toThrow("not found");
  expect((await phux.exec(["cat"], { stdin: "input" })).output).toBe("input");
  const pane = await openScript(phux, "stty raw; printf '\\033[c'; seq 50000; exec sleep 60");
  await pane.wait({ until: "50000" });
  await pane.resize({ cols: 70, rows: 20 });
  const pasteController = new AbortController();
  const blockedPaste = pane.withSignal(pasteController.signal).paste("a".repeat(200_000));
  await pane.wait({ until: "aaaa", include_input: true });
  pasteController.abort();
  await blockedPaste.catch(() => {});
  await waitForMessage("cancel");
  await waitForMessage("release");
  await box.runOk("server", "restart");
  const { host_pid } = await box.getPids();
  process.kill(host_pid, "SIGTERM");
  await waitForExit(host_pid);

  const traffic = readTraffic();
  for (const { schema, value } of traffic) {
    Schema.decodeUnknownSync(schemas[schema], { onExcessProperty: "error" })(value);
  }
  expect(new Set(traffic.map(({ schema }) => schema))).toEqual(new Set(Object.keys(schemas)));
  const declaredTypes = [...ToHostMessage.members, ...FromHostMessage.members].map(
    ({ fields }) => fields.type.literal,
  );
  expect(new Set(traffic.flatMap(({ value }) => value.type ?? []))).toEqual(new Set(declaredTypes));
});

it("bundles no Effect into the host", () => {
  const readBundle = (name: string) =>
    readFileSync(join(import.meta.dirname, `../../dist/${name}.cjs`), "utf8");
  expect(readBundle("server").includes("~effect/")).toBe(true);
  expect(readBundle("host").includes("~effect/")).toBe(false);
});
