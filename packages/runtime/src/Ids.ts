const pool = new Uint8Array(1024);
let poolOffset = pool.length;

/**
 * Returns `byteCount` random bytes as lower-case hexadecimal. Uses the global `crypto`, so that
 * importing this module loads nothing and works outside Node.
 */
export function createHexId(byteCount = 16): string {
  // One call for each id would cost 25 µs, a noticeable part of a `run`.
  if (poolOffset + byteCount > pool.length) {
    crypto.getRandomValues(pool);
    poolOffset = 0;
  }
  const bytes = pool.subarray(poolOffset, (poolOffset += byteCount));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
