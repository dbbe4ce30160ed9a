// The tiles: what is shown, and which of them are selected.

import { editorId } from "../api.js";
import { byId, counted, isPressed, newestOnly, onClick, onToggle, onTyped } from "../dom.js";
import { fragment } from "../fragments.js";
import { swap } from "../swap.js";

const PAGE = 60;
const LOOK_AGAIN_MS = 1500;

const form = byId("browse");
export const chosen = new Set();
let offset = 0;
let drawn = "";

export const fileOf = (inside) => inside.closest("[data-file]").dataset.file;

export const draw = newestOnly(async () => {
  const query = { ...Object.fromEntries(new FormData(form)), offset, limit: PAGE };
  // A lost connection has its own message.
  const html = await fragment(isPressed(byId("show-trash")) ? "trash" : "files", query).catch(() => drawn);
  if (html !== drawn) swap((drawn = html));
  if (offset && offset >= byId("gallery").dataset.total) show(Math.max(0, offset - PAGE));
});

function show(from) {
  offset = from;
  byId("gallery-scroller").scrollTop = 0;
  draw();
}

export function unchoose(files = [...chosen]) {
  for (const file of files) chosen.delete(file);
  markChosen();
}

/** Only what is listed stays selected, so that no button acts on a file that is gone or out of view. */
function markChosen() {
  const boxes = [...document.querySelectorAll(".tile > input")];
  const listed = new Set(boxes.map(fileOf));
  for (const file of chosen) if (!listed.has(file)) chosen.delete(file);
  for (const box of boxes) box.checked = chosen.has(fileOf(box));
  byId("chosen").hidden = !chosen.size;
  byId("chosen-count").textContent = `${counted(chosen.size, "file")} selected`;
  const query = new URLSearchParams([...chosen].map((id) => ["files", id]));
  byId("download-chosen").href = `/editors/${editorId}/media/zip?${query}`;
}

onClick(".tile > input", (box) => {
  chosen[box.checked ? "add" : "delete"](fileOf(box));
  markChosen();
});
onClick("#choose-none", () => unchoose());
byId("gallery-scroller").addEventListener("htmx:afterSwap", markChosen);
onClick("[data-offset]", (button) => show(Number(button.dataset.offset)));
onTyped(form.elements.q, () => show(0));
// The search box also reports a change when it loses the focus.
form.addEventListener("change", ({ target }) => target === form.elements.q || show(0));
form.addEventListener("submit", (event) => event.preventDefault());
onToggle(byId("show-trash"), () => {
  unchoose();
  show(0);
});

setInterval(() => document.hidden || draw(), LOOK_AGAIN_MS);
draw();
