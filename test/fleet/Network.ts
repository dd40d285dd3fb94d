import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";

export const sshd = ["/usr/sbin/sshd", "/usr/local/sbin/sshd"].find(existsSync) ?? "sshd";

const quoteWord = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

const generateKey = (path: string): string => {
  execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", path]);
  return readFileSync(`${path}.pub`, "utf8");
};

/** One machine's ssh port on loopback, for one key. Each connection gets a real sshd. */
export class SshListener {
  /** The number of accepted connections. */
  logins = 0;
  readonly #listener = createServer({ pauseOnConnect: true, noDelay: true });
  readonly #sockets = new Set<Socket>();
  #open = true;

  async listen(config: string): Promise<number> {
    this.#listener.on("connection", (socket) => {
      if (!this.#open) return void socket.destroy();
      this.logins++;
      this.#sockets.add(socket);
      const server = spawn(sshd, ["-i", "-f", config], { stdio: [socket, socket, "ignore"] });
      socket.on("error", () => {});
      server.on("exit", () => {
        this.#sockets.delete(socket);
        socket.destroy();
      });
    });
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    return (this.#listener.address() as AddressInfo).port;
  }

  /** Closes the open connections, and refuses new ones. */
  async disconnect(): Promise<void> {
    this.#open = false;
    // `end` shuts the socket down for sshd too, which holds a copy of it.
    await Promise.all(
      [...this.#sockets].map((socket) => new Promise<void>((done) => socket.end(done))),
    );
  }

  reconnect(): void {
    this.#open = true;
  }

  close(): void {
    void this.disconnect();
    this.#listener.close();
  }
}

/** Machines that ssh knows by alias, with keys and configuration that share nothing with the user's. */
export class Network implements Disposable {
  readonly root = mkdtempSync("/tmp/phux-ssh-");
  /** For `PHUX_SSH`. */
  readonly ssh = this.#writeFile("ssh", `#!/bin/sh\nexec ssh -F ${this.root}/config "$@"\n`);
  readonly #hostKey = generateKey(join(this.root, "host"));
  readonly #listeners: SshListener[] = [];

  constructor() {
    // As root, sshd requires this empty directory, which its service would otherwise create.
    if (process.getuid!() === 0) mkdirSync("/run/sshd", { recursive: true });
  }

  /** Makes `ssh ALIAS` reach a machine whose commands run in `env`. */
  async addMachine(alias: string, env: NodeJS.ProcessEnv, { forced = "", known = true } = {}) {
    const key = generateKey(join(this.root, alias));
    // The account is the tester's own, so override its home and PATH with the machine's.
    const variables = Object.entries(env).map(([name, value]) => quoteWord(`${name}=${value}`));
    const login = this.#writeFile(
      `${alias}.login`,
      `#!/bin/sh\nexec env -i ${variables.join(" ")} /bin/sh -c "\${1:-$SSH_ORIGINAL_COMMAND}"\n`,
    );
    const keys = this.#writeFile(
      `${alias}.keys`,
      `restrict,command="${login} ${quoteWord(forced)}" ${key}`,
    );
    const config = this.#writeFile(
      `${alias}.sshd`,
      [
        `HostKey ${this.root}/host`,
        `AuthorizedKeysFile ${keys}`,
        `SetEnv HOME=${this.root} ZDOTDIR=${this.root}`,
        "AuthenticationMethods publickey",
        "StrictModes no",
        "LogLevel QUIET",
      ].join("\n"),
    );
    const check = spawnSync(sshd, ["-t", "-f", config], { encoding: "utf8" });
    if (check.status !== 0) throw new Error(`sshd cannot run: ${check.stderr}`);

    const listener = new SshListener();
    this.#listeners.push(listener);
    const entry = [
      `Host ${alias}`,
      "HostName 127.0.0.1",
      `Port ${await listener.listen(config)}`,
      `User ${userInfo().username}`,
      `IdentityFile ${this.root}/${alias}`,
      "IdentitiesOnly yes",
      "IdentityAgent none",
      `HostKeyAlias ${alias}`,
      `UserKnownHostsFile ${this.root}/known_hosts`,
      "GlobalKnownHostsFile /dev/null",
    ];
    this.#writeFile("config", `${entry.join("\n  ")}\n`);
    if (known) this.#writeFile("known_hosts", `${alias} ${this.#hostKey}`);
    return listener;
  }

  [Symbol.dispose](): void {
    for (const listener of this.#listeners) listener.close();
    rmSync(this.root, { recursive: true, force: true });
  }

  #writeFile(name: string, content: string): string {
    const path = join(this.root, name);
    writeFileSync(path, content, { mode: 0o700, flag: "a" });
    return path;
  }
}
