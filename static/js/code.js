// An Editor's Code page.

import { get, post } from "./api.js";
import { draft, goTo, load, mark, note } from "./code/draft.js";
import { byId, newestOnly, onClick } from "./dom.js";
import { fragment, put } from "./fragments.js";
import "./header.js";
import { onJob, showJob, startJob } from "./jobs.js";
import { live, status } from "./live.js";
import { asking, offer, onPress, onSend, toast } from "./page.js";

const MAX_CODE = 65_536;
const FEW = 10;
const result = byId("result");
const isRun = (job) => job.kind === "run-code";

/** A list that has not changed is left as it is, with its focus and any click under way. */
function drawer(target, name) {
  let shown;
  return newestOnly(async () => {
    const html = await fragment(name).catch((problem) => toast(problem.message));
    if (html && html !== shown) put(target, (shown = html));
  });
}
const drawSaved = drawer(byId("saved"), "snippets");
const drawHistory = drawer(byId("history"), "code-history");

const drawAllowance = newestOnly(async () => {
  const pill = byId("allowance");
  // A count that cannot be read now is not shown. The next run or reload asks again.
  const { dialect, allowance, reason } = await get("code-allowance").catch(() => ({}));
  pill.hidden = !allowance;
  if (!dialect) return;
  const limit = "All clients share the allowance. Running the same text again is free, and a script reload refills it.";
  byId("dialect").textContent = `${dialect} ${reason ?? limit}`;
  if (!allowance) return;
  pill.textContent = `${allowance.left} of ${allowance.total} snippets left`;
  pill.classList.toggle("warning", allowance.left <= FEW);
});

let seen;
live.on("status", ({ editor, epoch, lacks }) => {
  const now = [editor.bridge, epoch, lacks.CodeRunner, editor.pace].join();
  if (now === seen || editor.state !== "ready") return;
  seen = now;
  if (lacks.CodeRunner) byId("dialect").textContent = lacks.CodeRunner;
  else if (editor.pace !== "hands-off") drawAllowance();
});

showJob(result, isRun);
onJob(isRun, ({ state }) => {
  drawHistory();
  if (state === "running") return;
  if (["ready", "busy"].includes(status.state) && status.pace !== "hands-off") drawAllowance();
});

const shownCode = () => result.querySelector("[data-code]")?.dataset.code;
result.addEventListener("htmx:afterSwap", () => {
  mark(shownCode(), [...result.querySelectorAll("[data-line]")].map(({ dataset }) => Number(dataset.line)));
});

function written() {
  if (!draft.code.trim()) throw new Error("Write some C# first.");
  if (draft.code.length <= MAX_CODE) return draft.code;
  throw new Error(`A snippet can have ${MAX_CODE.toLocaleString("en")} characters. Move the rest into a script.`);
}

onPress("#run", async () => {
  const code = written();
  await startJob("run-code", { code });
  note({ kept: code });
});

onClick("#new", () => load("") && byId("text").focus());

onClick("[data-line]", ({ dataset }) => goTo(Number(dataset.line), Number(dataset.column)));

onPress("[data-recalls]", async ({ dataset }) => {
  put(result, await fragment("code-run", { id: dataset.recalls }));
  load(shownCode());
});

onPress("[data-loads]", async ({ dataset }) => {
  const { code, name } = await get("snippet", { name: dataset.loads });
  if (load(code, name)) goTo(1, 1);
});

onClick("#save", () => {
  byId("name").value = draft.name;
  byId("naming").showModal();
});

onSend(byId("name-form"), async () => {
  const [name, code] = [byId("name").value.trim(), written()];
  const question = `Replace the saved ${name}? Its present text can be restored afterwards.`;
  const saved = await asking("name-taken", question, (replace) => post("save-snippet", { name, code, replace }));
  if (!saved) return;
  byId("naming").close();
  note({ name: saved.name, kept: code });
  await drawSaved();
});

async function restore(id) {
  const { name } = await post("restore-snippet", { id }).finally(drawSaved);
  toast(`Restored ${name}.`, 5);
}

onPress("[data-restores]", ({ dataset }) => restore(dataset.restores));
onPress("[data-deletes]", async ({ dataset: { deletes: name } }) => {
  const { id } = await post("delete-snippet", { name }).finally(drawSaved);
  toast(`Deleted ${name}.`, 20, offer("Undo", () => restore(id)));
});

// Snippets are plain files, which may have been changed in another program.
window.addEventListener("focus", drawSaved);
drawSaved();
drawHistory();
