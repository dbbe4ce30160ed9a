// Previewing an edit. Its text exists nowhere else, so the browser keeps it for each script.

import { editorId, get } from "../api.js";
import { disableFor } from "../disabled.js";
import { byId, remembered } from "../dom.js";
import { startJob } from "../jobs.js";
import { onPress, onSend } from "../page.js";
import { openScript } from "./source.js";

const VERSION = 1;
const CHANGED = "The script has changed on disk since this edit was begun. Discard the edit to start from the file.";
const NEWER = "A newer webpanel kept an edit of this script, which is left alone, so this one is not kept. Upgrade webpanel.";
const FULL = "The browser has no room to keep this edit. Copy it before you leave the page.";

const [dialog, form, note, discard] = ["previewing", "preview-form", "preview-note", "discard-preview"].map(byId);
const text = form.elements.source;
/** `base` is the file as it was when the edit was begun. */
let file, onDisk, base;

const key = () => `preview.${editorId}.${file}`;
const isNewer = () => remembered.get(key())?.version > VERSION;

function show(problem) {
  note.textContent = problem ?? (isNewer() ? NEWER : base === onDisk ? "" : CHANGED);
  note.hidden = !note.textContent;
  disableFor(discard, text.value === onDisk && "The text is the same as on disk.");
}

function keep() {
  const isEdited = text.value !== onDisk;
  if (!isEdited) base = onDisk;
  try {
    if (!isNewer()) remembered.set(key(), isEdited ? { version: VERSION, base, source: text.value } : null);
    show();
  } catch {
    show(FULL);
  }
}
text.addEventListener("input", keep);

onPress("#edit-preview", async () => {
  file = openScript();
  if (!file) throw new Error("Open the script that you want to edit first.");
  const { lines, warning } = await get("script", { file });
  if (warning) throw new Error(warning);
  onDisk = lines.join("\n");
  const edit = isNewer() ? null : remembered.get(key());
  [base, text.value] = edit ? [edit.base, edit.source] : [onDisk, onDisk];
  keep();
  dialog.showModal();
});

onPress("#discard-preview", () => {
  if (!confirm("Discard this edit, and start from the file on disk?")) return;
  text.value = onDisk;
  keep();
  text.focus();
});

onSend(form, async () => {
  await startJob("hot-preview", { file, source: text.value });
  dialog.close();
});
