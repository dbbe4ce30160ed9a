// The grid and the outlined targets, drawn over the picture.

import { element, isPressed, onToggle, remembered, setPressed } from "../dom.js";

const COLUMNS = 8;
const MAX_TARGETS = 300;
// The ground or a backdrop: an outline around most of the picture says nothing.
const VAST = 0.35;

const percent = (fraction) => `${fraction * 100}%`;
const area = ({ bounds }) => bounds.width * bounds.height;

export function createOverlay({ root, part, listen, signal, canvas, socket, shown, wantOverlay }) {
  const toggle = part("grid-toggle");
  const hiddenLayers = new Set();
  const knownLayers = new Set();
  let targets = [];
  let selected = null;
  let selectedRef = "";

  const isWanted = () => isPressed(toggle) || selected !== null;
  // Unity is not asked for targets that nobody wants, so the last ones go stale.
  const currentTargets = () => (isWanted() ? targets : []);
  const isSelected = ({ path, ref }) => selected !== null && (selectedRef ? ref === selectedRef : `${path}/`.startsWith(`${selected}/`));

  const visibleTargets = () => currentTargets().filter((target) => !hiddenLayers.has(target.layer));

  /** A first guess from the outlines: the frontmost UI, or else the smallest collider. */
  function targetAt({ x, y }) {
    const holds = ({ bounds: b }) => x >= b.x && x <= b.x + b.width && y >= b.y && y <= b.y + b.height;
    const under = currentTargets().filter(holds);
    return under.find((target) => target.kind === "ui") ?? under.sort((a, b) => area(a) - area(b))[0];
  }

  function markHovered(hit) {
    const isHit = ({ path, ref, element: inner }) => path === hit?.path && (!ref || !hit.ref || ref === hit.ref) && inner === hit.element;
    for (const box of part("targets").children) box.classList.toggle("hovered", isHit(box.dataset));
  }

  /** Outlines an object, or the targets below it. With `ref`, only that one of the objects on the path. */
  function highlight(path, ref = "") {
    selected = path;
    selectedRef = ref;
    update();
  }

  function markClick({ x, y, name }) {
    const ring = element("div", "click-mark", ...(name ? [element("span", "", name)] : []));
    Object.assign(ring.style, { left: percent(x), top: percent(y) });
    part("overlay").append(ring);
    setTimeout(() => ring.remove(), 2000);
    return ring;
  }

  function drawGrid() {
    const { width, height, top } = shown.geometry;
    const step = Math.max(10, Math.round(Math.max(width, height) / COLUMNS / 10) * 10);
    const lines = [];
    const add = (kind, side, pixel, fraction) => {
      lines.push(element("div", kind, String(pixel)));
      lines.at(-1).style[side] = percent(fraction);
    };
    for (let x = step; x < width; x += step) add("column", "left", x, x / width);
    const first = (Math.floor(top / step) + 1) * step;
    for (let y = first; y < top + height; y += step) add("row", "top", y, (y - top) / height);
    part("grid-lines").replaceChildren(...lines);
  }

  function drawTargets() {
    const hovered = part("targets").querySelector(".hovered")?.dataset;
    const drawn = new Set([...targets.filter(isSelected), ...visibleTargets()]);
    const boxes = [...drawn].slice(0, MAX_TARGETS).map((target) => {
      const { x, y, width, height } = target.bounds;
      const box = element("div", `target ${target.kind}`, element("span", "", target.name));
      Object.assign(box.dataset, { path: target.path, ref: target.ref, element: target.element });
      box.classList.toggle("vast", area(target) > VAST);
      box.classList.toggle("selected", isSelected(target));
      box.style.setProperty("--x", x);
      box.style.setProperty("--y", y);
      Object.assign(box.style, { left: percent(x), top: percent(y), width: percent(width), height: percent(height) });
      return box;
    });
    part("targets").replaceChildren(...boxes.reverse());
    markHovered(hovered);
  }

  function listLayer(layer) {
    if (!knownLayers.size) part("layers").replaceChildren();
    knownLayers.add(layer);
    const box = Object.assign(element("input"), { type: "checkbox", checked: true });
    box.addEventListener("change", () => {
      hiddenLayers[box.checked ? "delete" : "add"](layer);
      drawTargets();
    });
    part("layers").append(element("label", "", box, layer || "Unnamed"));
  }

  function update() {
    root.classList.toggle("gridded", isPressed(toggle));
    wantOverlay(isWanted());
    drawTargets();
  }

  socket.on("targets", (message) => {
    targets = message.targets;
    for (const { layer } of targets) if (!knownLayers.has(layer)) listLayer(layer);
    drawTargets();
  });
  listen(canvas, "geometry", drawGrid);

  setPressed(toggle, remembered.get("grid", true));
  onToggle(toggle, (on) => {
    remembered.set("grid", on);
    update();
  }, signal);
  update();

  return { hiddenLayers, visibleTargets, targetAt, markHovered, highlight, markClick };
}
