// Click, Inspect or Drive. A change fires "mode" on the view's element.

import { role } from "../api.js";
import { setPressed } from "../dom.js";

export function createModes({ root, listen, onClick }) {
  const mode = () => root.dataset.mode ?? "click";

  function setMode(chosen) {
    root.dataset.mode = chosen;
    for (const button of root.querySelectorAll("button[data-mode]")) setPressed(button, button.dataset.mode === chosen);
    root.dispatchEvent(new Event("mode", { bubbles: true }));
  }

  onClick("button[data-mode]", (button) => setMode(button.dataset.mode));
  // There is one keyboard, so only one view drives.
  listen(document, "mode", ({ target }) => {
    if (target !== root && target.dataset.mode === "drive" && mode() === "drive") setMode("click");
  });
  if (role === "watch") setMode("inspect");

  return { mode, setMode };
}
