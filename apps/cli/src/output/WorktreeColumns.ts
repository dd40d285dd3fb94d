import type { Output } from "@phux/client";

type WorktreeEntry = Omit<Output<"worktree.list">["worktrees"][number], "session" | "bound">;

export const worktreeColumns = {
  "": ({ current }: WorktreeEntry) => (current ? "*" : ""),
  PATH: ({ path }: WorktreeEntry) => path,
  BRANCH: ({ branch, detached }: WorktreeEntry) => (detached ? "(detached)" : branch),
  HEAD: ({ head }: WorktreeEntry) => head?.slice(0, 10),
};
