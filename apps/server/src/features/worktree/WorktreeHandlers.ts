import { homedir } from "node:os";
import { Mutex } from "@phux/runtime/Mutex";
import { ClockService } from "@phux/runtime/Services";
import type { GitContext } from "@phux/workspace/Repository";
import {
  listWorktrees,
  createWorktree,
  openWorktree,
  removeWorktree,
  type Sessions,
} from "@phux/workspace/Worktrees";
import * as Effect from "effect/Effect";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { createWorktreeSessions } from "./WorktreeSessions.ts";

const createGitContext = ({ caller, signal }: Request): GitContext => ({
  cwd: caller?.cwd ?? homedir(),
  env: caller?.env ?? process.env,
  signal,
});

export const worktreeHandlers = Effect.gen(function* () {
  const createSessions = yield* createWorktreeSessions;
  // Changes are serialized, so that rolling back a failed one never removes another's worktree.
  const mutex = new Mutex(yield* ClockService);

  const createLockedHandler =
    <Input, Result>(
      change: (input: Input, git: GitContext, sessions: Sessions) => Promise<Result>,
    ) =>
    async (input: Input, request: Request): Promise<Result> => {
      const releaseLock = await mutex.acquireLock({ signal: request.signal });
      try {
        return await change(input, createGitContext(request), createSessions(request));
      } finally {
        releaseLock!();
      }
    };

  return defineHandlers({
    "worktree.new": createLockedHandler(createWorktree),
    "worktree.open": createLockedHandler(openWorktree),
    "worktree.remove": createLockedHandler(removeWorktree),
    "worktree.list": (input, request) =>
      listWorktrees(input, createGitContext(request), createSessions(request)),
  });
});
