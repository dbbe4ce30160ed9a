// Editing values in the inspector. A change is sent when its field is left, and a refusal is shown beside that field.

import { post } from "./api.js";
import { byId, isComposing } from "./dom.js";
import { toast } from "./page.js";

const inspector = byId("inspector");
/** The newest edit of each field that Unity has yet to answer. */
const unanswered = new Map();
/** Why each field's last edit was refused. */
const refusals = new Map();
let queue = Promise.resolve();

export const editsSent = () => queue;

const isTyped = (field) => ["text", "textarea"].includes(field.type);
const lastEntered = (field) => unanswered.get(field)?.text ?? field.defaultValue;
/** To the seven digits that a float holds, as in inspector.html. */
const rounded = (number) => (Number.isInteger(number) ? number : Number(number.toPrecision(7)));

function valueOf(field, kind) {
  if (kind === "boolean") return field.checked;
  if (kind === "text") return field.value;
  // What is not a number goes as it is, for the panel to refuse.
  const number = field.value.trim() && Number.isFinite(Number(field.value)) ? Number(field.value) : field.value;
  return field.name ? { [field.name]: number } : number;
}

function show(field, row, kind, value) {
  if (kind === "boolean") field.checked = value;
  else field.value = kind === "text" ? value : rounded(field.name ? value[field.name] : value);
  if (isTyped(field)) field.defaultValue = field.value;
  row.querySelector(".swatch rect")?.setAttribute("fill", `color(srgb ${value.r} ${value.g} ${value.b} / ${value.a})`);
}

/** Sets or clears a field's refusal. Those of the other parts of its vector stay. */
function report(field, row, refusal) {
  if (refusal) refusals.set(field, refusal);
  else refusals.delete(field);
  field.setAttribute("aria-invalid", Boolean(refusal));
  const messages = [...refusals].filter(([other]) => row.contains(other)).map(([, { message }]) => message);
  const problem = row.querySelector(".refusal");
  problem.textContent = [...new Set(messages)].join(" ");
  if (refusal) problem.scrollIntoView({ block: "nearest" });
  keepRefusalsInSight();
}

function keepRefusalsInSight() {
  for (const [field, { subject, message }] of refusals) {
    if (field.isConnected) continue;
    refusals.delete(field);
    toast(`${subject}: ${message}`);
  }
}

async function send(field, row, edit) {
  const { kind, ...which } = JSON.parse(row.dataset.edits);
  try {
    const { components } = await post("set-value", { ...which, value: edit.value });
    const { properties } = components.find(({ type, index }) => type === which.component && index === which.index);
    const { value } = properties.find(({ key }) => key === which.property);
    const text = field.value;
    // Unity may have clamped it. What has been typed since stays.
    if (unanswered.get(field) === edit) show(field, row, kind, value);
    if (text !== edit.text) field.value = text;
    report(field, row, null);
  } catch ({ message }) {
    if (field.type === "checkbox") field.checked = !edit.value;
    report(field, row, { subject: edit.subject, message });
  }
  if (unanswered.get(field) === edit) unanswered.delete(field);
}

inspector.addEventListener("change", ({ target: field }) => {
  const row = field.closest("[data-edits]");
  if (field.dataset.cancelled === field.value) return;
  const subject = `${field.getAttribute("aria-label").trim()} of ${inspector.querySelector("h3").textContent}`;
  const edit = { value: valueOf(field, JSON.parse(row.dataset.edits).kind), text: field.value, subject };
  unanswered.set(field, edit);
  // One at a time, so that they reach Unity in the order they were made.
  queue = queue.then(() => send(field, row, edit));
});

inspector.addEventListener("input", ({ target }) => delete target.dataset.cancelled);

inspector.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key !== "Escape" || isComposing(event) || !isTyped(field)) return;
  // Leaving the field may still fire "change".
  field.value = field.dataset.cancelled = lastEntered(field);
  report(field, field.closest("[data-edits]"), null);
});

new MutationObserver(keepRefusalsInSight).observe(inspector, { childList: true });
window.addEventListener("beforeunload", (event) => unanswered.size && event.preventDefault());
