// An Editor's Tools page.

import { editorId } from "./api.js";
import { disableFor } from "./disabled.js";
import { byId, element, newestOnly, onClick, onSubmit } from "./dom.js";
import { fragment } from "./fragments.js";
import "./header.js";
import { onJob, startJob } from "./jobs.js";
import { live } from "./live.js";
import { attempt } from "./page.js";
import { draft, fields, parse, read, restore, write } from "./tools/arguments.js";
import { chosenTool, listAgain, markChosen } from "./tools/catalog.js";
import "./tools/copying.js";

// As long as the server allows: a page, unlike a script, can cancel or walk away.
const TIMEOUT = 1800;
const holder = byId("tool-form");
const outcome = byId("tool-outcome");
const form = () => holder.querySelector("form");

/** A tool's draft and last call, which last as long as the tab. */
function kept(name, changes) {
  const key = `webpanel.tool.${editorId}.${name}`;
  const state = { ...JSON.parse(sessionStorage.getItem(key)), ...changes };
  try {
    if (changes) sessionStorage.setItem(key, JSON.stringify(state));
  } catch {
    sessionStorage.setItem(key, JSON.stringify({ job: state.job }));
  }
  return state;
}
const keepDraft = () => kept(form().dataset.tool, { draft: draft() });
const isRunning = () => Boolean(outcome.querySelector(":scope > .hint"));

const showOutcome = newestOnly(async () => {
  const { job } = kept(chosenTool());
  try {
    outcome.innerHTML = job ? (await fragment("job", { id: job })).trim() : "";
  } catch (problem) {
    outcome.replaceChildren(...(problem.code === "not-found" ? [] : [element("p", "problem", problem.message)]));
  }
  if (form()) disableFor(byId("run"), isRunning() && "The last call is still running.");
});

let drawn = null;
const showTool = newestOnly(async (focus) => {
  const name = chosenTool();
  byId("tools").classList.toggle("chosen", Boolean(name));
  markChosen();
  try {
    const html = name ? await fragment("tool", { name, fresh: false }) : "";
    if (html !== drawn) {
      holder.innerHTML = drawn = html;
      if (name) restore(kept(name).draft);
    }
    if (focus) holder.querySelector("h2")?.focus();
  } catch (problem) {
    drawn = null;
    holder.replaceChildren(element("p", "hint", problem.message));
  }
  showOutcome();
});

/** Shows why `work` failed under the form, and marks the field at fault. */
async function refusing(work) {
  const refusal = byId("refusal");
  refusal.hidden = true;
  for (const field of fields()) field.ariaInvalid = null;
  try {
    await work();
  } catch (problem) {
    Object.assign(refusal, { textContent: problem.message, hidden: false });
    const field = fields().find(({ dataset }) => dataset.name === problem.details?.parameter);
    if (field) Object.assign(field, { ariaInvalid: "true" }).focus();
  }
}

async function call(given) {
  const name = form().dataset.tool;
  const start = (agreed) => startJob("call", { name, arguments: given, careful: true, confirm: agreed, images: true, timeout: TIMEOUT });
  const agrees = (risk) => confirm(`${risk}\n\nRun ${name}?`);
  if (isRunning()) return;
  const job = await start(false).catch((problem) => {
    if (problem.code !== "confirmation-required") throw problem;
    return agrees(problem.message.split("\n")[0]) ? start(true) : null;
  });
  if (!job) return;
  kept(name, { job: job.id });
  await showOutcome();
  outcome.scrollIntoView({ block: "nearest" });
}

onSubmit(holder, (button) => {
  const dry = button?.id === "dry-run" ? { [form().dataset.dryRun]: true } : {};
  attempt(form(), () => refusing(() => call({ ...read(), ...dry })));
});
holder.addEventListener("input", keepDraft);

onClick("[data-view]", ({ dataset }) =>
  refusing(() => {
    const fits = write(read(), dataset.view === "json");
    keepDraft();
    if (!fits) throw new Error("The form cannot hold these arguments exactly, so they stay as JSON.");
  }),
);
onClick("#reset-tool", () =>
  refusing(() => {
    write({});
    keepDraft();
  }),
);
onClick("[data-next]", ({ dataset }) =>
  attempt(form(), () =>
    refusing(async () => {
      await call(parse(dataset.next));
      write(parse(dataset.next));
      keepDraft();
    }),
  ),
);

onJob(({ id }) => id === kept(chosenTool()).job, showOutcome);
window.addEventListener("hashchange", () => showTool(true));

// A reload or another bridge brings other tools.
let listed = null;
live.on("status", async ({ editor: { state, bridge } }) => {
  if (!["ready", "busy"].includes(state)) listed = null;
  if (state !== "ready" || listed === bridge) return;
  listed = bridge;
  await listAgain().catch(() => (listed = null));
  showTool();
});
showTool();
