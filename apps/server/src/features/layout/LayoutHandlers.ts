import { checkRatio } from "@phux/organization/Draft";
import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import { getEntryLocations } from "@phux/organization/Trees";
import type { Input } from "@phux/protocol/Catalog";
import { PhuxError } from "@phux/protocol/PhuxError";
import * as Effect from "effect/Effect";
import { getSplitOrientation } from "../../request/PanePlacement.ts";
import { defineHandlers, type Request } from "../../request/Request.ts";
import { minCols } from "../../services/PaneLauncher.ts";
import { ScreenRegistry } from "../../services/ScreenRegistry.ts";

type MoveDestination = Pick<Input<"move-pane">, "target" | "split" | "ratio">;

/** These operations report a selector with no match as a usage error: `code`, with exit code 2. */
function resolveOrThrowUsageError<Result>(
  resolveSelector: () => Result,
  code: "selector_miss" | "no_such_target",
): Result {
  try {
    return resolveSelector();
  } catch (error) {
    const hasNoMatch = error instanceof PhuxError && error.code === "no_such_target";
    throw hasNoMatch ? error.with({ exit_code: 2 }, code) : error;
  }
}

export const layoutHandlers = Effect.gen(function* () {
  const repository = yield* OrganizationRepository.Service;
  const screens = yield* ScreenRegistry.Service;

  const resolveLayoutPane = (selector: string, { targets, access }: Request) => {
    const { id, resource } = resolveOrThrowUsageError(
      () => targets.resolveResource(selector),
      "selector_miss",
    );
    access.checkAllowed({ session: resource.session });
    return { id, key: resource.key, session: repository.sessions.get(resource.session)! };
  };

  const planMove = (
    sourceSelector: string,
    { target, split = "horizontal", ratio = 0.5 }: MoveDestination,
    request: Request,
  ) => {
    checkRatio(ratio);
    const source = resolveLayoutPane(sourceSelector, request);
    const anchor = resolveLayoutPane(target, request);
    const position = { beside: anchor.key, orientation: getSplitOrientation(split), ratio };
    const commitMove = () => {
      repository.transact((draft) => draft.moveResource(source.key, position));
      const destination = { session_id: anchor.session.id, target_terminal_id: anchor.id };
      return { schema_version: 1, ...destination, direction: split, ratio } as const;
    };
    return { source, anchor, commitMove };
  };

  return defineHandlers({
    rename({ session, new_name }, { targets }) {
      const { key, name } = resolveOrThrowUsageError(
        () => targets.resolveSession(session),
        "no_such_target",
      );
      repository.transact((draft) => draft.renameSession(key, new_name));
      return { schema_version: 1, session: new_name, previous: name, key };
    },

    async resize({ target, cols, rows }, { targets }) {
      const pane = targets.resolvePane(target);
      const size = screens.getViewSize(pane) ?? { cols: Math.max(minCols, cols), rows };
      await pane.resizeTerminal(size.cols, size.rows);
      const applied = { cols: pane.grid.cols, rows: pane.grid.rows };
      const held = applied.cols === cols && applied.rows === rows;
      return { schema_version: 1, terminal_id: pane.id, requested: { cols, rows }, applied, held };
    },

    "insert-pane"(input, request) {
      const { source, anchor, commitMove } = planMove(input.new_pane, input, request);
      if (source.session !== anchor.session) {
        const sessions = `'${source.session.name}' and '${anchor.session.name}'`;
        const message = `@${source.id} and @${anchor.id} are in different sessions, ${sessions}`;
        throw new PhuxError("cross_session", message);
      }
      const { window } = getEntryLocations(source.session).get(source.key)!;
      if (window.root.kind !== "pane" && source.id !== anchor.id) {
        throw new PhuxError("pane_already_in_layout", `@${source.id} is already part of a split`);
      }
      return { ...commitMove(), operation: "insert-pane", new_terminal_id: source.id };
    },

    "move-pane"(input, request) {
      const { source, anchor, commitMove } = planMove(input.source, input, request);
      const result = {
        ...commitMove(),
        operation: "move-pane",
        source_terminal_id: source.id,
      } as const;
      if (source.session === anchor.session) return result;
      return { ...result, source_session_id: source.session.id, cross_session: true };
    },

    "swap-pane"(input, request) {
      const first = resolveLayoutPane(input.first, request);
      const second = resolveLayoutPane(input.second, request);
      repository.transact((draft) => draft.swapResources(first.key, second.key));
      return {
        schema_version: 1,
        operation: "swap-pane",
        session_id: first.session.id,
        first_terminal_id: first.id,
        second_terminal_id: second.id,
      };
    },
  });
});
