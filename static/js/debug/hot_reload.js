// Applying, listing and reverting patches.

import { get } from "../api.js";
import { byId, element, newestOnly } from "../dom.js";
import { fill } from "../fragments.js";
import { onJob, showJob, startJob } from "../jobs.js";
import { live } from "../live.js";
import { asking, onPress, onSend } from "../page.js";
import { openScript, rereadScript } from "./source.js";

const [patches, dialog, form] = ["patches", "previewing", "preview-form"].map(byId);
/** Edits by file. They exist nowhere else, so they outlast the dialog. */
const drafts = new Map();
let listedIn = null;

const isPatching = (job) => job.kind === "hot-reload" || job.kind === "revert-patches";
const list = newestOnly(() => fill(patches, "patches"));

// Listing takes Unity's time, so it is done only when the list is likely to have changed.
live.on("status", ({ editor, epoch, lacks }) => {
  if (lacks.Patching) {
    patches.replaceChildren(element("p", "hint", lacks.Patching));
    listedIn = null;
  } else if (editor.state === "ready" && editor.pace !== "hands-off" && listedIn !== epoch) {
    listedIn = epoch;
    list();
  }
});
showJob(byId("reloaded"), isPatching);
onJob(isPatching, (job) => {
  if (job.state === "running" || listedIn === null) return;
  list();
  rereadScript();
});

onPress("#list-patches", () => list());
onPress("#apply-patches", () => startJob("hot-reload"));

onPress("#revert-patches", () => {
  const question = "This bridge reverts by stopping Play Mode and recompiling. Go on?";
  return asking("would-stop-play", question, (agreed) => startJob("revert-patches", { stop_play: agreed }));
});

onPress("#edit-preview", async () => {
  const file = openScript();
  if (!file) throw new Error("Open the script that you want to edit first.");
  const { lines, warning } = await get("script", { file });
  if (warning) throw new Error(warning);
  const onDisk = lines.join("\n");
  const draft = drafts.get(file);
  form.elements.source.value = draft?.onDisk === onDisk ? draft.source : onDisk;
  form.oninput = () => drafts.set(file, { onDisk, source: form.elements.source.value });
  form.dataset.script = file;
  dialog.showModal();
});

onSend(form, async () => {
  await startJob("hot-preview", { file: form.dataset.script, source: form.elements.source.value });
  dialog.close();
});
