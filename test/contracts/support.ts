import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { expect } from "vitest";
import type { Sandbox } from "../support/Sandbox.ts";

/** Fails if `document` lacks a field of `schema`, or has a field that `schema` lacks. */
export function expectToDecode(schema: Schema.Top, document: unknown, label: string): void {
  const result = Schema.decodeUnknownResult(schema as Schema.Decoder<unknown>, {
    onExcessProperty: "error",
  })(document);
  const problem = Result.isFailure(result) ? result.failure.message : undefined;
  expect(problem, `${label} returned ${JSON.stringify(document)}`).toBeUndefined();
}

/** Creates a git repository with one commit, and returns its path. */
export async function createRepository(sandbox: Sandbox): Promise<string> {
  const commit = "-c user.name=n -c user.email=n@example.com commit -q --allow-empty -m first";
  const result = await sandbox.runScript(`git init -q repo && git -C repo ${commit}`);
  expect(result).toMatchObject({ code: 0 });
  return `${sandbox.home}/repo`;
}
