// With clicks sent to the touch screen, the picture takes taps, swipes and pinches. Each goes when it is complete,
// unless the game is streamed: then the fingers go as they move.

import { newestOnly } from "../dom.js";
import { apart, isSlip } from "./slip.js";

const MOST_FINGERS = 10;
const WHEEL_REST_MS = 150;
const WHEEL_SPREAD = 0.2;

export function handleTouch(view) {
  const { part, listen, onLive, signal, mode, route, say, send, can, canvas, shown, placeOf, markClick } = view;
  const fingers = new Map();
  const streamed = new Map();
  // Where each streamed finger came down, until it has left that place.
  const resting = new Map();
  let wheel = null;

  const isOn = () => shown.id !== null && mode() !== "inspect" && route() === "touch";
  const spread = (a, b) => Math.min(1, apart(a, b) / canvas.clientWidth);

  async function perform(gesture) {
    markClick(gesture);
    const receipt = await send(gesture);
    if (receipt && !receipt.warning) say(`Sent a ${gesture.kind} at ${Math.round(receipt.pixel.x)}, ${Math.round(receipt.pixel.y)}`);
  }

  const sendFingers = () => send({ kind: "touch", fingers: [...streamed.values()], frame: shown.id });
  const sendMove = newestOnly(async () => streamed.size && can("LiveDevices") && sendFingers());

  function follow(event, id) {
    const { x, y } = placeOf(event);
    streamed.set(event.pointerId, { id, x, y });
  }

  function putDown(event) {
    const used = [...streamed.values()].map(({ id }) => id);
    const id = [...Array(MOST_FINGERS).keys()].find((each) => !used.includes(each));
    if (id === undefined) return;
    follow(event, id);
    resting.set(event.pointerId, event);
    markClick(placeOf(event));
    sendFingers();
  }

  function lift({ pointerId }) {
    resting.delete(pointerId);
    if (streamed.delete(pointerId)) sendFingers();
  }

  function liftAll() {
    if (!streamed.size) return;
    streamed.clear();
    sendFingers();
  }

  function gestureOf([first, second]) {
    const { down, last, place } = first;
    if (second) {
      const middle = { x: (place.x + second.place.x) / 2, y: (place.y + second.place.y) / 2 };
      return { kind: "pinch", ...place, ...middle, start: spread(down, second.down), end: spread(last, second.last) };
    }
    const seconds = Math.min(5, Math.max(0.1, (last.timeStamp - down.timeStamp) / 1000));
    const { x, y } = placeOf(last);
    return isSlip(down, last) ? { kind: "tap", ...place, seconds } : { kind: "swipe", ...place, to_x: x, to_y: y, seconds };
  }

  const handlers = {
    pointerdown(event) {
      canvas.setPointerCapture(event.pointerId);
      if (can("LiveDevices")) putDown(event);
      else fingers.set(event.pointerId, { down: event, last: event, place: placeOf(event) });
    },
    pointerup(event) {
      if (!fingers.has(event.pointerId)) return;
      fingers.get(event.pointerId).last = event;
      perform(gestureOf([...fingers.values()]));
      fingers.clear();
    },
    pointercancel: () => fingers.clear(),
    // A trackpad's pinch arrives as the wheel with Ctrl.
    wheel(event) {
      event.preventDefault();
      if (!event.ctrlKey) return;
      clearTimeout(wheel?.timer);
      wheel ??= { place: placeOf(event), zoom: 1 };
      wheel.zoom *= Math.exp(-event.deltaY / 200);
      wheel.timer = setTimeout(() => {
        perform({ kind: "pinch", ...wheel.place, start: WHEEL_SPREAD, end: Math.min(1, WHEEL_SPREAD * wheel.zoom) });
        wheel = null;
      }, WHEEL_REST_MS);
    },
  };

  // Ahead of the mouse's handlers, which then get nothing.
  for (const [type, handle] of Object.entries(handlers)) {
    const intercept = (event) => {
      if (!isOn()) return;
      event.stopPropagation();
      handle(event);
    };
    listen(part("picture-frame"), type, intercept, { capture: true, passive: false });
  }
  listen(canvas, "pointermove", (event) => {
    if (fingers.has(event.pointerId)) fingers.get(event.pointerId).last = event;
    if (!streamed.has(event.pointerId)) return;
    if (resting.has(event.pointerId) && isSlip(resting.get(event.pointerId), event)) return;
    resting.delete(event.pointerId);
    follow(event, streamed.get(event.pointerId).id);
    sendMove();
  });
  for (const type of ["pointerup", "pointercancel"]) listen(window, type, lift, { capture: true });
  listen(window, "blur", liftAll);
  signal.addEventListener("abort", liftAll);
  // The panel has let go of them already.
  onLive("close", () => streamed.clear());
}
