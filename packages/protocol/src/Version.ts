import manifest from "../../../package.json" with { type: "json" };

export const version: string = manifest.version;

/** Peers with the same `major` are compatible. `features` lists later additions. */
export const wireVersion = { major: 1, minor: 0, patch: 0 } as const;

export const features = [
  "terminals",
  "metadata",
  "journal",
  "organization",
  "create_placement",
  "api_description",
  "grants",
  "restart",
  "fleet",
] as const;
