import { deriveTool } from "../Tool.ts";

export const resourceTools = [
  deriveTool("resource.show", { set: "durable" }),
  deriveTool("relaunch", { set: "durable" }),
  deriveTool("rm", { set: "durable", needsConfirmation: true }),
];
