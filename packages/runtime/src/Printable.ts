const unprintable = /[\p{Cc}\p{Zl}\p{Zp}]/gu;
// Joiners stay, because emoji and several scripts need them.
const invisible = /(?![\u200c\u200d])\p{Cf}/gu;

/** Converts untrusted `text` to one line without control or invisible characters. */
export const toPrintable = (text: string): string =>
  text.replace(unprintable, " ").replace(invisible, "");

const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** JSON leaves DEL, C1 controls and direction overrides as they are, and terminals obey them. */
export const toPrintableJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escapeCharacter);
