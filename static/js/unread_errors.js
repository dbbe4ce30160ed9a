// Marks the tab's title from a new error in the Console until the Console is in front.

import { byId } from "./dom.js";
import { live } from "./live.js";
import { inTab } from "./tab.js";

const { title } = document;
let last = null;

function mark() {
  if (!last) return;
  const isReading = byId("log") && !document.hidden && document.hasFocus();
  // Errors from before the tab was opened are not new.
  const read = isReading ? last : inTab.get("errors", last);
  inTab.set("errors", read);
  const isUnread = last.seq > (last.history === read.history ? read.seq : 0);
  document.title = isUnread ? `(Error) ${title}` : title;
}

live.on("last-error", (message) => {
  last = message;
  mark();
});
window.addEventListener("focus", mark);
document.addEventListener("visibilitychange", mark);
