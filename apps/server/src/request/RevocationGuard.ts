import type { OrganizationRepository } from "@phux/organization/OrganizationRepository";
import type { Operation } from "@phux/protocol/Operation";
import { PhuxError } from "@phux/protocol/PhuxError";
import type { Request } from "./Request.ts";

/** Cancels an open request when its pane moves out of the sessions that its grant covers. */
export class RevocationGuard {
  readonly #openRequests = new Set<Request>();

  constructor(repository: OrganizationRepository) {
    repository.onCommit(({ resources }) => {
      for (const { before, after } of resources) {
        if (!before || !after || before.session === after.session) continue;
        const subject = { session: after.session, resource: after.key };
        for (const request of this.#openRequests) {
          const { access } = request;
          if (!access.hasCheckedResource(after.key) || access.isAllowed(subject)) continue;
          this.#openRequests.delete(request);
          request.cancel();
        }
      }
    }, "requests");
  }

  guardRequest<Result>(
    request: Request,
    operation: Operation,
    result: Promise<Result>,
  ): Promise<Result> {
    if (request.client.grants.length === 0) return result;
    this.#openRequests.add(request);
    return result
      .catch((error: PhuxError) => {
        if (this.#openRequests.has(request)) throw error;
        const message = "the target pane moved to a session outside this connection's grant";
        throw new PhuxError("no_such_target", message, {
          outcome: operation.lostReply === "repeat" ? undefined : "unknown",
          bytes_written: error.bytes_written,
        });
      })
      .finally(() => this.#openRequests.delete(request));
  }
}
