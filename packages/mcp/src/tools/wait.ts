import { defaultWaitSecs, deriveTool } from "../Tool.ts";

export const waitTools = [
  deriveTool("wait", {
    set: "panes",
    omit: ["from_line", "from_position"],
    waitSecs: defaultWaitSecs,
    checksOnce: true,
    toleratedErrors: ["timed_out"],
  }),
];
