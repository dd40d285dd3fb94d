import { execFile, execFileSync } from "node:child_process";
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { parseEndpoint, buildSshDestination } from "@phux/runtime/SshEndpoint";
import { addHost, listHosts, removeHost } from "../src/Hosts.ts";
import { asSaved, captureError, createSandbox } from "./support.ts";

const box1 = { name: "box", endpoint: "ssh://box" };

it.each([
  ["ssh://box", { user: null, host: "box", port: null }],
  ["ssh://me@corp@a.example:2222/", { user: "me@corp", host: "a.example", port: 2222 }],
  ["ssh://[::1]:22", { user: null, host: "::1", port: 22 }],
])("parses %s", (text, endpoint) => {
  expect(parseEndpoint(text)).toEqual(endpoint);
});

it("ends ssh's options before the host", () => {
  expect(buildSshDestination(parseEndpoint("ssh://me@box:2"))).toEqual([
    "-l",
    "me",
    "-p",
    "2",
    "--",
    "box",
  ]);
});

it.each([
  "ssh://-oProxyCommand=x",
  "ssh://-l@box",
  "ssh://me@-v",
  "ssh://a b",
  "ssh://$(x)",
  "ssh://box\n",
  "ssh://me:secret@box",
  "ssh://box/path",
  "ssh://box:0",
  "ssh://box:65536",
  "ssh://[1:2]",
  "wss://box",
  "box",
])("refuses the endpoint %j", async (endpoint) => {
  const box = createSandbox();
  await expect(addHost({ name: "a", endpoint })).rejects.toThrow(
    captureError("invalid_argument", "endpoint"),
  );
  expect(readdirSync(box.home)).toEqual([]);
});

it("refuses a name that a selector could not spell, and the other role's fields", async () => {
  createSandbox();
  for (const host of [{ name: "a/b" }, { enabled: false }, { role: "satellite", session: "s" }]) {
    await expect(addHost({ ...box1, ...host })).rejects.toThrow(
      captureError("invalid_argument", ""),
    );
  }
});

it("keeps what is not repeated when a name is added again, and says what was there", async () => {
  createSandbox();
  const first = await addHost({ ...box1, session: 'é "x" \\\n' });
  await addHost({ ...box1, role: "satellite", enabled: false });
  const again = await addHost({ ...box1, endpoint: "ssh://new" });
  await addHost({ ...box1, role: "satellite" });
  expect([first.previous, again.previous]).toEqual([null, first.host]);
  const satellite = { ...box1, role: "satellite", enabled: false, session: null };
  expect(listHosts().hosts).toEqual([{ ...first.host, endpoint: "ssh://new" }, satellite]);
  expect(listHosts().hosts[0]).toEqual(again.host);

  expect((await removeHost("box")).removed).toEqual({ name: "box", role: "remote" });
  await expect(removeHost("box", "remote")).rejects.toThrow(captureError("registry", "no remote"));
  expect(listHosts().hosts).toEqual([satellite]);
});

const commented = `# 🖥 machines
[[remote]] # first
  name = 'box'
  endpoint = "ssh://old"   # at home

# about the sidebar
[sidebar]
enabled = false
`;

it.each(Object.keys(asSaved))("changes only what it must in a file with %s", async (form) => {
  const box = createSandbox();
  box.writeConfig(asSaved[form](commented));
  await addHost({ name: "other", endpoint: "ssh://other" });
  expect(/(?<!\r)\n/.test(box.readFile())).toBe(!form.includes("crlf"));
  await removeHost("other");
  expect(box.readFile()).toBe(asSaved[form](commented));
  await addHost({ ...box1, session: "s" });
  const changed = commented.replace("old", "box").replace("home\n", 'home\n  session = "s"\n');
  expect(box.readFile()).toBe(asSaved[form](changed));
  await removeHost("box");
  expect(listHosts().hosts).toEqual([]);
  expect(box.readFile().match(/#[^\r\n]*/g)).toEqual(commented.match(/#.*/g));
});

it("agrees with a model over any edits of any spelling", async () => {
  const box = createSandbox();
  const starts = [
    "# kept\n[[ 'remote' ]]\nname='a'\nendpoint='ssh://a'",
    "remote = [{ name = 'a', endpoint = 'ssh://a' }] # kept",
    "remote = [\r\n  { name = 'a', endpoint = 'ssh://a' } # kept\r\n  ,\r\n]\r\n[status]",
    "[[remote]]\nname='a'\n# kept\nendpoint='''\nssh://a'''\n[status]\n",
  ];
  const step = fc.tuple(
    fc.constantFrom("a", "b", "c"),
    fc.constantFrom("rm", undefined, "x", "]]#"),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...starts),
    fc.array(step),
    async (start, steps) => {
      box.writeConfig(start);
      const model = new Map([["a", null]]);
      for (const [name, session] of steps) {
        if (session !== "rm") {
          await addHost({ name, endpoint: "ssh://z", session });
          model.set(name, session ?? model.get(name) ?? null);
        } else if (model.delete(name)) await removeHost(name);
      }
      expect(listHosts().hosts.map(({ name, session }) => [name, session])).toEqual([...model]);
      expect(box.readFile()).toContain("# kept");
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it("writes through a symlink, even a dangling one, and keeps the mode", async () => {
  const box = createSandbox();
  mkdirSync(box.resolvePath("phux"));
  symlinkSync("../dotfiles/phux.toml", box.config);
  await addHost(box1);
  chmodSync(box.resolvePath("dotfiles/phux.toml"), 0o660);
  await addHost({ ...box1, name: "second" });
  expect(lstatSync(box.config).isSymbolicLink()).toBe(true);
  expect(statSync(box.config).mode & 0o777).toBe(0o660);
  expect(box.readFile("dotfiles/phux.toml")).toContain("second");
  expect(readdirSync(box.resolvePath("dotfiles"))).toEqual(["phux.toml"]);
});

it("leaves a bad config, or one that is not a file, as it is", async () => {
  const box = createSandbox();
  box.writeConfig("oops = 1");
  await expect(addHost(box1)).rejects.toThrow(captureError("invalid_config", "oops"));
  expect(box.readFile()).toBe("oops = 1");
  execFileSync("mkfifo", [box.resolvePath("pipe")]);
  await expect(addHost(box1, box.resolvePath("pipe"))).rejects.toThrow(
    captureError("io", "not a regular file"),
  );
});

it("loses no edit when processes race", async () => {
  createSandbox();
  const script = `const { addHost } = await import(${JSON.stringify(new URL("../src/Hosts.ts", import.meta.url))});
    for (let n = 0; n < 15; n++) await addHost({ name: process.pid + "-" + n, endpoint: "ssh://a" });`;
  const runEdit = () =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  await Promise.all([runEdit(), runEdit(), runEdit()]);
  expect(listHosts().hosts).toHaveLength(45);
});
