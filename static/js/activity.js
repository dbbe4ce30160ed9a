// An Editor's Activity page.

import { byId, newestOnly, parsed } from "./dom.js";
import { fill, fragment } from "./fragments.js";
import "./header.js";
import { live } from "./live.js";
import { onPress } from "./page.js";
import { swap } from "./swap.js";
import "./tools/copying.js";

const entries = byId("activity-entries");

live.on("open", () => {
  entries.replaceChildren();
  live.send("activity");
});

live.on("activity", ({ kept, html }) => {
  for (const row of parsed(html)) {
    const old = byId(row.id);
    const hadFocus = old?.contains(document.activeElement);
    row.open = old?.open;
    if (old) old.replaceWith(row);
    else entries.prepend(row);
    if (hadFocus) row.firstElementChild.focus();
  }
  const ids = new Set(kept.map((id) => `entry-${id}`));
  for (const row of [...entries.children]) if (!ids.has(row.id)) row.remove();
});

let shown;
const listJobs = newestOnly(async () => {
  // The page's socket says so when the panel is away.
  const html = await fragment("jobs").catch(() => null);
  // Unity gives a job's age, so its start differs a little each time.
  const gist = html?.replace(/data-since="[^"]*"/g, "");
  if (!html || gist === shown) return;
  shown = gist;
  swap(html);
});
live.on("jobs", listJobs);
// Unity tells nobody about its jobs.
setInterval(() => document.hidden || listJobs(), 1000);

async function showResult(id, heading) {
  const outcome = byId("job-outcome");
  await fill(outcome, "job", { id });
  // These need the form or the text that is on the job's own page.
  for (const button of outcome.querySelectorAll("[data-line]")) button.replaceWith(button.textContent);
  for (const button of outcome.querySelectorAll("[data-next], #take-over, #rerun-failed")) button.remove();
  byId("job-result-title").textContent = heading;
  byId("job-result").showModal();
}

onPress("[data-result]", ({ dataset }) => showResult(dataset.result, dataset.heading));

function showLinked() {
  const id = new URLSearchParams(location.hash.slice(1)).get("job");
  if (!id) return;
  // So that the same link works again, and a refresh does not reopen it.
  history.replaceState(null, "", location.pathname);
  showResult(id, "Result");
}
window.addEventListener("hashchange", showLinked);
showLinked();
