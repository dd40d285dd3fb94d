/** Imported lazily, so that `agent hook` and other calls that print no table stay fast. */
export const importAgentText = () => import("./AgentText.ts");
