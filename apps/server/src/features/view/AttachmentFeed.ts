import type { Session } from "@phux/organization/Records";
import type { Input, Output } from "@phux/protocol/Catalog";
import { formatPaneId } from "@phux/protocol/Selector";
import type { Feed, Request } from "../../request/Request.ts";
import type { AttachmentRegistry } from "../../services/AttachmentRegistry.ts";

type AttachmentEvent = Output<"view.attach">;

/** The view is attached while the feed has a subscriber. It emits `attached`, then one end event. */
export function createAttachmentFeed(
  attachments: AttachmentRegistry,
  session: Session,
  { view, read_only = false, resumed = false }: Input<"view.attach">,
  request: Request,
): Feed<AttachmentEvent> {
  const recent = request.targets.listRecentTargets().map(({ id }) => formatPaneId(id));
  const queue: AttachmentEvent[] = [{ event: "attached", session: session.key, recent }];
  let isDetached = false;
  return {
    subscribe: (notifyReader) =>
      attachments.attachView(view, {
        session,
        isReadOnly: read_only,
        isResumed: resumed,
        onSessionChange: ({ key }) =>
          request.setResumeInput({ session: `^${key}`, takeover: false, resumed: true }),
        onDetach(event) {
          isDetached = true;
          queue.push({ event });
          notifyReader();
        },
      }),
    next() {
      const item = queue.shift();
      return item ? { item } : isDetached ? "end" : undefined;
    },
  };
}
