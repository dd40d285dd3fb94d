import { randomBytes } from "node:crypto";

const base32 = "abcdefghijklmnopqrstuvwxyz234567";

/** Returns 128 random bits as unpadded base32. The last digit holds only three bits. */
export const createDurableKey = (): string =>
  Array.from(
    randomBytes(26),
    (byte, index) => base32[byte & (index === 25 ? 0b11100 : 0b11111)],
  ).join("");
