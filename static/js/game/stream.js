// The owner's Stream control, and its dialog.

import { post } from "../api.js";
import { element } from "../dom.js";

const WORDS = {
  off: "It is off.",
  waiting: "It is on, and starts when you watch a playing game.",
  starting: "It is starting.",
  streaming: "It is running.",
  failed: "It is on, but cannot run. To try again, turn it off and on.",
};

export function handleStream({ root, editorId, part, onLive, onPress }) {
  const control = part("stream-control");
  if (!control) return;

  function show({ on, state, reasons, ticks_per_second: ticks, game_fps: frames }) {
    const rates = ticks === null ? "" : ` Unity ticks ${ticks} times a second, and the game runs at ${frames} fps.`;
    control.dataset.state = state;
    control.setAttribute("aria-pressed", on);
    part("stream-state").textContent = WORDS[state] + rates;
    part("stream-reasons").replaceChildren(...Object.values(reasons).map((reason) => element("p", "", reason)));
    for (const button of root.querySelectorAll(".stream-switch")) button.hidden = (button.value === "on") === on;
  }

  onLive("status", ({ editor }) => show(editor.stream));
  onPress(".stream-switch", async (button) => {
    // At once, or the second half of a double click would meet the opposite button.
    button.closest("dialog").close();
    await post("stream", { on: button.value === "on" }, editorId);
  });
}
