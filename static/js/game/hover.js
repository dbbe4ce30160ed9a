// The tip that says what a click would hit, for the pointer and for the keyboard.

import { get, role } from "../api.js";
import { element, newestOnly } from "../dom.js";

const REST_MS = 60;
const GAP = 14;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const nameOf = (hit) => (hit?.element ? `${hit.path} › ${hit.element}` : hit?.path);

export function handleHover(view) {
  const { editorId, part, listen, signal, status, mode, press } = view;
  const { canvas, shown, isLocked, placeOf, markHovered, targetAt, visibleTargets } = view;
  const tip = part("hover-tip");
  let current = null;
  let timer;
  let chosen = -1;

  function show(place, hit, isGuess, label = null) {
    const { width, height, top } = shown.geometry;
    const facts = [`${Math.round(place.x * width)}, ${Math.round(place.y * height + top)}`];
    if (hit) facts.push(hit.kind === "ui" ? "UI" : `layer ${hit.layer}`);
    if (hit?.distance) facts.push(`${hit.distance.toFixed(1)} m`);
    const name = nameOf(hit ?? label) ?? (isGuess ? "" : "No UI or 3D collider");
    const words = hit?.text || label?.text;
    if (hit && !hit.text && label) facts.push(`text of ${nameOf(label)}`);
    const quote = words ? [element("q", "", words)] : [];
    tip.replaceChildren(element("strong", "", name), ...quote, element("small", "", facts.join(" · ")));
    tip.hidden = false;
    const beside = (at, limit, size) => Math.max(0, at + GAP + size > limit ? at - GAP - size : at + GAP);
    tip.style.left = `${beside(place.x * canvas.clientWidth, canvas.clientWidth, tip.offsetWidth)}px`;
    tip.style.top = `${beside(place.y * canvas.clientHeight, canvas.clientHeight, tip.offsetHeight)}px`;
    markHovered(hit);
  }

  const askUnity = newestOnly(async (place) => {
    if (place !== current || !status.playing || status.pace === "hands-off" || role !== "owner") return;
    // A busy Editor is no news here: the guess from the outlines stays.
    const answer = await get("probe", { ...place, hover: true }, editorId).catch(() => null);
    if (answer && place === current) show(place, answer.hit, false, answer.label);
  });

  function point(place) {
    current = place;
    show(place, targetAt(place), true);
    clearTimeout(timer);
    timer = setTimeout(() => askUnity(place), REST_MS);
  }

  function hide() {
    current = null;
    tip.hidden = true;
    markHovered(null);
  }

  listen(canvas, "pointermove", (event) => {
    const hovering = shown.geometry && !event.buttons && event.pointerType !== "touch" && !isLocked();
    if (hovering) point(placeOf(event));
    else hide();
  });
  listen(canvas, "pointerleave", hide);
  listen(canvas, "blur", hide);
  signal.addEventListener("abort", hide);

  listen(canvas, "keydown", (event) => {
    const targets = visibleTargets();
    if (mode() === "drive" || !shown.geometry) return;
    if (event.key in STEPS && targets.length) {
      event.preventDefault();
      chosen = (chosen + STEPS[event.key] + targets.length) % targets.length;
      point({ ...targets[chosen].point, frame: shown.id });
    } else if (event.key === "Enter" && current) {
      press({ ...current, frame: shown.id });
    }
  });
}
