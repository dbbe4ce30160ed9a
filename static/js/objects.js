// The hierarchy and the inspector. The panel renders only the rows near the view, so any size of scene scrolls alike.

import { get } from "./api.js";
import { byId, element, newestOnly, onClick, onTyped } from "./dom.js";
import { editsSent } from "./editing.js";
import { fill, fragment, put } from "./fragments.js";
import { live } from "./live.js";
import { onPress, toast } from "./page.js";

const WINDOW = 120;
const MARGIN = 15;
const EMPTY = { ready: "Press Refresh to read the hierarchy.", away: "The hierarchy appears when Unity answers." };

const [tree, search, inspector] = ["tree", "object-search", "inspector"].map(byId);
const hint = inspector.firstElementChild;
const usualHint = hint.textContent;
const toggled = new Set();
let drawn = { offset: 0, total: 0 };
let rowHeight = 24;
let highlight;
let selected = null;
/** What the next drawing must also do: `refresh`, or `reveal` a path. */
let pending = {};
let readWhilePlaying = null;

const rows = () => [...tree.querySelectorAll("[data-id]")];
const selectedRow = () => rows().find((row) => row.dataset.id === selected?.id);

const tell = (problem) => byId("tree-problem").replaceChildren(...(problem ? [element("p", "notice", problem)] : []));

const draw = newestOnly(async () => {
  const middle = Math.floor((tree.scrollTop + tree.clientHeight / 2) / rowHeight);
  const offset = Math.max(0, middle - WINDOW / 2);
  const body = { q: search.value, toggled: [...toggled], offset, limit: WINDOW, ...pending };
  pending = {};
  tree.setAttribute("aria-busy", "true");
  try {
    const html = await fragment("tree", {}, { method: "POST", body });
    tell(null);
    place(html);
    if (body.refresh && !body.reveal) inspect();
  } catch (problem) {
    tell(problem.message);
    // The last object must not pass for the one that was picked.
    if (body.reveal) select({});
  } finally {
    tree.removeAttribute("aria-busy");
  }
});

function place(html) {
  const top = tree.scrollTop;
  put(tree, html);
  const list = tree.firstElementChild;
  drawn = JSON.parse(list.dataset.window);
  rowHeight = list.firstElementChild.offsetHeight || rowHeight;
  Object.assign(list.style, { paddingTop: `${drawn.offset * rowHeight}px`, height: `${drawn.total * rowHeight}px` });
  tree.scrollTop = top;
  if (drawn.revealed) {
    toggled.clear();
    for (const id of drawn.toggled) toggled.add(id);
    tree.scrollTop = drawn.revealed.row * rowHeight - tree.clientHeight / 2;
    const { id, path, matches } = drawn.revealed;
    select(id ? { id, path } : {});
    if (!id) hint.textContent = `${matches} objects have the path ${path}, and the panel cannot tell which one you picked. Choose it in the hierarchy.`;
  }
  markSelection();
}

function markSelection() {
  const chosen = selectedRow();
  for (const row of rows()) row.setAttribute("aria-selected", row === chosen);
  if (chosen) tree.setAttribute("aria-activedescendant", chosen.id);
  else tree.removeAttribute("aria-activedescendant");
}

const inspect = newestOnly(async () => {
  await editsSent();
  if (!selected?.path) return inspector.replaceChildren(hint);
  const { id, path } = selected;
  await fill(inspector, "object", { id });
  if (id === selected.id) highlight(path, inspector.querySelector("[data-twin]")?.dataset.twin);
});

function select({ id, path }) {
  selected = { id, path };
  hint.textContent = usualHint;
  markSelection();
  highlight(path || null);
  inspect();
}

function toggle(row) {
  if (!toggled.delete(row.dataset.place)) toggled.add(row.dataset.place);
  draw();
}

function refresh() {
  pending.refresh = true;
  return draw();
}

/** `outline(path, ref)` is then told of each selection. */
export function highlightWith(outline) {
  highlight = outline;
}

export function reveal(path, ref = "") {
  search.value = "";
  Object.assign(pending, { reveal: path, ref });
  return draw();
}

onClick("[data-id]", (row, { target, detail }) => {
  const opens = target.closest(".twisty") || detail === 2 || !row.dataset.path;
  if (opens && row.hasAttribute("aria-expanded")) toggle(row);
  else select(row.dataset);
}, tree);

function moveTo(row) {
  if (!row) return;
  select(row.dataset);
  row.scrollIntoView({ block: "nearest" });
}

function parentOf(row) {
  const level = (of) => Number(of.getAttribute("aria-level"));
  return rows().slice(0, rows().indexOf(row)).findLast((other) => level(other) < level(row));
}

const firstInView = () => rows()[Math.ceil(tree.scrollTop / rowHeight) - drawn.offset] ?? rows()[0];

tree.addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const row = selectedRow();
  const expanded = row?.getAttribute("aria-expanded");
  if (!row) moveTo(firstInView());
  else if (event.key === "ArrowUp") moveTo(row.previousElementSibling);
  else if (event.key === "ArrowDown") moveTo(row.nextElementSibling);
  else if (expanded === (event.key === "ArrowLeft" ? "true" : "false")) toggle(row);
  else if (event.key === "ArrowLeft") moveTo(parentOf(row));
  else if (expanded) moveTo(row.nextElementSibling);
});

tree.addEventListener("scroll", () => {
  const first = tree.scrollTop / rowHeight - MARGIN;
  const last = (tree.scrollTop + tree.clientHeight) / rowHeight + MARGIN;
  if (Math.max(0, first) < drawn.offset || Math.min(drawn.total, last) > drawn.offset + WINDOW) draw();
});

onTyped(search, () => {
  tree.scrollTop = 0;
  draw();
});
onPress("#refresh-tree", () => refresh());
onClick("#refresh-values", () => inspect());
onPress("#unity-selection", async () => {
  const { paths } = await get("selection");
  if (!paths.length) return toast("Nothing is selected in Unity.", 4);
  // It comes as a path, which a twin may have joined since the last reading.
  pending.refresh = true;
  await reveal(paths[0]);
  if (paths.length > 1) toast(`Showing the first of ${paths.length} selected objects.`, 4);
});

// Read when the page opens, and when Play Mode swaps the scene. Otherwise only on demand.
live.on("status", ({ editor, lacks }) => {
  if (editor.state === "not-running") readWhilePlaying = null;
  const mayRead = editor.state === "ready" && editor.pace !== "hands-off" && !lacks.Hierarchy;
  tree.dataset.empty = lacks.Hierarchy ?? EMPTY[editor.state === "ready" ? "ready" : "away"];
  if (!mayRead || readWhilePlaying === editor.playing) return;
  readWhilePlaying = editor.playing;
  refresh();
});
