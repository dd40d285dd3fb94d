// Never edit a released migration. Add a new one.
import type { Generated, Kysely } from "kysely";
import type { Migration } from "kysely/migration";
import type { StoredReceipt } from "./Records.ts";

export interface Tables {
  /** This table has exactly one row. */
  authority: { key: string; secret: string; last_terminal_id: number; last_session_id: number };
  sessions: { key: string; record: string };
  resources: { key: string; session: string; record: string };
  receipts: StoredReceipt & { number: Generated<number> };
}

export const migrations: Record<string, Migration> = {
  "001-organization": {
    async up({ schema }: Kysely<unknown>) {
      await schema
        .createTable("authority")
        .addColumn("key", "text", (column) => column.primaryKey())
        .addColumn("secret", "text", (column) => column.notNull())
        .addColumn("last_terminal_id", "integer", (column) => column.notNull())
        .addColumn("last_session_id", "integer", (column) => column.notNull())
        .execute();
      await schema
        .createTable("sessions")
        .addColumn("key", "text", (column) => column.primaryKey())
        .addColumn("record", "text", (column) => column.notNull())
        .execute();
      await schema
        .createTable("resources")
        .addColumn("key", "text", (column) => column.primaryKey())
        .addColumn("session", "text", (column) => column.notNull())
        .addColumn("record", "text", (column) => column.notNull())
        .execute();
      await schema
        .createTable("receipts")
        .addColumn("number", "integer", (column) => column.primaryKey().autoIncrement())
        .addColumn("idempotency_key", "text", (column) => column.notNull().unique())
        .addColumn("digest", "text", (column) => column.notNull())
        .addColumn("session", "text", (column) => column.notNull())
        .addColumn("resource", "text", (column) => column.notNull())
        .addColumn("arrangement", "text", (column) => column.notNull())
        .addColumn("entry", "text", (column) => column.notNull())
        .addColumn("created_at_ms", "integer", (column) => column.notNull())
        .execute();
      await schema.createIndex("receipts_by_age").on("receipts").column("created_at_ms").execute();
    },
  },
};
