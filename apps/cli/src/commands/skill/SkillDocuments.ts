import { defineDocument } from "@phux/protocol/Fields";
import * as Schema from "effect/Schema";
import { skillScopes } from "./SkillScopes.ts";

export const skillDocuments = {
  skill: defineDocument({ scope: Schema.Literals(skillScopes), text: Schema.String }),
};
