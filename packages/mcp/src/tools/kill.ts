import { deriveTool } from "../Tool.ts";

export const killTools = [deriveTool("kill", { set: "panes", needsConfirmation: true })];
