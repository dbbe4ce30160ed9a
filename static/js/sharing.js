// The owner's Share dialog, and a guest's name.

import { editorId, request, role } from "./api.js";
import { byId, copyBy, onClick, onSubmit, parsed, remembered } from "./dom.js";
import { live } from "./live.js";
import "./shortcuts.js";
import { onPress, onSend, toast } from "./page.js";

/** A link that has ended keeps its place, so that no other moves under the pointer. */
function showLinks(html) {
  const [address, ...links] = parsed(html);
  const list = byId("shares");
  if (!address.isEqualNode(byId(address.id))) byId(address.id).replaceWith(address);
  for (const shown of list.querySelectorAll(".link:not(.ended)")) {
    if (links.some(({ id }) => id === shown.id)) continue;
    if (shown.contains(document.activeElement)) shown.focus({ preventScroll: true });
    shown.classList.add("ended");
    shown.querySelector(".link-ending").textContent = "This link has ended.";
  }
  for (const link of links) {
    if (byId(link.id)) byId(link.id).querySelector(".link-people").replaceWith(link.querySelector(".link-people"));
    else list.prepend(link);
  }
}

function manageLinks() {
  const dialog = byId("share");
  // One reading at a time, or an old one could call a new link ended.
  let reading = Promise.resolve();
  const read = async () => showLinks(await (await request(`/editors/${editorId}/shares`)).text());
  const refresh = () => (reading = reading.then(read).catch((problem) => toast(problem.message)));

  dialog.addEventListener("opened", () => {
    byId("shares").replaceChildren();
    refresh();
  });
  live.on("sharing", () => dialog.open && refresh());
  // The dialog may have scrolled between the two clicks of a double click.
  dialog.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  });

  onSend(byId("new-share"), async (form) => {
    const chosen = Object.fromEntries(new FormData(form));
    const body = { ...chosen, hours: Number(chosen.hours), editor: editorId };
    const { id } = await (await request("/api/shares", { method: "POST", body })).json();
    form.elements.label.value = "";
    await refresh();
    byId(`link-${id}`)?.querySelector("[data-copies]").focus({ preventScroll: true });
    byId(`link-${id}`)?.scrollIntoView({ block: "nearest" });
  });
  onPress("[data-revokes]", (button) => request(`/api/shares/${button.dataset.revokes}`, { method: "DELETE" }).finally(refresh));
  onClick("[data-copies]", (button) => copyBy(button, button.previousElementSibling.value));
}

function announceCommands() {
  let known;
  live.on("sharing", ({ command }) => {
    const [at = null, words] = command ?? [];
    // The first message brings what happened before the page was opened.
    if (known !== undefined && at !== known && words) toast(words, 10);
    known = at;
  });
}

function askForName() {
  const form = byId("guest-name");
  const field = form.elements.name;
  const announce = () => field.value && live.send("name", { name: field.value });

  field.value = remembered.get("name", "");
  form.hidden = Boolean(field.value);
  live.on("open", announce);
  onSubmit(form, () => {
    remembered.set("name", field.value);
    form.hidden = true;
    announce();
  });
  onClick("#change-name", () => {
    form.hidden = false;
    field.select();
  });
}

announceCommands();
if (role === "owner") manageLinks();
else askForName();
