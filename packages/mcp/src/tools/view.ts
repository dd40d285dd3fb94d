import { deriveTool } from "../Tool.ts";

export const viewTools = [deriveTool("detach", { set: "layout", needsConfirmation: true })];
