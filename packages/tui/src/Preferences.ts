import type { Config } from "@phux/config/Config";
import { getErrorMessage } from "@phux/protocol/PhuxError";
import { Bindings } from "./input/Bindings.ts";
import { type PluginAction, readPluginActions } from "./input/PluginActions.ts";

export interface Preferences {
  readonly config: Config;
  readonly bindings: Bindings;
  /** One message for each part of the configuration that was skipped. */
  readonly errors: readonly string[];
}

/** Skips invalid settings and lists them in `errors`, so that a typo never prevents attaching. */
export async function readPreferences(): Promise<Preferences> {
  const { defaultConfig, loadConfig } = await import("@phux/config/Config");
  const errors: string[] = [];
  let config = defaultConfig;
  let pluginActions: PluginAction[] = [];
  try {
    config = loadConfig();
    if (config.plugins.length > 0) pluginActions = await readPluginActions();
  } catch (error) {
    errors.push(getErrorMessage(error));
  }
  const bindings = new Bindings(config.keybindings, pluginActions);
  errors.push(...bindings.errors.map(({ path, message }) => `${path.join(".")}: ${message}`));
  return { config, bindings, errors };
}
