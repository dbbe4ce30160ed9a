// A bounded window onto the log. While it reaches the newest line, the socket extends it; scrolling moves it.

import { get } from "../api.js";
import { byId, isPressed, onClick, setPressed } from "../dom.js";
import { live } from "../live.js";
import { entryOf, firstSeq, makeRow, recount, toggleRow } from "./row.js";

const PAGE = 150;
const MAX_ROWS = 400;
const NEAR_EDGE = 200;

export const log = byId("log");
const follow = byId("follow");
const problem = byId("log-problem");

let filter = {};
/** The last seq that the window has seen, or null while it does not reach the newest line. */
let cursor = null;
let hasOlder = false;
let ticket = 0;
let loading = null;
let lastTop = 0;

const distanceToEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight;

function subscribe(after) {
  cursor = after;
  live.send("console", { filter, after, ticket: ++ticket });
}

function complain(error) {
  Object.assign(problem, { hidden: !error, textContent: error?.message ?? "" });
}

/** Resolves to null if it failed, or if a later load has replaced it. */
async function load(range) {
  const mine = (loading = get("logs", { ...filter, ...range, limit: PAGE, fresh: false }).catch((error) => ({ error })));
  const page = await mine;
  if (loading !== mine) return null;
  loading = null;
  complain(page.error);
  return page.error ? null : page;
}

function keepingPlace(anchor, change) {
  const before = anchor?.offsetTop;
  change();
  if (isPressed(follow)) log.scrollTop = log.scrollHeight;
  else if (anchor?.isConnected) log.scrollTop += anchor.offsetTop - before;
  lastTop = log.scrollTop;
}

function append(entries) {
  const last = log.lastChild && entryOf(log.lastChild);
  const repeats = (key) => entries[0][key] === last[key];
  if (filter.collapse && last && entries.length && ["level", "message", "stack"].every(repeats)) {
    const next = entries.shift();
    recount(log.lastChild, { ...next, first: firstSeq(last), count: (last.count ?? 1) + (next.count ?? 1) });
  }
  keepingPlace(log.lastChild, () => {
    log.append(...entries.map(makeRow));
    while (log.childElementCount > MAX_ROWS) {
      log.firstChild.remove();
      hasOlder = true;
    }
  });
}

export async function showNewest(wanted = filter) {
  filter = wanted;
  subscribe(null);
  setPressed(follow, true);
  const page = await load({});
  if (!page) return;
  log.replaceChildren();
  hasOlder = page.full;
  append(page.entries);
  subscribe(page.last_seq);
}

async function showOlder() {
  const oldest = log.firstChild;
  const page = await load({ before: firstSeq(entryOf(oldest)) });
  // Following may have dropped rows meanwhile, and this page would leave a gap.
  if (!page || oldest !== log.firstChild) return;
  hasOlder = page.full;
  keepingPlace(log.firstChild, () => {
    log.prepend(...page.entries.map(makeRow));
    if (log.childElementCount > MAX_ROWS) subscribe(null);
    while (log.childElementCount > MAX_ROWS) log.lastChild.remove();
  });
  loadNearEdge();
}

async function showNewer() {
  const page = await load({ after: entryOf(log.lastChild).seq });
  if (!page) return;
  if (!page.full) subscribe(page.last_seq);
  append(page.entries);
  loadNearEdge();
}

function loadNearEdge() {
  if (loading || !log.firstChild || isPressed(follow)) return;
  if (hasOlder && log.scrollTop < NEAR_EDGE) showOlder();
  else if (cursor === null && distanceToEnd() < NEAR_EDGE) showNewer();
}

function noticeScrolling() {
  const atEnd = distanceToEnd() < 4;
  if (log.scrollTop < lastTop && !atEnd) setPressed(follow, false);
  else if (log.scrollTop > lastTop && atEnd && cursor !== null) setPressed(follow, true);
  lastTop = log.scrollTop;
}

live.on("rows", (batch) => {
  if (batch.ticket !== ticket) return;
  if (batch.error) return complain(batch.error);
  // In a flood, rows can come between a scroll and its event, and would undo the scroll.
  noticeScrolling();
  // Someone who is reading keeps their rows, and gets the rest on scrolling down.
  if (!isPressed(follow) && log.firstChild && (batch.jump || log.childElementCount + batch.rows.length > MAX_ROWS)) {
    subscribe(null);
    return loadNearEdge();
  }
  if (batch.jump) log.replaceChildren();
  hasOlder ||= batch.jump;
  cursor = batch.last;
  append(batch.rows);
});

export const resume = () => (cursor === null && isPressed(follow) ? showNewest() : subscribe(cursor));

log.addEventListener("scroll", () => {
  noticeScrolling();
  loadNearEdge();
});
// The wheel says so before the log has moved.
log.addEventListener("wheel", ({ deltaY }) => deltaY < 0 && log.scrollTop && setPressed(follow, false), {
  passive: true,
});

follow.addEventListener("click", () => (isPressed(follow) ? setPressed(follow, false) : showNewest()));
new ResizeObserver(() => keepingPlace(null, () => {})).observe(log);

function toggle(row) {
  toggleRow(row);
  row.scrollIntoView({ block: "nearest" });
  if (distanceToEnd() > 4) setPressed(follow, false);
}

onClick(".has-more > .head", (head) => getSelection().isCollapsed && toggle(head.parentElement), log);

// Source lines are for reading, and the next line would scroll them away.
onClick(".place", () => setPressed(follow, false), log);

log.addEventListener("keydown", (event) => {
  const row = event.target.closest(".entry");
  const next = { ArrowUp: row ? row.previousSibling : log.lastChild, ArrowDown: row?.nextSibling }[event.key];
  if (next) {
    event.preventDefault();
    setPressed(follow, false);
    Object.assign(next, { tabIndex: -1 }).focus();
  } else if (event.key === "Enter" && event.target.matches(".has-more")) {
    toggle(row);
  }
});
