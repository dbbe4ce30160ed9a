// Applying, listing and reverting patches.

import { byId, element, newestOnly } from "../dom.js";
import { fill } from "../fragments.js";
import { onJob, showJob, startJob } from "../jobs.js";
import { live } from "../live.js";
import { asking, onPress } from "../page.js";
import { rereadScript } from "./source.js";

const [patches, outcome] = ["patches", "reloaded"].map(byId);
let [listedIn, seenIn] = [null, null];
/** The job whose outcome the list is newer than. */
let [newestJob, listedAfter] = [null, null];

const isPatching = (job) => job.kind === "hot-reload" || job.kind === "revert-patches";
const liveRows = (part) => [...part.querySelectorAll("[data-live]")];

const list = newestOnly(async () => {
  const job = newestJob;
  await fill(patches, "patches");
  listedAfter = job;
  markEnded();
});

/** A compile, a reload or another client may have taken back what the last job patched. */
function markEnded() {
  if (listedAfter !== newestJob || !patches.querySelector("[data-listed]")) return;
  const inPlace = new Set(liveRows(patches).map((row) => row.dataset.live));
  for (const row of liveRows(outcome).filter((row) => !inPlace.has(row.dataset.live))) {
    row.querySelector(".pill").replaceWith(element("span", "pill", "No longer patched"));
    outcome.querySelector(".said[data-message]")?.remove();
  }
}
outcome.addEventListener("htmx:afterSwap", markEnded);

// Listing takes Unity's time, so it is done only when the list is likely to have changed.
live.on("status", ({ editor, epoch, lacks }) => {
  if (lacks.Patching) {
    patches.replaceChildren(element("p", "hint", lacks.Patching));
    listedIn = null;
  } else if (editor.state === "ready" && editor.pace !== "hands-off" && listedIn !== epoch) {
    listedIn = epoch;
    list();
  } else if (epoch !== seenIn || editor.state === "not-running") {
    patches.replaceChildren(element("p", "hint", "Patched methods are listed once Unity is asked."));
  }
  seenIn = epoch;
});
showJob(outcome, isPatching);
onJob(isPatching, (job) => {
  newestJob = job;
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
