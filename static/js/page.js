// What every page does: toasts, action buttons, menus and dialogs.

import { key, post } from "./api.js";
import { disableFor } from "./disabled.js";
import { byId, element, isComposing, onClick, onSubmit } from "./dom.js";
import "./double_click.js";
import "./menus.js";

const MAX_TOASTS = 3;

/** Shows a message until it is dismissed, or for `seconds`. */
export function toast(message, seconds, ...controls) {
  const dismiss = element("button", "quiet", "Dismiss");
  const shown = element("div", "toast", element("p", "", message), ...controls, dismiss);
  const others = [...byId("toasts").children].filter((other) => other.firstChild.textContent !== message);
  // Nothing outside an open dialog can be read or pressed, so the message goes in there.
  const dialog = document.querySelector("dialog[open]");
  dialog?.querySelector(":scope > .toast")?.remove();
  if (dialog) dialog.append(shown);
  else byId("toasts").replaceChildren(...others.slice(1 - MAX_TOASTS), shown);
  dismiss.addEventListener("click", () => shown.remove());
  shown.classList.toggle("news", Boolean(seconds));
  if (seconds) setTimeout(() => shown.remove(), seconds * 1000);
}

/** Runs what a button asked for, once at a time, and shows why if it fails. */
export async function attempt(button, work) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  byId("toasts").replaceChildren();
  try {
    await work();
  } catch (problem) {
    toast(problem.message);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

export const onPress = (selector, work) => onClick(selector, (button) => attempt(button, () => work(button)));
export const onSend = (form, work) => onSubmit(form, (button, sent) => attempt(button, () => work(sent)));

/** Tries `work(false)`. If that is refused with `code` and the person agrees to `question`, gives `work(true)`. */
export async function asking(code, question, work) {
  try {
    return await work(false);
  } catch (problem) {
    if (problem.code !== code) throw problem;
    return confirm(question) ? work(true) : null;
  }
}

/** Says that a file was made, with a link to it. */
export function announceFile(editorId, message, file, ...extras) {
  const link = element("a", "button", "Open");
  link.href = `/editors/${editorId}/files#${new URLSearchParams({ file })}`;
  toast(message, 15, ...extras, link);
}

const editorOf = (control) => control.closest("[data-editor]")?.dataset.editor;

/** Disables each of an Editor's controls that its status rules out, with the reason. */
export function disableUnsupported({ editor, lacks }) {
  for (const control of document.querySelectorAll("[data-needs]")) {
    if (editorOf(control) === editor.id) disableFor(control, lacks[control.dataset.needs]);
  }
}

/** A button for a toast. */
export function offer(label, work) {
  const button = element("button", "", label);
  button.addEventListener("click", () => attempt(button, work));
  return button;
}

function act({ action, given = "{}" }, editor) {
  const question = "This uloop package saves any unsaved scenes when it starts Play Mode. Save and play?";
  return asking("would-save-scenes", question, (agreed) => post(action, agreed ? { save_scenes: true } : JSON.parse(given), editor));
}

onClick("[data-action]", (button) => {
  if (!button.dataset.confirm || confirm(button.dataset.confirm)) attempt(button, () => act(button.dataset, editorOf(button)));
});

document.addEventListener("close", ({ target }) => target.querySelector(":scope > .toast")?.remove(), { capture: true });

onClick("[data-opens]", (button) => {
  const dialog = byId(button.dataset.opens);
  dialog.showModal();
  dialog.dispatchEvent(new Event("opened"));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  const run = (event.ctrlKey || event.metaKey) && !document.querySelector("dialog[open]") && byId("run");
  // The Enter that confirms an IME's text must not submit the form.
  if (run || isComposing(event)) event.preventDefault();
  if (run && !isComposing(event) && !event.repeat) run.click();
});

// Back can bring a whole page out of the browser's cache, with an old choice of what to save, discard or delete.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// The page makes room for the messages, so that they cover nothing.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--messages", `${target.offsetHeight}px`);
}).observe(byId("messages"));

// Nothing outside the full-screen element is shown.
document.addEventListener("fullscreenchange", () => {
  (document.fullscreenElement ?? document.body).append(byId("messages"));
});

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Webpanel-Key"] = key()));
document.addEventListener("htmx:sendError", () => toast("The panel does not answer. Is webpanel still running?"));
