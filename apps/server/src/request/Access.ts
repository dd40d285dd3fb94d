import { coversSubject, type Grant, type Right, type Subject } from "@phux/protocol/Grant";
import type { Operation } from "@phux/protocol/Operation";
import { PhuxError } from "@phux/protocol/PhuxError";

/** Each list was imposed separately, and every list must allow an action. The owner has none. */
type GrantLists = readonly (readonly Grant[])[];

/**
 * The permissions of one request. Every pane and session that a handler receives has been checked
 * here, against the rights that the operation declares.
 */
export class Access {
  readonly #grantLists: GrantLists;
  readonly #requiredRights: readonly Right[];
  readonly #checkedResourceKeys = new Set<string>();

  constructor(grantLists: GrantLists, requiredRights: readonly Right[]) {
    this.#grantLists = grantLists;
    this.#requiredRights = requiredRights;
  }

  /** Throws, before any target is resolved, if `grantLists` allow `operation` on no target. */
  static admitOperation(grantLists: GrantLists, operation: Operation): Access {
    const access = new Access(grantLists, operation.rights);
    if (operation.scope === "server") access.checkAllowed({});
    const isGrantedAnywhere = (right: Right): boolean =>
      grantLists.every((grants) => grants.some(({ rights }) => rights.includes(right)));
    if (!operation.rights.every(isGrantedAnywhere)) throw access.#createDeniedError();
    return access;
  }

  /** Whether the client may learn that `subject` exists, which any right on it permits. */
  canSee(subject: Subject): boolean {
    return this.#grantLists.every((grants) =>
      grants.some((grant) => coversSubject(grant, subject)),
    );
  }

  isAllowed(subject: Subject): boolean {
    return this.#grantLists.every((grants) =>
      this.#requiredRights.every((right) =>
        grants.some((grant) => grant.rights.includes(right) && coversSubject(grant, subject)),
      ),
    );
  }

  checkAllowed(subject: Subject): void {
    if (!this.isAllowed(subject)) throw this.#createDeniedError();
    if (subject.resource) this.#checkedResourceKeys.add(subject.resource);
  }

  /** Whether the resource `key` has passed `checkAllowed`. */
  hasCheckedResource(key: string): boolean {
    return this.#checkedResourceKeys.has(key);
  }

  /** Returns the permissions for a part of the operation that requires other rights. */
  withRights(...rights: Right[]): Access {
    return new Access(this.#grantLists, rights);
  }

  #createDeniedError(): PhuxError {
    const rights = this.#requiredRights.join(", ");
    const message = `this connection's grant lacks the required rights: ${rights}`;
    return new PhuxError("permission_denied", message);
  }
}
