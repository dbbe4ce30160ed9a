// The header that all of an Editor's pages share.

import { editorId, get, post, role } from "./api.js";
import { byId, newestOnly } from "./dom.js";
import { live, status } from "./live.js";
import { announceFile, attempt, disableUnsupported, offer, onPress, onSend, toast } from "./page.js";
import "./news.js";
import "./sharing.js";
import "./unread_errors.js";
import "./verify.js";

const pace = byId("pace");
const setPace = newestOnly((chosen) =>
  post("pace", { pace: chosen }).catch((problem) => {
    pace.value = status.pace;
    toast(problem.message);
  }),
);
pace.addEventListener("change", () => setPace(pace.value));

document.addEventListener("change", ({ target }) => {
  if (target.id === "bridge") attempt(target, () => post("bridge", { bridge: target.value || null }));
});

live.on("status", (message) => {
  pace.value = message.editor.pace;
  disableUnsupported(message);
});

const problemNotice = byId("editor-problem");
live.on("status", ({ editor: { state, detail } }) => {
  if (!problemNotice) return;
  problemNotice.hidden = !["blocked", "not-responding", "no-bridge", "not-running"].includes(state);
  problemNotice.lastElementChild.hidden = state !== "blocked";
  // Set once, or a screen reader would repeat it.
  if (problemNotice.firstChild.textContent !== detail) problemNotice.firstChild.textContent = detail;
});

const words = byId("report-form");
let openedWith = new FormData();

export async function describeReport(file) {
  const stored = await get("preview", { file });
  words.dataset.file = file;
  words.elements.title.value = stored.file.title ?? "";
  words.elements.note.value = stored.note ?? "";
  openedWith = new FormData(words);
  byId("report-words").showModal();
}

onPress("#save-report", async () => {
  const { id } = await post("save-report");
  const describe = offer("Add a title and note", () => describeReport(id));
  announceFile(editorId, "The report was saved.", id, ...(role === "owner" ? [describe] : []));
});

onSend(words, async () => {
  // Only what was edited here, since another tab may have changed the rest.
  const edited = [...new FormData(words)].filter(([name, value]) => value !== openedWith.get(name));
  const { id } = await post("retitle-report", { file: words.dataset.file, ...Object.fromEntries(edited) });
  byId("report-words").close();
  announceFile(editorId, "The report was saved with its title and note.", id);
});
