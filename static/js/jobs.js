// Long work runs on the server. A page starts it and shows its outcome, also after a refresh.

import { actionUrl, request } from "./api.js";
import { newestOnly } from "./dom.js";
import { fill } from "./fragments.js";
import { live } from "./live.js";
import { awaitJob, showsJobs } from "./news.js";

/** Starts an action that is a job, and gives its progress without waiting for it. */
export const startJob = (name, body = {}) =>
  awaitJob(async () => (await (await request(actionUrl(name, { wait: 0 }), { method: "POST", body })).json()).job);

/** Calls `handle` with the newest job that `wanted` accepts, when it starts and when it ends. It gets no toast. */
export function onJob(wanted, handle) {
  let seen;
  showsJobs(wanted);
  live.on("jobs", ({ jobs }) => {
    const job = jobs.find(wanted);
    if (!job || seen === job.id + job.state) return;
    seen = job.id + job.state;
    handle(job);
  });
}

/** Keeps the outcome of that job in `target`. */
export function showJob(target, wanted) {
  onJob(wanted, newestOnly(({ id }) => fill(target, "job", { id })));
}
