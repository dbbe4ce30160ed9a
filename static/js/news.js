// Says how a job, a recording or a replay ended, on whichever of the Editor's pages the tab has reached by then.

import { editorId } from "./api.js";
import { element } from "./dom.js";
import { live } from "./live.js";
import { announceFile, toast } from "./page.js";
import { inTab } from "./tab.js";
import { written } from "./times.js";

const CHECKS = ["verify", "compile", "run-tests", "rerun-failed"];
const OLD_SECONDS = 60;
const shownHere = [];
let jobs = [];

// What is said on a page that is being left goes unread, so it is not noted as said.
let isLeaving = false;
window.addEventListener("beforeunload", () => (isLeaving = true));

// Each has the job's `id`, or else the time at which it was `asked` for.
let awaited = inTab.get("jobs", []);
const unanswered = awaited.filter(({ id }) => !id);

function stopAwaiting(entry) {
  awaited = awaited.filter((other) => other !== entry);
  if (!isLeaving) inTab.set("jobs", awaited);
}

/** The page shows the outcome of these jobs itself. */
export const showsJobs = (wanted) => shownHere.push(wanted);

/** Gives the job that `start` gives, and announces its end. */
export async function awaitJob(start) {
  // Noted first, because the page may be gone before the answer comes.
  const entry = { asked: Date.now() / 1000 };
  awaited.push(entry);
  inTab.set("jobs", awaited);
  const job = await start().catch((problem) => {
    stopAwaiting(entry);
    throw problem;
  });
  if (awaited.some(({ id }) => id === job.id)) stopAwaiting(entry);
  else entry.id = job.id;
  if (!isLeaving) inTab.set("jobs", awaited);
  // It may have ended already. The caller goes first, as it may show the job.
  setTimeout(announceJobs);
  return job;
}

function wordsFor({ kind, title, ok, fault, problem, summary }) {
  if (problem) return problem.includes(title) ? problem : `${title}: ${problem}`;
  if (ok) return `${title} ${CHECKS.includes(kind) ? "passed" : "is done"}. ${summary}`;
  return fault === "failed" ? `${title} failed. ${summary}` : `${title}: ${fault.replaceAll("-", " ")}.`;
}

function announceJob(job) {
  const isOnTests = job === jobs.find(({ kind }) => CHECKS.includes(kind));
  const link = element("a", "button", "Details");
  link.href = `/editors/${editorId}/${isOnTests ? "tests" : `activity#job=${job.id}`}`;
  const age = Date.now() / 1000 - job.ended > OLD_SECONDS ? ` (${written(job.ended, "when")})` : "";
  toast(wordsFor(job).trim() + age, job.ok ? 15 : 0, link);
}

function announceJobs() {
  for (const entry of awaited) {
    if (unanswered.includes(entry)) entry.id ??= jobs.findLast(({ started }) => started >= entry.asked)?.id;
    const job = jobs.find(({ id }) => id === entry.id);
    if (!job || job.state === "running") continue;
    stopAwaiting(entry);
    if (!shownHere.some((wanted) => jobs.find(wanted) === job)) announceJob(job);
  }
}

live.on("jobs", (message) => {
  ({ jobs } = message);
  announceJobs();
});

let lastTakes = inTab.get("takes", null);

live.on("takes", ({ takes }) => {
  for (const [name, now] of Object.entries(takes)) {
    const before = lastTakes?.[name];
    if (!before || now.active || !now.message) continue;
    if (now.started === before.started && now.message === before.message) continue;
    if (now.failed) toast(now.message);
    else if (now.file && name !== "replay") announceFile(editorId, now.message, now.file);
    else toast(now.message, 6);
  }
  lastTakes = takes;
  if (!isLeaving) inTab.set("takes", takes);
});
