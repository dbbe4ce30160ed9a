// The text being written: its line numbers, its marks, and the draft that outlives the page.

import { editorId } from "../api.js";
import { byId, element, remembered } from "../dom.js";

const text = byId("text");
const gutter = byId("gutter");
const DRAFT = `draft.${editorId}`;

// A tab gets its own draft back, and a new tab the last one written. `kept` is the text as it was saved or run.
export const draft = JSON.parse(sessionStorage.getItem(DRAFT)) ?? remembered.get(DRAFT, { code: "", name: "", kept: "" });
let marks = { code: null, lines: [] };

function draw() {
  const count = draft.code.split("\n").length;
  while (gutter.children.length > count) gutter.lastChild.remove();
  for (let line = gutter.children.length + 1; line <= count; line++) gutter.append(element("div", "", line));
  for (const marked of gutter.querySelectorAll(".marked")) marked.className = "";
  if (marks.code === draft.code) for (const line of marks.lines) gutter.children[line - 1]?.classList.add("marked");
  gutter.scrollTop = text.scrollTop;
  byId("draft-name").textContent = draft.name || "Draft";
}

export function note(changes) {
  Object.assign(draft, changes);
  draw();
  sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  remembered.set(DRAFT, draft);
}

/** Puts other code in the draft's place, unless that would lose work that the person wants. */
export function load(code, name = "") {
  const safe = !draft.code.trim() || [draft.kept, code].includes(draft.code);
  if (!safe && !confirm("Your draft has been neither run nor saved. Replace it?")) return false;
  text.value = code;
  note({ code: text.value, name, kept: text.value });
  return true;
}

/** The marks show for as long as the text is the one that they are about. */
export function mark(code, lines) {
  marks = { code, lines };
  draw();
}

export function goTo(line, column) {
  const lines = text.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, above) => sum + above.length + 1, 0);
  const at = start + Math.min(column - 1, lines[line - 1]?.length ?? 0);
  text.setSelectionRange(at, at);
  text.focus();
  text.scrollTop = (line - 1) * gutter.firstChild.offsetHeight - text.clientHeight / 2;
}

text.value = draft.code;
text.addEventListener("input", () => note({ code: text.value }));
text.addEventListener("scroll", () => (gutter.scrollTop = text.scrollTop));
draw();
