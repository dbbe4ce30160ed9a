// Puts pushed fragments into the page, without taking a click or the focus from the person using it.

import htmx from "../vendor/htmx.js";
import { byId, parsed } from "./dom.js";

const postponed = new Map();
let origins = new Map();
let pressed = null;
let lostFocus = null;

export function swap(html, root = document) {
  const [{ id }] = parsed(html);
  const target = root.querySelector(`#${CSS.escape(id)}`);
  // Its element may be in a fragment that is still waiting, but never in another Editor's part of the page.
  if (!target && root !== document) return;
  // A button that is replaced between press and release gets no click. Later fragments wait too, to keep the order.
  if (postponed.size || target?.contains(pressed)) {
    postponed.delete(id);
    postponed.set(id, [html, root]);
  } else if (target) {
    if (target.contains(document.activeElement)) lostFocus = document.activeElement.id;
    htmx.swap(target, html, { swapStyle: "outerHTML" });
    // A control that was away for a while takes the focus again when it is back.
    if (lostFocus && document.activeElement === document.body) byId(lostFocus)?.focus({ preventScroll: true });
    showElapsed();
  }
}

function resume() {
  const fragments = [...postponed.values()];
  pressed = null;
  postponed.clear();
  for (const [html, root] of fragments) swap(html, root);
}

/** Each start is placed on the page's own clock once, so that setting the system's does not move it. */
function showElapsed() {
  const known = origins;
  origins = new Map();
  for (const time of document.querySelectorAll("time[data-since]")) {
    const { since } = time.dataset;
    origins.set(since, known.get(since) ?? performance.now() - Math.max(0, Date.now() - since * 1000));
    const seconds = Math.floor((performance.now() - origins.get(since)) / 1000);
    time.textContent = seconds < 1 ? "" : seconds < 120 ? ` · ${seconds} s` : ` · ${Math.floor(seconds / 60)} min`;
  }
}

document.addEventListener("pointerdown", (event) => {
  lostFocus = null;
  pressed = event.button === 0 ? event.target.closest("a, button:enabled") : null;
});
// The click comes just after the release.
for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(end, () => setTimeout(resume));
}
document.addEventListener("focusin", () => (lostFocus = null));
setInterval(showElapsed, 500);
