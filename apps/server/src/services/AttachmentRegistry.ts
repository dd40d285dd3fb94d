import { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { Session } from "@phux/organization/Records";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { FocusTracker } from "./FocusTracker.ts";
import { HookDispatcher } from "./HookDispatcher.ts";

export type DetachReason = "detached" | "taken_over";

export interface AttachOptions {
  readonly session: Session;
  /** A read-only client never decides the focused pane. */
  readonly isReadOnly: boolean;
  /** True when the client reconnects after a server restart, which fires no hook. */
  readonly isResumed: boolean;
  readonly onSessionChange: (session: Session) => void;
  readonly onDetach: (reason: DetachReason) => void;
}

interface Attachment {
  readonly clientId: number;
  readonly options: AttachOptions;
  session: Session;
  paneId?: number | undefined;
}

/** The attached clients, by view id. The one that last sent input decides the focused pane. */
export class AttachmentRegistry {
  static readonly Service = Context.Service<AttachmentRegistry>("@phux/server/AttachmentRegistry");
  static readonly layer = Layer.effect(
    AttachmentRegistry.Service,
    Effect.gen(function* () {
      return new AttachmentRegistry(
        yield* OrganizationRepository.Service,
        yield* FocusTracker.Service,
        yield* HookDispatcher.Service,
      );
    }),
  );

  readonly #repository: OrganizationRepository;
  readonly #focus: FocusTracker;
  readonly #hooks: HookDispatcher;
  /** In order of last input. */
  readonly #attachments = new Map<string, Attachment>();
  #lastClientId = 0;

  constructor(repository: OrganizationRepository, focus: FocusTracker, hooks: HookDispatcher) {
    this.#repository = repository;
    this.#focus = focus;
    this.#hooks = hooks;
  }

  countClients(sessionKey: string): number {
    return [...this.#attachments.values()].filter(({ session }) => session.key === sessionKey)
      .length;
  }

  /** Replaces any attachment of `view`. Returns the function that detaches this one. */
  attachView(view: string, options: AttachOptions): () => void {
    this.#detachView(view, "taken_over");
    const attachment = { clientId: ++this.#lastClientId, options, session: options.session };
    this.#attachments.set(view, attachment);
    options.onSessionChange(options.session);
    if (!options.isResumed) this.#fireClientHook("client-attached", attachment);
    return () => {
      if (this.#attachments.get(view) === attachment) this.#detachView(view, "detached");
    };
  }

  /** Detaches the clients of each session that `isSelected` accepts. Returns their count. */
  detachClients(isSelected: (sessionKey: string) => boolean, reason: DetachReason): number {
    const selected = [...this.#attachments].filter(([, { session }]) => isSelected(session.key));
    for (const [view] of selected) this.#detachView(view, reason);
    return selected.length;
  }

  setViewFocus(view: string, session: Session, paneId: number | undefined): void {
    const attachment = this.#attachments.get(view);
    if (!attachment) return;
    if (session.key !== attachment.session.key) {
      attachment.session = session;
      attachment.options.onSessionChange(session);
    }
    if (paneId === attachment.paneId) return;
    attachment.paneId = paneId;
    this.recordInput(view);
    if (paneId === undefined) return;
    const context = { "client-id": attachment.clientId, "terminal-id": paneId };
    this.#hooks.fireHook("focus-changed", context);
  }

  /** Makes `view` the client that last sent input. */
  recordInput(view: string): void {
    const attachment = this.#attachments.get(view);
    if (!attachment || attachment.paneId === this.#focus.focusedPaneId) return;
    this.#attachments.delete(view);
    this.#attachments.set(view, attachment);
    this.#updateFocus();
  }

  #detachView(view: string, reason: DetachReason): void {
    const attachment = this.#attachments.get(view);
    if (!attachment) return;
    this.#attachments.delete(view);
    this.#updateFocus();
    this.#fireClientHook("client-detached", attachment);
    attachment.options.onDetach(reason);
  }

  #updateFocus(): void {
    const lastActive = [...this.#attachments.values()].findLast(
      ({ options }) => !options.isReadOnly,
    );
    this.#focus.setFocusedPane(lastActive?.paneId);
  }

  #fireClientHook(
    event: "client-attached" | "client-detached",
    { clientId, session }: Attachment,
  ): void {
    const { name } = this.#repository.sessions.get(session.key) ?? session;
    this.#hooks.fireHook(event, { "client-id": clientId, session: name });
  }
}
