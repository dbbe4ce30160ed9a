// The Console's filters and commands.

import { disableFor } from "../disabled.js";
import { actionUrl, editorId, request } from "../api.js";
import {
  byId, copyText, counted, isPressed, onClick, onToggle, onTyped, remembered, saveFile, setPressed,
} from "../dom.js";
import { live } from "../live.js";
import { onPress, toast } from "../page.js";
import { entryOf, textOf } from "./row.js";
import { log, resume, showNewest } from "./window.js";

const levels = [...document.querySelectorAll("[data-level]")];
const [search, collapse, wrap, markers] = ["log-search", "collapse", "log-wrap", "log-markers"].map(byId);
const waitingText = log.dataset.empty;

let history = null;
let newest = 0;
let floor = 0;

function filter() {
  const shown = levels.filter(isPressed).map((button) => button.dataset.level);
  return {
    q: search.value,
    regex: byId("log-regex").checked,
    stacks: byId("log-stacks").checked,
    // An empty list would mean all levels.
    levels: markers.checked || !shown.length ? [...shown, "panel"] : shown,
    collapse: isPressed(collapse),
    gaps: markers.checked,
    // They come as often as plain logs do, and would bury the errors.
    inputs: shown.includes("log") || !shown.length,
    floor,
  };
}

function apply() {
  const filtering = search.value || !levels.every(isPressed);
  const quiet = floor ? "Cleared. New lines appear here, and the menu brings back the old ones." : waitingText;
  log.dataset.empty = filtering ? "No line matches. Change the search or the level filters." : quiet;
  disableFor(byId("unclear-view"), !floor && "No lines were cleared.");
  showNewest(filter());
}

function clearUpTo(seq) {
  floor = seq;
  sessionStorage.setItem(`webpanel.floor.${editorId}.${history}`, floor);
  apply();
}

live.on("status", (message) => {
  if (message.history === history) return;
  history = message.history;
  clearUpTo(Number(sessionStorage.getItem(`webpanel.floor.${editorId}.${history}`)));
});
live.on("open", () => history && resume());

live.on("counts", ({ counts, last }) => {
  newest = last;
  for (const button of levels) {
    const { level } = button.dataset;
    button.textContent = counted(counts[level], level);
    button.classList.toggle(level, counts[level] > 0);
  }
});

onTyped(search, apply);
for (const button of levels) onToggle(button, apply);
for (const box of [markers, byId("log-regex"), byId("log-stacks")]) box.addEventListener("change", apply);

setPressed(collapse, remembered.get("collapse", false));
onToggle(collapse, (on) => {
  remembered.set("collapse", on);
  apply();
});

wrap.checked = log.classList.toggle("wrapped", remembered.get("wrap", false));
wrap.addEventListener("change", () => {
  remembered.set("wrap", log.classList.toggle("wrapped", wrap.checked));
  apply();
});

onClick("#clear-view", () => clearUpTo(newest));
onClick("#unclear-view", () => clearUpTo(0));

onPress("#copy-log", async () => {
  await copyText([...log.children].map(entryOf).map(textOf).join("\n"));
  toast(`Copied ${counted(log.childElementCount, "line")}. Download gets them all.`, 4);
});

onPress("[data-download]", async (button) => {
  const format = button.dataset.download;
  const response = await request(actionUrl("log-file", { ...filter(), format }));
  saveFile(await response.blob(), format === "text" ? "console.txt" : "console.jsonl");
});
