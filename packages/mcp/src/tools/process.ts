import { deriveTool } from "../Tool.ts";

export const processTools = [
  deriveTool("procs", { set: "panes" }),
  deriveTool("signal", {
    set: "panes",
    description: "Signal a pane's foreground job. All but freeze and resume need `confirm`.",
    needsConfirmation: ({ signal }) => signal !== "freeze" && signal !== "resume",
  }),
];
