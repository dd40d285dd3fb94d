import type { PhuxError } from "@phux/protocol/PhuxError";
import type { Context } from "../Context.ts";
import type { Reply } from "../output/Reply.ts";
import type { Arguments, Flags, Positionals, VerbDeclaration } from "../parser/Syntax.ts";
import type { Document, DocumentName } from "./Documents.ts";

/** A verb's declaration and handler. The handler can print only the documents in `json.schemas`. */
export interface Verb<
  P = Positionals,
  F = Flags,
  Name extends DocumentName = DocumentName,
> extends VerbDeclaration<P, F, Name> {
  /** Transforms every error of the verb, including usage errors. */
  readonly mapError?: (error: PhuxError) => PhuxError;
  run(
    args: Arguments<P, F>,
    cli: Context<Document<NoInfer<Name>>>,
  ): Promise<Reply<Document<NoInfer<Name>>>>;
}

export const defineVerb = <
  const P extends Positionals = {},
  const F extends Flags = {},
  Name extends DocumentName = never,
>(
  verb: Verb<P, F, Name>,
): Verb => verb as unknown as Verb;

/** Returns `verb` with a check that rejects `-m`. */
export const restrictToLocalMachine = (verb: Verb): Verb => ({
  ...verb,
  run(args, cli) {
    cli.requireLocalMachine();
    return verb.run(args, cli);
  },
});
