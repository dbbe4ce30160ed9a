// Choosing a script, and showing it with its pause points.

import { editorId, get } from "../api.js";
import { byId, element, newestOnly, onClick, onSubmit, onTyped, remembered } from "../dom.js";
import { fill } from "../fragments.js";
import { toast } from "../page.js";

const MAX_NAMES = 200;
const LAST = `script.${editorId}`;

const [view, choice, search, matches] = ["script", "script-choice", "script-search", "script-names"].map(byId);
let names = [];
let marks = [];

export const openScript = () => byId("lines")?.dataset.script;
export const markAt = (line) => marks.find((mark) => mark.file === openScript() && mark.line === line);
const row = (line) => byId("lines")?.children[line - 1];

/** Without `line`, the file is read again and stays where it was scrolled to. */
export const showScript = newestOnly(async ({ file, line, outlined = true }) => {
  const isOther = file !== openScript();
  const sought = line ? outlined && line : (!isOther && view.querySelector(".sought")?.dataset.line);
  if (isOther || !line) await fill(view, "script", { file });
  if (isOther) view.scrollTo(0, 0);
  remembered.set(LAST, openScript() ?? null);
  byId("choose-script").firstElementChild.textContent = file;
  showMarks(marks);
  view.querySelector(".sought")?.classList.remove("sought");
  row(sought)?.classList.add("sought");
  if (!row(line)) return;
  const offset = row(line).getBoundingClientRect().top - view.getBoundingClientRect().top;
  if (offset < 0 || offset > view.clientHeight - 30) view.scrollTop += offset - view.clientHeight / 2;
});

export function showMarks(newest) {
  marks = newest;
  for (const marked of view.querySelectorAll("[data-state]")) delete marked.dataset.state;
  view.querySelector(".here")?.classList.remove("here");
  for (const { file, line, stopsAt, state, mine, holdsGame } of marks) {
    if (file !== openScript() || !row(line)) continue;
    if (holdsGame) row(stopsAt)?.classList.add("here");
    row(line).dataset.state = state;
    row(line).classList.toggle("theirs", !mine);
  }
}

/** The file may have been edited in another window. */
export const rereadScript = () => openScript() && showScript({ file: openScript() });
window.addEventListener("focus", rereadScript);

function listNames(list) {
  const wanted = search.elements[0].value.trim().toLowerCase();
  const found = names.filter((name) => name.toLowerCase().includes(wanted));
  const buttons = found.slice(0, MAX_NAMES).map((name) => {
    const button = element("button", "quiet code", name);
    button.dataset.file = name;
    return button;
  });
  const note = found.length > MAX_NAMES ? "There are more. Search for part of a name." : found.length ? "" : "No script was found.";
  list.replaceChildren(...buttons, element("p", "hint", note));
}

async function readNames(list) {
  try {
    names = (await get("scripts")).scripts;
    listNames(list);
  } catch (problem) {
    toast(problem.message);
  }
}

choice.addEventListener("opened", () => readNames(matches));
onTyped(search.elements[0], () => listNames(matches));
onSubmit(search, () => {
  listNames(matches);
  choice.querySelector("[data-file]")?.click();
});

onClick("button[data-file]", ({ dataset }) => {
  choice.close();
  view.focus({ preventScroll: true });
  showScript({ file: dataset.file, line: Number(dataset.at) });
});

if (remembered.get(LAST)) showScript({ file: remembered.get(LAST) });
else readNames(byId("first-scripts"));
