// The Tests page.

import { get } from "./api.js";
import { byId, newestOnly } from "./dom.js";
import { fill } from "./fragments.js";
import "./header.js";
import { onJob, showJob } from "./jobs.js";
import { live } from "./live.js";
import { onPress, onSend } from "./page.js";
import { REQUESTS, begin, keepChoices, showChoices } from "./verify.js";

const [form, verdict, earlier] = ["plan", "verdict", "earlier"].map(byId);
const fields = form.elements;
const isOurs = ({ kind }) => Object.hasOwn(REQUESTS, kind);
const lastExtras = {};

function showNotes() {
  fields.keep_play_settings.checked ||= fields.keep_play_settings.disabled;
  byId("play-settings").hidden = fields.mode.value !== "play";
  byId("stale-statics").hidden = fields.mode.value !== "play" || fields.keep_play_settings.checked;
}

showChoices();
showNotes();
form.addEventListener("input", () => {
  keepChoices();
  showNotes();
});

const showLacks = newestOnly(async () => {
  const { lacks } = await get("verify-options");
  const controls = [...form.querySelectorAll("[data-option], [value=category], [value=discard]")];
  const reasons = controls.map((control) => lacks[control.dataset.option ?? control.value]);
  controls.forEach((control, index) => (control.disabled = Boolean(reasons[index])));
  byId("lacks").textContent = reasons.filter(Boolean).join(" ");
  showNotes();
  keepChoices();
});

let bridge;
live.on("status", ({ editor }) => {
  if (bridge !== editor.bridge) showLacks();
  bridge = editor.bridge;
});

const listFiles = newestOnly(async () => {
  const { files } = await get("files", { kind: "tests" });
  const chosen = earlier.value;
  const first = new Option(files.length ? "Open a result file…" : "No NUnit result files yet", "");
  earlier.replaceChildren(first, ...files.map(({ id, name }) => new Option(name, id, false, id === chosen)));
  earlier.disabled = !files.length;
});

earlier.addEventListener("change", () => earlier.value && fill(verdict, "test-results", { file: earlier.value }));

async function start(kind, extras) {
  if (await begin(kind, extras)) verdict.scrollIntoView({ block: "nearest" });
}

onSend(form, () => start("run-tests"));
onPress("#compile-changed", () => start("compile", (lastExtras.compile = {})));
onPress("#force", () => start("compile", (lastExtras.compile = { force: true })));
onPress("#rerun-failed", ({ dataset }) => start("rerun-failed", (lastExtras["rerun-failed"] = JSON.parse(dataset.given))));
onPress("#take-over", ({ dataset: { kind } }) => start(kind, { ...lastExtras[kind], take_over: true }));

// A job that ran no tests leaves room for those that failed before it.
verdict.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target === verdict && byId("last-failures")) fill(byId("last-failures"), "last-failures");
});

listFiles();
showJob(verdict, isOurs);
onJob(isOurs, ({ state }) => {
  earlier.value = "";
  if (state !== "running") listFiles();
});
