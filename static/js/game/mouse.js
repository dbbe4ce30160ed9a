// While the game is streamed, the mouse's buttons and movement go as they happen.

import { newestOnly } from "../dom.js";
import { isSlip } from "./slip.js";

const BITS = { left: 1, right: 2, middle: 4 };

/** `report(button, place, sending)` shows what came of a press. Gives a test for the events that it takes. */
export function handleMouse(view, report) {
  const { listen, onLive, signal, mode, route, send, can, canvas, shown, isLocked, placeOf } = view;
  const held = new Set();
  let last;
  // The press that the pointer has not yet left.
  let down = null;

  const takes = (event) =>
    can("LivePointer") && event.pointerType !== "touch" && shown.id !== null && mode() !== "inspect" && route() !== "touch";

  // One move is on its way at a time. One that a press or a release has overtaken is left out.
  const move = newestOnly(async (place) => place === last && send({ kind: "move", ...place }, { quietly: !held.size }));

  function release(button) {
    if (held.delete(button)) send({ kind: "button", action: "up", button, ...last });
  }

  // A second button comes as a move, so each event's buttons are compared with those held.
  function follow(event) {
    if (!held.size && !takes(event)) return;
    if (down && (!held.size || !isSlip(down, event))) down = null;
    // A locked cursor sits in the middle of the Game view.
    if (!down) last = isLocked() ? { x: 0.5, y: 0.5, frame: shown.id } : placeOf(event);
    for (const [button, bit] of Object.entries(BITS)) {
      if (!(event.buttons & bit)) release(button);
      else if (button === ["left", "middle", "right"][event.button] && !held.has(button)) press(button, event);
    }
    // Passing over the picture takes the controls only in Drive.
    const isMove = event.type === "pointermove" && event.button < 0 && !isLocked() && !down;
    if (isMove && can("LivePointer") && (held.size || mode() === "drive")) move(last);
  }

  function press(button, event) {
    if (!isLocked()) canvas.setPointerCapture(event.pointerId);
    if (!held.size) down = event;
    held.add(button);
    const chosen = isLocked() || event.altKey ? "device" : route();
    report(button, last, send({ kind: "button", action: "down", button, route: chosen, ...last }));
  }

  const releaseAll = () => held.forEach(release);
  for (const type of ["pointerdown", "pointermove", "pointerup"]) listen(canvas, type, follow);
  listen(canvas, "pointercancel", releaseAll);
  listen(window, "blur", releaseAll);
  signal.addEventListener("abort", releaseAll);
  // The panel has let go of them already.
  onLive("close", () => held.clear());

  return takes;
}
