import * as fc from "fast-check";

const replacementText = fc.oneof(
  fc.constantFrom(
    ..."\"'[]{}=.,#\\(\n\r".split(""),
    '"""',
    "[[",
    "-1",
    "1e999",
    "true",
    "__proto__",
  ),
  fc.string({ unit: "binary", maxLength: 3 }),
);

/** Generates copies of the TOML text `original` with up to three ranges deleted or replaced. */
export const createCorruptedText = (original: string): fc.Arbitrary<string> =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(original.length)), fc.nat(8), replacementText), {
      minLength: 1,
      maxLength: 3,
    })
    .map((edits) =>
      edits.reduce(
        (text, [offset, deleteCount, replacement]) =>
          text.slice(0, offset) + replacement + text.slice(offset + deleteCount),
        original,
      ),
    );
