// Kysely builds every query, and better-sqlite3 runs it synchronously, so no other task can run
// between reading the state, committing an edit and publishing it.
import { createHmac } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { limits } from "@phux/protocol/Limits";
import { getErrorMessage, PhuxError } from "@phux/protocol/PhuxError";
import { createHexId } from "@phux/runtime/Ids";
import Database from "better-sqlite3";
import * as Schema from "effect/Schema";
import { type Compilable, Kysely, SqliteAdapter, SqliteDialect } from "kysely";
import { Migrator } from "kysely/migration";
import type { Draft } from "./Draft.ts";
import { createDurableKey } from "./Keys.ts";
import { migrations, type Tables } from "./Migrations.ts";
import { Resource, Session, type OrganizationState, type StoredReceipt } from "./Records.ts";
import { getEntryLocations } from "./Trees.ts";

/** SQLite can roll back a migration, though Kysely does not assume so. */
class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return Object.create(new SqliteAdapter(), { supportsTransactionalDdl: { value: true } });
  }
}

function openDatabase(path: string): Database.Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // SQLite creates its WAL and shared-memory files with the mode of this file.
  closeSync(openSync(path, "a", 0o600));
  return new Database(path, { timeout: 250 });
}

function configureDatabase(sqlite: Database.Database): void {
  // WAL needs every process on one machine, which the host's lock on the store ensures.
  sqlite.pragma("journal_mode = WAL");
  sqlite.pragma("synchronous = NORMAL");
  // On macOS a plain fsync leaves the data in the drive's cache.
  sqlite.pragma("fullfsync = ON");
  sqlite.pragma("secure_delete = ON");
}

function copyDatabaseIntoMemory(path: string): Database.Database {
  accessSync(path, constants.R_OK | constants.W_OK);
  const source = new Database(path, { readonly: true, timeout: 250 });
  try {
    // Header bytes 18 and 19 are 2 in WAL mode, which an in-memory database does not support.
    return new Database(source.serialize().fill(1, 18, 20));
  } finally {
    source.close();
  }
}

interface OpenedStore {
  readonly store: Store;
  readonly state: OrganizationState;
}

export class Store {
  readonly path: string;
  #sqlite: Database.Database;
  readonly #db: Kysely<Tables>;
  readonly #statements = new Map<string, Database.Statement>();
  #identity!: Tables["authority"];

  private constructor(path: string, sqlite: Database.Database) {
    this.path = path;
    this.#sqlite = sqlite;
    this.#db = new Kysely({ dialect: new Dialect({ database: sqlite }) });
  }

  /** Opens and migrates the store. Never writes to a corrupt file, or to one from a later release. */
  static open(path: string): Promise<OpenedStore> {
    return Store.#load(path, openDatabase);
  }

  /** Throws what `open` would throw. It migrates a copy, so a server may have the store open. */
  static async checkReadable(path: string): Promise<void> {
    const { store } = await Store.#load(path, copyDatabaseIntoMemory);
    store.close();
  }

  static async #load(path: string, connect: typeof openDatabase): Promise<OpenedStore> {
    let store: Store | undefined;
    try {
      store = new Store(path, connect(path));
      await store.#prepareDatabase();
      return { store, state: store.#loadState() };
    } catch (cause) {
      store?.close();
      if (cause instanceof PhuxError) throw cause;
      throw new PhuxError(
        "store_failure",
        `cannot open the store ${path}: ${getErrorMessage(cause)}`,
      );
    }
  }

  get authority(): string {
    return this.#identity.key;
  }

