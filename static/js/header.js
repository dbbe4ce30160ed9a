// The header that all of an Editor's pages share.

import { editorId, get, post, role } from "./api.js";
import { byId, element, newestOnly } from "./dom.js";
import { live, status } from "./live.js";
import { attempt, offer, onPress, onSend, toast } from "./page.js";
import "./sharing.js";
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

live.on("status", ({ editor, lacks }) => {
  pace.value = editor.pace;
  for (const control of document.querySelectorAll("[data-needs]")) {
    const reason = lacks[control.dataset.needs];
    control.dataset.title ??= control.title;
    control.disabled = Boolean(reason);
    control.title = reason ?? control.dataset.title;
  }
});

const trouble = byId("trouble");
live.on("status", ({ editor: { state, detail } }) => {
  if (!trouble) return;
  trouble.hidden = !["blocked", "not-responding", "no-bridge", "not-running"].includes(state);
  trouble.lastElementChild.hidden = state !== "blocked";
  // Set once, or a screen reader would repeat it.
  if (trouble.firstChild.textContent !== detail) trouble.firstChild.textContent = detail;
});

/** Says that a file was made, with a link to it. */
export function announce(message, file, ...extras) {
  const link = element("a", "button", "Open");
  link.href = `/editors/${editorId}/files#${new URLSearchParams({ file })}`;
  toast(message, 15, ...extras, link);
}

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
  announce("The report was saved.", id, ...(role === "owner" ? [describe] : []));
});

onSend(words, async () => {
  // Only what was edited here, since another tab may have changed the rest.
  const edited = [...new FormData(words)].filter(([name, value]) => value !== openedWith.get(name));
  const { id } = await post("retitle-report", { file: words.dataset.file, ...Object.fromEntries(edited) });
  byId("report-words").close();
  announce("The report was saved with its title and note.", id);
});
