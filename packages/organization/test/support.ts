import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Draft, LayoutPosition } from "../src/Draft.ts";
import { OrganizationRepository } from "../src/OrganizationRepository.ts";
import { Store } from "../src/Store.ts";

export function createStorePath(): string {
  const directory = mkdtempSync(join(tmpdir(), "phux-store-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, "store.sqlite");
}

export async function openRepository(
  path = createStorePath(),
  logLines: string[] = [],
): Promise<OrganizationRepository> {
  const { store, state } = await Store.open(path);
  onTestFinished(() => store.close());
  return new OrganizationRepository(store, state, {
    log: (_level, message) => logLines.push(message),
  });
}

export const addPane = (draft: Draft, session: string, position: LayoutPosition, env = {}) =>
  draft.addResource(
    {
      session,
      name: null,
      durable: true,
      recipe: { argv: ["cat"], cwd: "/", env, cols: 80, rows: 24, retainSecs: 0 },
      activation: {
        number: 1,
        terminalId: draft.allocateTerminalId(),
        instance: "1".repeat(32),
        host: "2".repeat(32),
        state: "starting",
        outcome: null,
        endedAt: null,
        diagnostic: null,
        process: null,
        interrupted: false,
      },
    },
    position,
  );
