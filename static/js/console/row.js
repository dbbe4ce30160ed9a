// One row of the log.

import { role } from "../api.js";
import { copyBy, counted, element } from "../dom.js";
import { fill } from "../fragments.js";

// A closed row shows one line, and laying out the rest of a huge message would stall the tab.
const CLOSED_LENGTH = 1000;
const PLACE = /(?<=\(at |\] in )(.+\.cs):(\d+)|^(.+\.cs)\((\d+),\d+\)/i;

const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const entries = new WeakMap();
let lastTime = { second: 0, text: "" };

export const entryOf = (row) => entries.get(row);
export const firstSeq = (entry) => entry.first ?? entry.seq;

export function textOf({ message, spans, stack }) {
  return [spans?.map((span) => span.text).join("") ?? message, stack.trimEnd()].filter(Boolean).join("\n");
}

function timeOf(entry) {
  const second = Math.floor(entry.time);
  if (second !== lastTime.second) lastTime = { second, text: clock.format(second * 1000) };
  return lastTime.text;
}

function styled({ text, styles = "", color }) {
  const span = element("span", [...styles].join(" "), text);
  if (color) {
    span.classList.add("tinted");
    span.style.setProperty("--tint", color);
  }
  return span;
}

function messageOf({ message, spans = [{ text: message }] }, whole) {
  const shown = element("span", "message");
  let left = whole ? Infinity : CLOSED_LENGTH;
  for (const span of spans) {
    const text = span.text.slice(0, left);
    shown.append(span.styles || span.color ? styled({ ...span, text }) : text);
    left -= span.text.length;
    if (left < 0) {
      shown.append("… [shortened: click for more]");
      break;
    }
  }
  return shown;
}

export function makeRow(entry) {
  const head = element("div", "head", element("time", "", timeOf(entry)), messageOf(entry, false));
  const hiddenLines = entry.level === "panel" ? 0 : entry.message.trimEnd().split("\n").length - 1;
  if (hiddenLines) head.append(element("span", "rest", `+${counted(hiddenLines, "line")}`));
  if (entry.frame !== undefined) head.append(element("span", "game-frame", `frame ${entry.frame}`));
  const row = element("div", `entry ${entry.level === "panel" ? "panel-marker" : `${entry.level} has-more`}`, head);
  recount(row, entry);
  return row;
}

/** Makes a row stand for a run of repeats. */
export function recount(row, entry) {
  entries.set(row, entry);
  if (!entry.count) return;
  row.querySelector(".count")?.remove();
  row.firstChild.append(element("span", "count", `×${entry.count.toLocaleString("en")}`));
}

export function toggleRow(row) {
  const entry = entryOf(row);
  const open = row.classList.toggle("open");
  row.querySelector(".message").replaceWith(messageOf(entry, open));
  if (!open) return row.querySelector(".trace").remove();
  const copy = element("button", "copy", "Copy");
  copy.addEventListener("click", () => copyBy(copy, textOf(entry)));
  // A compiler message names its place itself, and so does an exception that was logged as text.
  const places = entry.message.split("\n").map((line) => line.match(PLACE));
  const stack = entry.stack.trimEnd().split(/\r?\n/).filter(Boolean);
  const frames = [...places.filter(Boolean).map((found) => linked(found)), ...stack.map(frameOf)];
  row.append(element("div", "trace", copy, ...momentOf(entry), ...(frames.length ? frames : [frameOf("No stack trace.")])));
}

/** Only a streamed line has a time of its own. */
function momentOf({ time, frame }) {
  if (frame === undefined) return [];
  const milliseconds = String(Math.round(time * 1000) % 1000).padStart(3, "0");
  return [element("div", "moment", `Logged at ${timeOf({ time })}.${milliseconds}, in frame ${frame}`)];
}

function frameOf(text) {
  const found = text.match(PLACE);
  return found ? linked(found, text.slice(0, found.index), text.slice(found.index + found[0].length)) : element("div", "", text);
}

function linked(found, before = "", after = "") {
  if (role !== "owner") return element("div", "", before, found[0], after);
  const link = element("button", "place", found[0]);
  const lines = element("div");
  link.addEventListener("click", async () => {
    if (lines.hasChildNodes()) return lines.replaceChildren();
    const place = { file: found[1] ?? found[3], line: found[2] ?? found[4] };
    await fill(lines, "source", place);
    (lines.querySelector(".here") ?? lines).scrollIntoView({ block: "nearest" });
  });
  return element("div", "", before, link, after, lines);
}
