// The second half of a double click never presses what the first half put under the pointer.

// A pointerdown does not say whether it is a second one, so on the picture these decide.
const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 10;

let first = null;

const meaningOf = (button) => [button.ariaLabel ?? button.textContent, button.ariaPressed, button.dataset.action].join();

/** A button that the socket has drawn anew is the same one if it has the same id. */
function isUnchanged(button) {
  const isSame = button === first.button || (button?.id && button.id === first.button.id);
  return isSame && meaningOf(button) === first.meaning;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onClick(event) {
  if (!event.isTrusted) return;
  const button = event.target.closest("button");
  if (event.detail < 2) first = button && { button, meaning: meaningOf(button), event };
  else if (first && !isUnchanged(button)) drop(event);
}

function onPointerDown(event) {
  if (!first || !event.target.matches("canvas") || document.pointerLockElement) return;
  const { timeStamp, clientX, clientY } = first.event;
  const distance = Math.hypot(event.clientX - clientX, event.clientY - clientY);
  if (event.timeStamp - timeStamp < DOUBLE_MS && distance < DOUBLE_PIXELS) drop(event);
}

/** A held Enter clicks again and again. */
function onKeyDown(event) {
  if (first && event.repeat && event.key === "Enter" && event.target.matches("button") && !isUnchanged(event.target)) {
    event.preventDefault();
  }
}

window.addEventListener("click", onClick, { capture: true });
window.addEventListener("pointerdown", onPointerDown, { capture: true });
window.addEventListener("keydown", onKeyDown, { capture: true });
