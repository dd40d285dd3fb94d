import { limits } from "@phux/protocol/Limits";
import { readStdinText } from "../../output/Stdio.ts";
import * as shared from "../../parser/SharedArguments.ts";
import * as values from "../../parser/Values.ts";
import { defineVerb } from "../Verb.ts";

const inputTimeout = shared.createTimeoutFlag(
  "The timeout. Default: fail after 5 seconds in which the program reads no input.",
);

const sendKeys = defineVerb({
  path: "send-keys",
  summary: "Send text and named keys to a pane.",
  details: [
    "Key names are case-insensitive: Enter, Tab, BackTab, Escape, Space, Backspace, Delete, " +
      "Insert, Up, Down, Left, Right, Home, End, PageUp, PageDown and F1 to F12. Prefix C- " +
      "for Ctrl, M- for Alt and S- for Shift. Any other word is sent as text, with no " +
      "separator between words.",
    "With --json, pass the result's `position` to `phux wait --since`. Flags go before the " +
      "first key.",
  ],
  positionals: {
    target: shared.target,
    keys: {
      description: "Key names and text.",
      value: values.defineText("KEYS"),
      rest: "trailing",
    },
  },
  flags: {
    literal: { short: "l", description: "Send every word as text, including key names." },
    timeout: inputTimeout,
  },
  operations: ["send-keys"],
  examples: ["phux send-keys work 'npm run dev' Enter", "phux send-keys @3 C-c"],
  json: { schemas: ["send-keys"] },
  async run({ target, keys, literal, timeout }, cli) {
    const timeout_ms = await cli.connectWithTimeout(timeout);
    return { document: await cli.call("send-keys", { target, keys, literal, timeout_ms }) };
  },
});

const paste = defineVerb({
  path: "paste",
  summary: "Paste text into a pane, without pressing Enter.",
  positionals: {
    target: shared.target,
    text: {
      description: "The text to paste. Default: standard input.",
      value: values.defineText("TEXT"),
      optional: true,
    },
  },
  flags: {
    untrusted: { description: "Reject text that could run a command, such as multiple lines." },
    timeout: inputTimeout,
  },
  operations: ["paste"],
  examples: ["git diff | phux paste review", "phux paste @3 'some text'"],
  json: { schemas: ["paste"] },
  async run({ target, text: textArgument, untrusted, timeout }, cli) {
    const text = textArgument ?? (await readStdinText(limits.inputBytes));
    const timeout_ms = await cli.connectWithTimeout(timeout);
    return { document: await cli.call("paste", { target, text, untrusted, timeout_ms }) };
  },
});

export const verbs = [sendKeys, paste];
