import { BindingConfig } from "@phux/config/Config";
import type { Problem } from "@phux/config/Problem";
import { decodeToml, locateErrors, readText } from "@phux/config/TomlFile";
import { Bindings } from "./input/Bindings.ts";

/** Returns the invalid and the unsupported bindings in the config `file`. */
export function checkBindings(file: string): { problems: Problem[]; warnings: Problem[] } {
  const text = readText(file).value ?? "";
  const config = decodeToml(BindingConfig, file, text, { unknownKeys: "ignore" }).value;
  const bindings = config && new Bindings(config.keybindings, []);
  return {
    problems: locateErrors(file, text, bindings?.errors ?? []),
    warnings: locateErrors(file, text, bindings?.warnings ?? []),
  };
}
