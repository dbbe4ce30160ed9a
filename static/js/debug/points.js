// Arming pause points, following their hits, and adding watches.

import { editorId, post } from "../api.js";
import { byId, newestOnly, onClick } from "../dom.js";
import { fill } from "../fragments.js";
import { showJob, startJob } from "../jobs.js";
import { attempt, onPress, onSend, toast } from "../page.js";
import { Socket } from "../socket.js";
import { markAt, openScript, showMarks, showScript } from "./source.js";

const [form, offer, hit, watching] = ["arming", "needs-debug", "hit", "watching"].map(byId);
const hint = hit.firstElementChild;
const socket = new Socket(`/ws/editors/${editorId}/debug`).servePage();
let marks = [];
/** The point in the Hit panel. Without a sequence, its newest hit is followed. */
let chosen = null;
/** What waits for the switch to Debug. */
let refused = null;

const markOf = (id) => marks.find((mark) => mark.id === id);

const showHit = newestOnly(async () => {
  if (!markOf(chosen?.id)) return hit.replaceChildren(hint);
  await fill(hit, "pause-point-hit", chosen);
});

function choose({ id, file, stopsAt }, outlined = true) {
  chosen = { id };
  showHit();
  if (file) showScript({ file, line: stopsAt, outlined });
}

socket.on("marks", (message) => {
  const isNews = (mark) => mark.lastHit !== (markOf(mark.id)?.lastHit ?? 0) || mark.arming !== markOf(mark.id)?.arming;
  const stops = message.marks.filter((mark) => mark.pauses && mark.lastHit && isNews(mark));
  chosen ??= message.marks.filter((mark) => mark.mine).map(({ id }) => ({ id }))[0];
  const before = JSON.stringify(markOf(chosen?.id));
  marks = message.marks;
  showMarks(marks);
  if (stops.length) choose(stops.reduce((one, other) => (one.lastHit > other.lastHit ? one : other)), false);
  // An earlier hit that is being read stays, while a trace goes on.
  else if (before !== JSON.stringify(markOf(chosen?.id)) && !(chosen.sequence && markOf(chosen.id))) showHit();
});

async function arm(spec) {
  offer.hidden = true;
  byId("switched").replaceChildren();
  try {
    chosen = { id: (await post("arm-pause-point", spec)).id };
    showHit();
  } catch (problem) {
    if (problem.code !== "needs-debug") throw problem;
    refused = spec;
    offer.hidden = false;
  }
}

function armLine(line) {
  const { mode, seconds, keep } = form.elements;
  if (!openScript()) throw new Error("Open a script first.");
  return arm({ file: openScript(), line, mode: mode.value, seconds: Number(seconds.value), keep: keep.checked });
}

onClick("#lines button", (button) => {
  const line = Number(button.dataset.line);
  const mark = markAt(line);
  if (!getSelection().isCollapsed && button.contains(getSelection().focusNode)) return;
  if (mark && !mark.mine && mark.state !== "expired") {
    choose(mark);
    toast("That pause point is someone else's, so it is left alone.", 5);
  } else {
    attempt(button, () => (mark?.state === "armed" ? post("remove-pause-point", { id: mark.id }) : armLine(line)));
  }
});

onSend(form, () => armLine(form.elements.line.valueAsNumber));

onPress("[data-arms]", ({ dataset }) => arm(JSON.parse(dataset.arms)));
onClick("[data-point]", (button) => choose(markOf(button.dataset.point)));
onClick("[data-hit]", ({ dataset }) => {
  chosen = { id: chosen.id, ...(dataset.hit && { sequence: dataset.hit }) };
  showHit();
});

onPress("#switch-to-debug", async () => {
  await startJob("switch-to-debug", { then_arm: refused });
  offer.hidden = true;
});
showJob(byId("switched"), (job) => job.kind === "switch-to-debug");

onSend(watching, async () => {
  await post("add-watch", { expression: watching.elements.expression.value });
  watching.reset();
});
