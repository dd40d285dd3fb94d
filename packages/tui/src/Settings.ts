import type { Config } from "@phux/config/Config";
import type { Bindings } from "./input/Bindings.ts";
import { createTheme, type Rgb, type Theme } from "./paint/Theme.ts";
import type { Preferences } from "./Preferences.ts";

/** The current config, bindings and theme. Do not cache them: each can be replaced at run time. */
export class Settings {
  #preferences: Preferences;
  #theme = createTheme(undefined, false);

  constructor(preferences: Preferences) {
    this.#preferences = preferences;
  }

  get config(): Config {
    return this.#preferences.config;
  }

  get bindings(): Bindings {
    return this.#preferences.bindings;
  }

  get theme(): Theme {
    return this.#theme;
  }

  setPreferences(preferences: Preferences): void {
    this.#preferences = preferences;
  }

  updateTheme(terminalBackground: Rgb | undefined): void {
    this.#theme = createTheme(terminalBackground, !process.env.NO_COLOR);
  }
}
