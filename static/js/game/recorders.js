// Screenshots, video, input recording and replay, from the picture's toolbar.

import { post } from "../api.js";
import { announceFile, toast } from "../page.js";

export function handleRecorders({ root, editorId, part, onPress, onLive }) {
  let before = null;

  onPress("[data-screenshot]", async (button) => {
    const { id } = await post("save-screenshot", { overlay: button.dataset.screenshot === "overlay" }, editorId);
    announceFile(editorId, "The screenshot was saved.", id);
  });

  onPress("[data-starts-video]", () => {
    const settings = Object.fromEntries(new FormData(part("video-settings")));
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
