import { deriveTool } from "../Tool.ts";

export const inventoryTools = [
  deriveTool("ls", { set: "panes" }),
  deriveTool("pane.ls", { set: "panes" }),
];
