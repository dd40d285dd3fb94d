export const skillScopes = ["quick", "agent", "terminal", "full"] as const;
export type SkillScope = (typeof skillScopes)[number];
