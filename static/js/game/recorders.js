// Screenshots, video, input recording and replay, from the picture's toolbar.

import { post } from "../api.js";
import { remembered } from "../dom.js";
import { announceFile, toast } from "../page.js";

export function handleRecorders({ root, editorId, part, listen, onPress, onLive, hiddenLayers }) {
  const videoForm = part("video-settings");
  const videoSettings = () => Object.fromEntries(new FormData(videoForm));
  let before = null;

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
    for (const [name, now] of Object.entries(recorders)) {
      const hasJustEnded = before && !now.active && now.message !== before[name].message;
      if (!hasJustEnded) continue;
      if (now.failed) toast(now.message);
      else if (now.file && name !== "replay") announceFile(editorId, now.message, now.file);
      else toast(now.message, 6);
    }
    before = recorders;
    const progress = root.querySelector(".replaying progress");
    if (progress) progress.value = recorders.replay.fraction ?? 0;
  });
}
