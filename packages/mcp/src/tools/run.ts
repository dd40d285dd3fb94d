import { defaultCommandSecs, deriveTool } from "../Tool.ts";

export const runTools = [deriveTool("run", { set: "panes", waitSecs: defaultCommandSecs })];
