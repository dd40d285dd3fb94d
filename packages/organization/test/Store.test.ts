import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { limits } from "@phux/protocol/Limits";
import Database from "better-sqlite3";
import { expect, it, onTestFinished } from "vitest";
import type { OrganizationRepository } from "../src/OrganizationRepository.ts";
import { Store } from "../src/Store.ts";
import { addPane, openRepository, createStorePath } from "./support.ts";

const storeReceipt = (
  repository: OrganizationRepository,
  idempotency_key: string,
  created_at_ms: number,
) =>
  repository.transact((draft) => {
    const location = { session: "s", resource: "r", arrangement: "a", entry: "e" };
    draft.receipt = { idempotency_key, digest: "d", ...location, created_at_ms };
  });

const listSiblingFiles = (path: string) =>
  readdirSync(dirname(path)).map((name) => join(dirname(path), name));

it("keeps a receipt for 24 hours", async () => {
  const repository = await openRepository();
  storeReceipt(repository, "key", 1000);
  expect(repository.store.findReceipt("key", 999 + limits.receiptAgeMs)).toBeDefined();
  expect(repository.store.findReceipt("key", 1000 + limits.receiptAgeMs)).toBeUndefined();
  storeReceipt(repository, "key", 1000 + limits.receiptAgeMs);
  expect(repository.store.findReceipt("key", 1000 + limits.receiptAgeMs)).toBeDefined();
});

it("keeps the newest 10,000 receipts", async () => {
  const repository = await openRepository();
  const sqlite = new Database(repository.store.path);
  sqlite.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ${limits.receipts})
    INSERT INTO receipts SELECT i, 'key' || i, 'd', 's', 'r', 'a', 'e', 1000 FROM n`);
  sqlite.close();
  expect(repository.store.findReceipt("key1", 1000)).toBeDefined();
  storeReceipt(repository, "newest", 1000);
  const retainedKeys = ["key1", "key2", "newest"].filter((key) =>
    repository.store.findReceipt(key, 1000),
  );
  expect(retainedKeys).toEqual(["key2", "newest"]);
});

it("hashes a request differently in each store", async () => {
  const [a, b] = [await openRepository(), await openRepository()];
  expect(a.store.computeDigest("request")).toBe(a.store.computeDigest("request"));
  expect(a.store.computeDigest("request")).not.toBe(b.store.computeDigest("request"));
});

it("creates private files, and erases a removed pane's environment", async () => {
  const repository = await openRepository();
  const listFiles = () => listSiblingFiles(repository.store.path);
  const listFilesWithSecret = () =>
    listFiles().filter((file) => readFileSync(file).includes("hunter2"));
  const { resource } = repository.transact((draft) =>
    addPane(draft, draft.createSession("s", true).key, { newWindow: null }, { KEY: "hunter2" }),
  );
  expect(listFilesWithSecret()).not.toEqual([]);
  expect(listFiles().map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
  repository.transact((draft) => draft.removeResource(resource));
  expect(listFilesWithSecret()).toEqual([]);
});

it("does not modify a store from a later release", async () => {
  const path = createStorePath();
  (await openRepository(path)).store.close();
  new Database(path)
    .exec("INSERT INTO kysely_migration VALUES ('999-later', '2999-01-01')")
    .close();
  const before = readFileSync(path);
  await expect(openRepository(path)).rejects.toThrow("is from a later phux");
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("logs a commit listener's error, and still returns from `transact` and calls later listeners", async () => {
  const logLines: string[] = [];
  const repository = await openRepository(createStorePath(), logLines);
  const committedNames: unknown[] = [];
  repository.onCommit(() => {
    throw new Error("listener failure");
  }, "state");
  repository.onCommit(({ sessions }) => committedNames.push(sessions[0]?.after?.name), "events");
  expect(repository.transact((draft) => draft.createSession("s", true)).name).toBe("s");
  expect(committedNames).toEqual(["s"]);
  expect(logLines).toEqual([expect.stringContaining("listener failure")]);
});

it("checks an open store, including its write-ahead log, without migrating it", async () => {
  const path = createStorePath();
  const sqlite = new Database(path);
  onTestFinished(() => void sqlite.close());
  sqlite.exec("PRAGMA journal_mode = WAL; CREATE TABLE unrelated (id)");
  await Store.checkReadable(path);
  expect(sqlite.prepare("SELECT name FROM sqlite_schema").pluck().all()).toEqual(["unrelated"]);

  await openRepository(path);
  sqlite.exec("INSERT INTO sessions VALUES ('key', '{}')");
  await expect(Store.checkReadable(path)).rejects.toThrow("sessions row key is unreadable");
});
