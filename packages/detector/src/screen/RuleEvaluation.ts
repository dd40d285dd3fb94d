import type { Explain } from "@phux/protocol/Detection";
import type { Manifest, Rule } from "../manifest/Manifest.ts";
import { collectEvidence, matchesPredicate } from "../manifest/Predicate.ts";
import { standardRegions } from "../manifest/Region.ts";
import { readDialog } from "./Dialog.ts";
import { type Layout, analyzeLayout } from "./Layout.ts";
import { getRegionRows } from "./Regions.ts";
import { isBlank, type Screen } from "./Screen.ts";

export interface RuleResult {
  /** The rule that decides the state. */
  readonly rule: Rule | undefined;
  /** Whether a `skip-state-update` rule matches, as in a pager. */
  readonly isFrozen: boolean;
}

const getTitleRank = (rule: Rule) => Number(rule.region.name === "title");

export function evaluateRules(manifest: Manifest, layout: Layout): RuleResult {
  const matchesRule = (rule: Rule) =>
    matchesPredicate(rule.match, getRegionRows(rule.region, layout));
  return {
    rule: manifest.rules
      .filter((rule) => rule.state !== null)
      .toSorted((a, b) => getTitleRank(b) - getTitleRank(a) || b.priority - a.priority)
      .find(matchesRule),
    isFrozen: manifest.rules.some((rule) => rule.freezes && matchesRule(rule)),
  };
}

/**
 * Evaluates `manifest` on one screen, and returns the text of every region and the result of every
 * rule. Unlike a `Tracker`, it applies no settling delay.
 *
 * @example
 * ```ts
 * explain(rulebook.get("claude"), { rows: ["hello"] }).fallback_reason; // "no rule matched"
 * ```
 */
export function explain(manifest: Manifest, screen: Screen): Explain {
  const layout = analyzeLayout(manifest, screen);
  const { rule, isFrozen } = evaluateRules(manifest, layout);
  const regions = [...standardRegions, ...manifest.rules.map(({ region }) => region)];
  const fallbackReason =
    manifest.rules.length > 0 ? "no rule matched" : "the manifest has no rules";
  return {
    kind: manifest.kind,
    name: manifest.name,
    ...(rule?.state ? { state: rule.state } : isFrozen ? {} : { fallback_reason: fallbackReason }),
    detector_state: isFrozen ? "frozen" : (rule?.state ?? "idle"),
    matched_rule: rule?.id ?? null,
    freeze: isFrozen,
    visible_idle: rule?.state === "idle" && rule.visibleIdle,
    dialog: readDialog(manifest, screen),
    regions: [...new Map(regions.map((region) => [region.text, region])).values()].map((region) => {
      const lines = getRegionRows(region, layout);
      return { region: region.text, empty: lines.every(isBlank), lines };
    }),
    evaluated_rules: manifest.rules.map(({ id, priority, region, state, match, ...flags }) => {
      const evidence = collectEvidence(match, getRegionRows(region, layout));
      return {
        id,
        priority,
        region: region.text,
        state,
        matched: evidence.matched,
        visible_idle: flags.visibleIdle,
        skip_state_update: flags.freezes,
        evidence,
      };
    }),
  };
}
