// Turns mouse and touch on the picture into clicks, long presses, drags and scrolls.

import { get } from "../api.js";
import { live } from "../live.js";
import { say, send } from "./input.js";
import { mode } from "./mode.js";
import { showLanding } from "./overlay.js";
import { canvas, placeOf, shown } from "./picture.js";

const BUTTONS = ["left", "middle", "right"];
const CLICKS = { left: "Click", middle: "Middle click", right: "Right click" };
const LONG_PRESS_SECONDS = 0.5;
const LONGEST_PRESS_SECONDS = 5;
const PIXELS_PER_NOTCH = 100;
const SLOP = { mouse: 5, pen: 8, touch: 10 };

let gesture = null;

live.on("click", showLanding);

export async function press(place, { button = "left", seconds = 0, route } = {}) {
  if (mode() === "inspect") return inspect(place);
  route ??= document.querySelector("#route :checked").value;
  // Only the keyboard's Enter comes this way.
  if (route === "touch") return send({ kind: "tap", ...place });
  const kind = seconds ? { kind: "long_press", seconds: Math.min(seconds, LONGEST_PRESS_SECONDS) } : { kind: "click" };
  const ring = showLanding(place);
  const receipt = await send({ ...kind, ...place, button, route });
  if (!receipt) ring.classList.add("failed");
  else if (!receipt.warning) say(`${seconds ? "Long press" : CLICKS[button]} ${landing(receipt)}`);
}

function landing({ pixel, hit, route, estimated }) {
  if (hit && estimated) hit = `about ${hit}`;
  const what = route === "ui" ? `${hit ?? "nothing"} · UI` : `${hit ?? "no collider"} · mouse device`;
  return `${Math.round(pixel.x)}, ${Math.round(pixel.y)} → ${what}`;
}

async function inspect(place) {
  try {
    const { hit } = await get("probe", place);
    say(hit ? `Picked ${hit.path}` : "There is no UI or 3D collider there.");
    // Only the pages that have Inspect have the hierarchy.
    if (hit) (await import("../objects.js")).reveal(hit.path, hit.ref);
  } catch (problem) {
    say(problem.message, true);
  }
}

async function startDrag() {
  gesture.kind = "drag";
  const receipt = await send({ kind: "drag", phase: "start", ...gesture.place });
  if (receipt && !receipt.warning) say(`Drag ${landing(receipt)}`);
}

function finish(event) {
  if (gesture?.kind === "drag") send({ kind: "drag", phase: "end", ...(event ? placeOf(event) : gesture.last) });
  gesture = null;
}

canvas.addEventListener("pointerdown", (event) => {
  const button = BUTTONS[event.button];
  if (shown.id === null || !button) return;
  if (document.pointerLockElement) {
    // A locked cursor sits in the middle of the Game view.
    press({ x: 0.5, y: 0.5, frame: shown.id }, { button, route: "device" });
  } else if (!gesture) {
    canvas.setPointerCapture(event.pointerId);
    gesture = { kind: "press", button, down: event, previous: event, place: placeOf(event), last: placeOf(event) };
  } else if (gesture.kind === "press") {
    gesture.kind = "two-fingers";
  }
});

canvas.addEventListener("pointermove", (event) => {
  if (gesture?.down.pointerId !== event.pointerId || mode() === "inspect") return;
  const { down, previous } = gesture;
  const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
  if (gesture.kind === "press" && gesture.button === "left" && distance > (SLOP[event.pointerType] ?? 5)) startDrag();
  Object.assign(gesture, { previous: event, last: placeOf(event) });
  if (gesture.kind === "drag") send({ kind: "drag", phase: "move", ...gesture.last });
  if (gesture.kind === "two-fingers") scroll(previous.clientX - event.clientX, previous.clientY - event.clientY);
});

canvas.addEventListener("pointerup", (event) => {
  if (gesture?.down.pointerId !== event.pointerId) return;
  const { kind, place, button, down } = gesture;
  const held = (event.timeStamp - down.timeStamp) / 1000;
  const route = event.altKey ? "device" : undefined;
  if (kind === "press") press(place, { button, route, seconds: held >= LONG_PRESS_SECONDS ? held : 0 });
  finish(event);
});

canvas.addEventListener("pointercancel", () => finish());
window.addEventListener("blur", () => finish());

function scroll(right, down) {
  if (right || down) send({ kind: "scroll", dx: right / PIXELS_PER_NOTCH, dy: down / PIXELS_PER_NOTCH });
}

canvas.addEventListener(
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

canvas.addEventListener("contextmenu", (event) => event.preventDefault());
// The middle button would start the browser's own scrolling.
canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
