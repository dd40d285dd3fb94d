import { deriveTool } from "../Tool.ts";

export const spawnTools = [
  deriveTool("new", { set: "panes", startsServer: true }),
  deriveTool("spawn", { set: "panes" }),
];
