import type { VerbDeclaration } from "./Syntax.ts";

export interface VerbGroup<Verb> {
  /** The heading in `phux --help`. Groups with the same title are listed together. */
  readonly title: string;
  /** The first word of each verb and alias, so that routing does not load the other groups. */
  readonly firstWords: readonly string[];
  readonly loadModule: () => Promise<{ readonly verbs: readonly Verb[] }>;
}

/** Every verb, in groups that are loaded on demand. */
export class VerbRegistry<Verb extends VerbDeclaration = VerbDeclaration> {
  readonly groups: readonly VerbGroup<Verb>[];
  readonly firstWords: readonly string[];

  constructor(groups: readonly VerbGroup<Verb>[]) {
    this.groups = groups;
    this.firstWords = groups.flatMap(({ firstWords }) => firstWords);
  }

  /** Loads the verbs of the groups for which `includesGroup` is true. */
  async loadVerbs(
    includesGroup: (group: VerbGroup<VerbDeclaration>) => boolean = () => true,
  ): Promise<Verb[]> {
    const groups = this.groups.filter(includesGroup);
    const modules = await Promise.all(groups.map(({ loadModule }) => loadModule()));
    return modules.flatMap(({ verbs }) => verbs);
  }

  /** Loads every verb, grouped by the headings of `phux --help`. */
  loadHelpSections(): Promise<{ title: string; verbs: Verb[] }[]> {
    return Promise.all(
      [...new Set(this.groups.map(({ title }) => title))].map(async (title) => ({
        title,
        verbs: await this.loadVerbs((group) => group.title === title),
      })),
    );
  }
}
