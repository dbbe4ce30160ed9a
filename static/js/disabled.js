// Controls that cannot be used, and why. They have aria-disabled, with the reason as their title, because
// neither a finger nor the keyboard can reach a control that has the `disabled` attribute.

import { element } from "./dom.js";

const DISABLED = ':is(button, input, select)[aria-disabled="true"]';
const GAP = 6;

const tip = Object.assign(element("p", "disabled-reason"), { popover: "manual", role: "tooltip" });
let explained = null;

/** Disables a control for `reason`, or enables it if there is none. */
export function disableFor(control, reason) {
  control.dataset.title ??= control.title;
  control.title = reason || control.dataset.title;
  control.ariaDisabled = reason ? "true" : null;
}

function hide() {
  explained = null;
  changes.disconnect();
  tip.remove();
}

/** Keeps the tip beside its control, for as long as what it says is true. */
function follow() {
  if (!explained) return;
  if (!explained.checkVisibility() || !explained.matches(DISABLED) || explained.title !== tip.textContent) return hide();
  const { left, top, bottom } = explained.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = bottom + GAP + tip.offsetHeight <= clientHeight;
  tip.style.left = `${Math.max(GAP, Math.min(left, clientWidth - GAP - tip.offsetWidth))}px`;
  tip.style.top = `${fitsBelow ? bottom + GAP : top - GAP - tip.offsetHeight}px`;
}

const changes = new MutationObserver(follow);

function explain(control) {
  hide();
  explained = control;
  tip.textContent = control.title;
  (control.closest("dialog") ?? document.body).append(tip);
  tip.showPopover();
  follow();
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["title", "aria-disabled", "open"] });
}

function refuse(event) {
  const control = event.target.closest(DISABLED);
  if (!control) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  explain(control);
}

// Before any other handler can act on it.
const first = (type, handle) => window.addEventListener(type, handle, { capture: true });

for (const type of ["mousedown", "click", "beforeinput"]) first(type, refuse);
first("keydown", (event) => {
  if (event.key === "Escape") hide();
  // A list opens and changes with no event that could be cancelled but the key's.
  else if (event.target.matches("select") && !/^(Tab|F\d+)$/.test(event.key) && !event.ctrlKey && !event.metaKey) refuse(event);
});
first("focusin", ({ target }) => target.matches(DISABLED) && explain(target));
for (const type of ["focusout", "pointerdown"]) first(type, hide);
for (const type of ["scroll", "resize"]) first(type, follow);
