/** The values of `phux mcp --tools`. */
export const toolSets = ["panes", "agents", "layout", "durable", "reporting", "plugins"] as const;
export type ToolSet = (typeof toolSets)[number];
