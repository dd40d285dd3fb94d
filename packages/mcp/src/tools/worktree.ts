import { deriveTool } from "../Tool.ts";

export const worktreeTools = [
  deriveTool("worktree.new", { set: "layout", startsServer: true }),
  deriveTool("worktree.open", { set: "layout", startsServer: true }),
  deriveTool("worktree.list", { set: "layout", startsServer: true, effect: "reads" }),
  deriveTool("worktree.remove", { set: "layout", startsServer: true, needsConfirmation: true }),
];
