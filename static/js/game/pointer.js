// Turns mouse and touch on the picture into clicks, long presses, drags and scrolls.

import { get } from "../api.js";
import { handleMouse } from "./mouse.js";
import { apart, isSlip } from "./slip.js";

const BUTTONS = ["left", "middle", "right"];
const CLICKS = { left: "Click", middle: "Middle click", right: "Right click" };
const LONG_PRESS_SECONDS = 0.5;
const LONGEST_PRESS_SECONDS = 5;
const PIXELS_PER_NOTCH = 100;
// Where there is nothing to drag, a press that ends this near, or on the UI that it began on, is still a click.
const NEAR_PIXELS = 30;
const NOTHING_TO_DRAG = ["refused", "unsupported"];

function describeHit({ pixel, hit, route, estimated }) {
  if (hit && estimated) hit = `about ${hit}`;
  const what = route === "ui" ? `${hit ?? "nothing"} · UI` : `${hit ?? "no collider"} · mouse device`;
  return `${Math.round(pixel.x)}, ${Math.round(pixel.y)} → ${what}`;
}

export function handlePointer(view, onPick) {
  const { editorId, listen, onLive, signal, mode, route: chosenRoute, say, send } = view;
  const { canvas, shown, isLocked, placeOf, markClick, targetAt } = view;
  let gesture = null;

  const isStreamed = handleMouse(view, (button, place, sending) => report(CLICKS[button], place, sending));
  onLive("click", markClick);

  async function press(place, { button = "left", seconds = 0, route } = {}) {
    if (mode() === "inspect") return inspect(place);
    route ??= chosenRoute();
    // Only the keyboard's Enter comes this way.
    if (route === "touch") return send({ kind: "tap", ...place });
    const kind = seconds ? { kind: "long_press", seconds: Math.min(seconds, LONGEST_PRESS_SECONDS) } : { kind: "click" };
    return report(seconds ? "Long press" : CLICKS[button], place, send({ ...kind, ...place, button, route }));
  }

  async function report(what, place, sending) {
    const ring = markClick(place);
    const receipt = await sending;
    if (!receipt) ring.classList.add("failed");
    else if (!receipt.warning) say(`${what} ${describeHit(receipt)}`);
  }

  async function inspect(place) {
    try {
      const found = await get("probe", place, editorId);
      const hit = found.hit ?? found.label;
      say(hit ? `Picked ${hit.path}` : "There is no UI or 3D collider there.");
      if (hit) onPick(hit.path, hit.ref);
    } catch (problem) {
      say(problem.message, true);
    }
  }

  /** Resolves to whether there was nothing to drag, so that the game got nothing. */
  async function startDrag(place) {
    let code;
    const receipt = await send({ kind: "drag", phase: "start", ...place }, { onError: (error) => ({ code } = error) });
    if (receipt && !receipt.warning) say(`Drag ${describeHit(receipt)}`);
    return NOTHING_TO_DRAG.includes(code);
  }

  function endsWhereItBegan({ down, place }, event) {
    const target = targetAt(place);
    return apart(down, event) <= NEAR_PIXELS || (target?.kind === "ui" && target === targetAt(placeOf(event)));
  }

  function finish(event) {
    if (gesture?.kind === "drag") send({ kind: "drag", phase: "end", ...(event ? placeOf(event) : gesture.last) });
    gesture = null;
  }

  listen(canvas, "pointerdown", (event) => {
    const button = BUTTONS[event.button];
    if (shown.id === null || !button || isStreamed(event)) return;
    if (isLocked()) {
      // A locked cursor sits in the middle of the Game view.
      press({ x: 0.5, y: 0.5, frame: shown.id }, { button, route: "device" });
    } else if (!gesture) {
      canvas.setPointerCapture(event.pointerId);
      gesture = { kind: "press", button, down: event, previous: event, place: placeOf(event), last: placeOf(event) };
    } else if (gesture.kind === "press") {
      gesture.kind = "two-fingers";
    }
  });

  listen(canvas, "pointermove", (event) => {
    if (gesture?.down.pointerId !== event.pointerId || mode() === "inspect") return;
    const { down, previous } = gesture;
    if (gesture.kind === "press" && gesture.button === "left" && !isSlip(down, event)) {
      Object.assign(gesture, { kind: "drag", foundNothing: startDrag(gesture.place) });
    }
    Object.assign(gesture, { previous: event, last: placeOf(event) });
    if (gesture.kind === "drag") send({ kind: "drag", phase: "move", ...gesture.last });
    if (gesture.kind === "two-fingers") scroll(previous.clientX - event.clientX, previous.clientY - event.clientY);
  });

  listen(canvas, "pointerup", async (event) => {
    if (gesture?.down.pointerId !== event.pointerId) return;
    const { kind, place, button, down, foundNothing } = gesture;
    const held = (event.timeStamp - down.timeStamp) / 1000;
    const route = event.altKey ? "device" : undefined;
    const mayBeClick = kind === "drag" && endsWhereItBegan(gesture, event);
    finish(event);
    if (kind === "press" || (mayBeClick && (await foundNothing))) {
      press(place, { button, route, seconds: held >= LONG_PRESS_SECONDS ? held : 0 });
    }
  });

  listen(canvas, "pointercancel", () => finish());
  listen(window, "blur", () => finish());
  signal.addEventListener("abort", () => finish());

  function scroll(right, down) {
    if (right || down) send({ kind: "scroll", dx: right / PIXELS_PER_NOTCH, dy: down / PIXELS_PER_NOTCH });
  }

  listen(
    canvas,
    "wheel",
    (event) => {
      // With Ctrl, the wheel zooms the page.
      if (mode() === "inspect" || event.ctrlKey) return;
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_NOTCH / 3;
      scroll(event.deltaX * unit, event.deltaY * unit);
    },
    { passive: false },
  );

  listen(canvas, "contextmenu", (event) => event.preventDefault());
  // The middle button would start the browser's own scrolling.
  listen(canvas, "mousedown", (event) => event.button === 1 && event.preventDefault());

  return { press };
}
