// Small helpers for the page. Text always goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const parsed = (html) => [...Object.assign(element("template"), { innerHTML: html }).content.children];

/** Safari marks the Enter that confirms an IME's text by its key code alone. */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function onClick(selector, handle, root = document, signal) {
  root.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) handle(target, event);
  }, { signal });
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(event.submitter, event.target);
  });
}

export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
export const setPressed = (button, pressed) => button.setAttribute("aria-pressed", pressed);

export function onToggle(button, handle, signal) {
  button.addEventListener("click", () => {
    setPressed(button, !isPressed(button));
    handle(isPressed(button));
  }, { signal });
}

/** Calls `handle` once typing pauses, and not in the middle of an IME's composition. */
export function onTyped(input, handle) {
  let timer;
  const typed = (event) => {
    clearTimeout(timer);
    if (!event.isComposing) timer = setTimeout(handle, 120);
  };
  input.addEventListener("input", typed);
  input.addEventListener("compositionend", typed);
}

/** One call at a time. Calls made meanwhile become one, with the newest argument. */
export function newestOnly(work) {
  let running = false;
  let next = null;
  return async (argument) => {
    next = { argument };
    if (running) return;
    running = true;
    try {
      while (next) {
        const taken = next;
        next = null;
        await work(taken.argument);
      }
    } finally {
      running = false;
    }
  };
}

export const remembered = {
  get: (name, fallback) => JSON.parse(localStorage.getItem(`webpanel.${name}`)) ?? fallback,
  set: (name, value) => localStorage.setItem(`webpanel.${name}`, JSON.stringify(value)),
};

export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain HTTP has no clipboard API.
  const focused = document.activeElement;
  const area = element("textarea", "offscreen", text);
  (document.querySelector("dialog[open]") ?? document.body).append(area);
  area.select();
  document.execCommand("copy");
  area.remove();
  focused.focus({ preventScroll: true });
}

export async function copyBy(button, text) {
  await copyText(text);
  button.textContent = "Copied";
}

export function saveFile(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
