// The tip that says what a click would hit, for the pointer and for the keyboard.

import { get, role } from "../api.js";
import { byId, element, newestOnly } from "../dom.js";
import { status } from "../live.js";
import { mode } from "./mode.js";
import { markHovered, targetAt, visibleTargets } from "./overlay.js";
import { canvas, placeOf, shown } from "./picture.js";
import { press } from "./pointer.js";

const REST_MS = 60;
const GAP = 14;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const tip = byId("tip");
let current = null;
let timer;
let chosen = -1;

function show(place, hit, isGuess) {
  const { width, height, top } = shown.geometry;
  const facts = [`${Math.round(place.x * width)}, ${Math.round(place.y * height + top)}`];
  if (hit) facts.push(hit.kind === "ui" ? "UI" : `layer ${hit.layer}`);
  if (hit?.distance) facts.push(`${hit.distance.toFixed(1)} m`);
  const name = hit?.path ?? (isGuess ? "" : "No UI or 3D collider");
  tip.replaceChildren(element("strong", "", name), element("small", "", facts.join(" · ")));
  tip.hidden = false;
  const beside = (at, room, size) => Math.max(0, at + GAP + size > room ? at - GAP - size : at + GAP);
  tip.style.left = `${beside(place.x * canvas.clientWidth, canvas.clientWidth, tip.offsetWidth)}px`;
  tip.style.top = `${beside(place.y * canvas.clientHeight, canvas.clientHeight, tip.offsetHeight)}px`;
  markHovered(hit);
}

const askUnity = newestOnly(async (place) => {
  if (place !== current || !status.playing || status.pace === "hands-off" || role !== "owner") return;
  // A busy Editor is no news here: the guess from the outlines stays.
  const answer = await get("probe", { ...place, hover: true }).catch(() => null);
  if (answer && place === current) show(place, answer.hit, false);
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

canvas.addEventListener("pointermove", (event) => {
  const hovering = shown.geometry && !event.buttons && event.pointerType !== "touch" && !document.pointerLockElement;
  if (hovering) point(placeOf(event));
  else hide();
});
canvas.addEventListener("pointerleave", hide);
canvas.addEventListener("blur", hide);

canvas.addEventListener("keydown", (event) => {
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
