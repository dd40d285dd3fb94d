import { deriveTool } from "../Tool.ts";

export const layoutTools = [
  deriveTool("resize", { set: "panes" }),
  deriveTool("rename", { set: "layout" }),
  deriveTool("insert-pane", { set: "layout", rename: { split: "direction" } }),
  deriveTool("move-pane", { set: "layout", rename: { split: "direction" } }),
  deriveTool("swap-pane", { set: "layout" }),
];