  /** Returns an HMAC of `text`, which cannot be brute-forced without this store's secret. */
  computeDigest(text: string): string {
    return createHmac("sha256", this.#identity.secret).update(text).digest("hex");
  }

  findReceipt(idempotencyKey: string, nowMs: number): StoredReceipt | undefined {
    const query = this.#db
      .selectFrom("receipts")
      .selectAll()
      .where("idempotency_key", "=", idempotencyKey)
      .where("created_at_ms", ">", nowMs - limits.receiptAgeMs);
    return this.#queryRows(query)[0];
  }

  commit(draft: Draft): void {
    // A receipt must survive a power failure, or its key could start a second process.
    if (draft.receipt) this.#sqlite.pragma("synchronous = FULL");
    try {
      this.#sqlite.transaction(() => this.#writeDraft(draft))();
    } catch (cause) {
      if (cause instanceof PhuxError) throw cause;
      throw new PhuxError(
        "store_failure",
        `cannot write to ${this.path}: ${getErrorMessage(cause)}`,
      );
    } finally {
      if (draft.receipt) this.#sqlite.pragma("synchronous = NORMAL");
    }
  }

  /** Removes the contents of deleted rows from the write-ahead log. */
  truncateWriteAheadLog(): void {
    try {
      this.#sqlite.pragma("wal_checkpoint(TRUNCATE)");
    } catch {
      // The disk is full. Closing the store also removes the log.
    }
  }

  /** Recreates a deleted store from the open file, and returns whether it had to. */
  rewriteIfDeleted(): boolean {
    const { path } = this;
    if (existsSync(path)) return false;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.new`, this.#sqlite.serialize(), { mode: 0o600, flush: true });
    // SQLite would apply the old file's log to the new file.
    for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
    renameSync(`${path}.new`, path);
    const sqlite = openDatabase(path);
    this.#sqlite.close();
    this.#sqlite = sqlite;
    this.#statements.clear();
    configureDatabase(sqlite);
    return true;
  }

  close(): void {
    this.#sqlite.close();
  }

  async #prepareDatabase(): Promise<void> {
    const integrityResult = this.#sqlite.pragma("quick_check(1)", { simple: true });
    if (integrityResult !== "ok")
      throw new Error(`the file is damaged (${String(integrityResult).split("\n").at(-1)})`);
    configureDatabase(this.#sqlite);
    const provider = { getMigrations: () => Promise.resolve(migrations) };
    const { error } = await new Migrator({ db: this.#db, provider }).migrateToLatest();
    if (/previously executed migration/.test(getErrorMessage(error))) {
      throw new PhuxError("store_failure", `the store ${this.path} is from a later phux`, {
        remedy: "use that version, or move the store away",
      });
    }
    if (error) throw error;

    const [stored] = this.#queryRows(this.#db.selectFrom("authority").selectAll());
    const newIdentity = {
      key: createDurableKey(),
      secret: createHexId(),
      last_terminal_id: 0,
      last_session_id: 0,
    };
    if (!stored) this.#runQuery(this.#db.insertInto("authority").values(newIdentity));
    this.#identity = stored ?? newIdentity;
  }

  #loadState(): OrganizationState {
    const readRecords = <Record extends { key: string }>(
      table: "sessions" | "resources",
      schema: Schema.Codec<Record>,
    ): Map<string, Record> => {
      const decodeRecord = Schema.decodeUnknownOption(Schema.fromJsonString(schema));
      const rows = this.#queryRows(this.#db.selectFrom(table).select(["key", "record"]));
      return new Map(
        rows.map(({ key, record }) => {
          const decoded = decodeRecord(record);
          if (decoded._tag === "Some") return [key, decoded.value];
          throw new Error(`the file is damaged (${table} row ${key} is unreadable)`);
        }),
      );
    };
    const sessions = readRecords("sessions", Session);
    const resources = readRecords("resources", Resource);

    const membershipChecks = [...sessions.values()].flatMap((session) =>
      [...getEntryLocations(session).keys()].map(
        (key) => resources.get(key)?.session === session.key,
      ),
    );
    if (membershipChecks.length !== resources.size || membershipChecks.includes(false)) {
      throw new Error("the file is damaged (the session layouts do not match the resources)");
    }
    const { last_terminal_id: terminal, last_session_id: session } = this.#identity;
    return { sessions, resources, counters: { terminal, session } };
  }

  #writeDraft({ sessions, resources, counters, receipt }: Draft): void {
    const db = this.#db;
    const lastIds = { last_terminal_id: counters.terminal, last_session_id: counters.session };
    this.#runQuery(db.updateTable("authority").set(lastIds));
    for (const [key, session] of sessions) {
      if (!session) this.#runQuery(db.deleteFrom("sessions").where("key", "=", key));
      else
        this.#runQuery(
          db.replaceInto("sessions").values({ key, record: serializeSession(session) }),
        );
    }
    for (const [key, resource] of resources) {
      const row = resource && { key, session: resource.session, record: JSON.stringify(resource) };
      if (!row) this.#runQuery(db.deleteFrom("resources").where("key", "=", key));
      else this.#runQuery(db.replaceInto("resources").values(row));
    }
    if (!receipt) return;
    const expiryCutoffMs = receipt.created_at_ms - limits.receiptAgeMs;
    this.#runQuery(db.deleteFrom("receipts").where("created_at_ms", "<=", expiryCutoffMs));
    const [added] = this.#queryRows(db.insertInto("receipts").values(receipt).returning("number"));
    this.#runQuery(
      db.deleteFrom("receipts").where("number", "<=", added!.number - limits.receipts),
    );
  }

  #queryRows<Row>(query: Compilable<Row>): Row[] {
    const { sql, parameters } = query.compile();
    return this.#getStatement(sql).all(...parameters) as Row[];
  }

  #runQuery(query: Compilable): void {
    const { sql, parameters } = query.compile();
    this.#getStatement(sql).run(...parameters);
  }

  #getStatement(sql: string): Database.Statement {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#sqlite.prepare(sql));
    return this.#statements.get(sql)!;
  }
}

function serializeSession(session: Session): string {
  const record = JSON.stringify(session);
  if (record.length <= limits.arrangementBytes) return record;
  throw new PhuxError(
    "layout_rejected",
    `session '${session.name}' has too many panes: its layout exceeds ${limits.arrangementBytes} bytes`,
    {
      remedy: "remove ended panes with `phux rm`, or use another session",
    },
  );
}
