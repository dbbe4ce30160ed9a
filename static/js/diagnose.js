// The Diagnose page.

import "../vendor/htmx.js";
import { get, request } from "./api.js";
import { byId, copyBy, newestOnly, onClick } from "./dom.js";
import { onPress } from "./page.js";
import { swap } from "./swap.js";

const IF_STOPPED = "This starts the game in Unity, streams it, moves its mouse and logs one line. Then it stops the game. No scene is saved. Go on?";
const IF_PLAYING = "The game is already playing. This streams it, moves its mouse, logs one line and pauses it for a moment. It stays in Play Mode. Go on?";

const shown = new WeakMap();
const showChecks = newestOnly(async () => {
  for (const section of document.querySelectorAll("[data-editor]:has(.play-check)")) {
    const html = await request(`/editors/${section.dataset.editor}/play-check`).then((reply) => reply.text(), () => null);
    if (!html || html === shown.get(section)) continue;
    shown.set(section, html);
    swap(html, section);
  }
});

showChecks();
setInterval(() => document.hidden || showChecks(), 1000);
document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "diagnosis" && showChecks());

onPress("[data-starts-check]", async (button) => {
  const { editor } = button.closest("[data-editor]").dataset;
  const { playing } = await get("state", {}, editor);
  if (!confirm(playing ? IF_PLAYING : IF_STOPPED)) return;
  await request(`/api/editors/${editor}/play-check?wait=0`, { method: "POST", body: { use_running_game: playing } });
  await showChecks();
});

onClick("[data-copies-check]", (button) => copyBy(button, button.dataset.copiesCheck));
onClick("#copy-diagnosis", (button) => copyBy(button, byId("diagnosis-text").textContent));
