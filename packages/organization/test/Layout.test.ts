import { limits } from "@phux/protocol/Limits";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import type { Draft } from "../src/Draft.ts";
import type { OrganizationRepository } from "../src/OrganizationRepository.ts";
import { listEntries, type EntryTree } from "../src/Trees.ts";
import { addPane, openRepository, createStorePath } from "./support.ts";

const editArbitrary = fc.record({
  kind: fc.constantFrom("session", "window", "split", "split", "move", "swap", "remove", "reorder"),
  a: fc.nat(30),
  b: fc.nat(30),
  orientation: fc.constantFrom("side_by_side", "stacked"),
  ratio: fc.constantFrom(0.5, 0.3, 0.01, 0.99, 0.25, 0, 1, NaN),
});

/** Applies an edit, and returns the change in the pane count. */
function applyEdit(
  repository: OrganizationRepository,
  draft: Draft,
  { kind, a, b, orientation, ratio },
): number {
  const pickItem = <Item>(items: Iterable<Item>, index: number) =>
    [...items][index % [...items].length];
  const session = pickItem(repository.sessions.values(), a);
  const [first, second] = [a, b].map((index) => pickItem(repository.resources.values(), index));
  if (kind === "session" || !session || !first || !second) {
    addPane(draft, draft.createSession(`s${a}`, b % 2 === 0).key, { newWindow: null });
    return 1;
  }
  const beside = { beside: second.key, orientation, ratio };
  if (kind === "window") addPane(draft, session.key, { newWindow: null });
  if (kind === "split") addPane(draft, second.session, beside);
  if (kind === "move") draft.moveResource(first.key, beside);
  if (kind === "swap") draft.swapResources(first.key, second.key);
  if (kind === "remove") draft.removeResource(first.key);
  if (kind === "reorder")
    draft.moveWindow(session.key, pickItem(session.windows, b)?.id ?? "", a % 3);
  return { window: 1, split: 1, remove: -1 }[kind] ?? 0;
}

const listRatios = (tree: EntryTree): number[] =>
  tree.kind === "pane" ? [] : [tree.ratio, ...listRatios(tree.first), ...listRatios(tree.second)];

const cloneState = ({ sessions, resources, counters }: OrganizationRepository) =>
  structuredClone({ sessions, resources, counters });

function expectValidLayout({ sessions, resources }: OrganizationRepository): void {
  const layoutMembers = [...sessions.values()].flatMap(({ key, windows, keepEmpty }) => {
    expect(keepEmpty || windows.length > 0).toBe(true);
    expect(new Set(windows.map(({ id }) => id)).size).toBe(windows.length);
    const ratios = windows.flatMap(({ root }) => listRatios(root));
    expect(ratios.every((ratio) => ratio > 0 && ratio < 1)).toBe(true);
    return windows.flatMap(({ root }) => listEntries(root)).map(({ resource }) => resource + key);
  });
  const members = Array.from(resources.values(), ({ key, session }) => key + session);
  expect(layoutMembers.sort()).toEqual(members.sort());
}

it("keeps every pane in exactly one layout entry, after any edits and after reopening", async () => {
  const property = fc.asyncProperty(
    fc.array(editArbitrary, { maxLength: 50, size: "max" }),
    async (edits) => {
      const path = createStorePath();
      const repository = await openRepository(path);
      let paneCount = 0;
      for (const edit of edits) {
        const before = cloneState(repository);
        try {
          paneCount += repository.transact((draft) => applyEdit(repository, draft, edit));
        } catch (error) {
          expect(error).toBeInstanceOf(PhuxError);
          expect(cloneState(repository)).toEqual(before);
        }
        expectValidLayout(repository);
        expect(repository.resources.size).toBe(paneCount);
      }
      expect(cloneState(await openRepository(path))).toEqual(cloneState(repository));
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.PHUX_TEST_SEED ?? 1),
    numRuns: Number(process.env.PHUX_TEST_RUNS ?? 30),
  });
});

it("refuses splits that nest too deep, and a session that is too large to store", async () => {
  const path = createStorePath();
  const repository = await openRepository(path);
  const session = repository.transact((draft) => draft.createSession("s", true)).key;
  const addResource = (draft: Draft, position) => addPane(draft, session, position).resource;
  let beside = repository.transact((draft) => addResource(draft, { newWindow: null }));
  const splitPane = () =>
    repository.transact((draft) =>
      addResource(draft, { beside, orientation: "stacked", ratio: 0.5 }),
    );
  for (let depth = 0; depth < limits.layoutDepth; depth++) beside = splitPane();
  expect(splitPane).toThrow(`at most ${limits.layoutDepth} deep`);

  const newWindow = "w".repeat(limits.nameBytes);
  const addExcessPanes = (draft: Draft) => {
    for (let index = 0; index < limits.arrangementBytes / newWindow.length; index++)
      addResource(draft, { newWindow });
  };
  expect(() => repository.transact(addExcessPanes)).toThrow("too many panes");
  expect((await openRepository(path)).resources.size).toBe(limits.layoutDepth + 1);
});
