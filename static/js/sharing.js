// The owner's Share dialog, and a guest's name.

import { editorId, request, role } from "./api.js";
import { byId, copyBy, onClick, onSubmit, remembered } from "./dom.js";
import { live } from "./live.js";
import "./shortcuts.js";
import { attempt } from "./page.js";

function manageLinks() {
  const links = byId("shares");
  const change = (button, url, options) =>
    attempt(button, () => request(url, options).finally(() => links.dispatchEvent(new Event("changed"))));

  onSubmit(links, (button, form) => {
    const chosen = Object.fromEntries(new FormData(form));
    const body = { ...chosen, hours: Number(chosen.hours), editor: editorId };
    change(button, "/api/shares", { method: "POST", body });
  });
  onClick("[data-revokes]", (button) => change(button, `/api/shares/${button.dataset.revokes}`, { method: "DELETE" }));
  onClick("[data-copies]", (button) => copyBy(button, button.previousElementSibling.value));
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

if (role === "owner") manageLinks();
else askForName();
