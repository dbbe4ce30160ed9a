// Screenshots, video, input recording and replay, from the picture's toolbar.

import { post } from "../api.js";
import { remembered } from "../dom.js";
import { announceFile } from "../page.js";

export function handleRecorders({ root, editorId, part, listen, onPress, onLive, hiddenLayers }) {
  const videoForm = part("video-settings");
  const videoSettings = () => Object.fromEntries(new FormData(videoForm));

  for (const [name, value] of Object.entries(remembered.get("video", {}))) videoForm.elements[name].value = value;
  listen(videoForm, "change", () => remembered.set("video", videoSettings()));

  onPress("[data-screenshot]", async (button) => {
    const options = { overlay: button.dataset.screenshot === "overlay", hidden_layers: [...hiddenLayers] };
    const { id } = await post("save-screenshot", options, editorId);
    announceFile(editorId, "The screenshot was saved.", id);
  });

  onPress("[data-starts-video]", () => {
    const settings = videoSettings();
    return post("start-video", { ...settings, fps: Number(settings.fps) }, editorId);
  });

  onLive("takes", ({ takes: recorders }) => {
    const progress = root.querySelector(".replaying progress");
    if (progress) progress.value = recorders.replay.fraction ?? 0;
  });
}
