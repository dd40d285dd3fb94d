import { defaultConfig } from "@phux/config/Config";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Notifier } from "../src/terminal/Notifier.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm-kitty");
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function createNotifier(settings = {}) {
  const written = [];
  const notifier = new Notifier({ write: (text) => written.push(text) }, () => ({
    ...defaultConfig.notifications,
    ...settings,
  }));
  return {
    written,
    notify: (name, body) => notifier.setNotification(name, body && { title: name, body }),
  };
}

it("combines a burst into one later notification, without withdrawn entries", () => {
  const { written, notify } = createNotifier();
  for (const name of ["a", "b", "c", "d"]) notify(name, "finished");
  notify("b", undefined);
  expect(written).toEqual(["\x1b]99;;a: finished\x1b\\"]);
  vi.runAllTimers();
  expect(written.slice(1)).toEqual(["\x1b]99;;c: finished (and 1 more)\x1b\\"]);
});

it.for([
  ["bell", ["\x07"]],
  ["off", []],
])("mode %s", ([mode, expected]) => {
  const { written, notify } = createNotifier({ mode, sound: true });
  notify("a", "finished");
  expect(written).toEqual(expected);
});
