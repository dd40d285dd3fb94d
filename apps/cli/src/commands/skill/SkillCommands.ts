import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";
import { skillScopes } from "./SkillScopes.ts";

const skill = defineVerb({
  path: "skill",
  aliases: ["--skill"],
  summary: "Print a guide to this CLI for coding agents, in SKILL.md format.",
  positionals: {
    scope: {
      description: "quick, agent, terminal, or full (the default).",
      value: values.defineChoice("SCOPE", skillScopes),
      optional: true,
    },
  },
  operations: [],
  examples: ["phux --skill=quick", "phux skill terminal"],
  json: { schemas: ["skill"] },
  async run({ scope = "full" }, cli) {
    const text = await (await import("./Skill.ts")).renderSkill(cli.registry, scope);
    return { document: { schema_version: 1, scope, text }, formatText: () => text };
  },
});

export const verbs = [skill];
