// The game view: an Editor's picture, and all that works it.

import htmx from "../vendor/htmx.js";
import { actionUrl, request } from "./api.js";
import { onClick } from "./dom.js";
import { handleDrive } from "./game/drive.js";
import { handleHover } from "./game/hover.js";
import { createInput } from "./game/input.js";
import { createModes } from "./game/mode.js";
import { createOverlay } from "./game/overlay.js";
import { createPicture } from "./game/picture.js";
import { handlePointer } from "./game/pointer.js";
import { handleRecorders } from "./game/recorders.js";
import { handleStream } from "./game/stream.js";
import { handleTouch } from "./game/touch.js";
import { attempt, disableUnsupported } from "./page.js";
import { Socket } from "./socket.js";

/**
 * Brings `root`, which is editor/game.html as rendered for that Editor, to life.
 * `live` is the page's socket to the Editor, if it has one that is yet to open. `onPick(path, ref)` hears what
 * Inspect picks, and `onUpdateOnce()` reads what else the page shows under Hands off.
 */
export function mountGameView(root, editorId, { live, onPick = () => {}, onUpdateOnce = () => {} } = {}) {
  const mounted = new AbortController();
  const { signal } = mounted;
  // Apart from the listeners, so that what is held can be released before the socket closes.
  const connected = new AbortController();
  live ??= new Socket(`/ws/editors/${editorId}`, connected.signal).servePage(root);

  const view = {
    root,
    editorId,
    live,
    signal,
    status: {},
    part: (name) => root.querySelector(`.${name}`),
    route: () => root.querySelector(".click-route :checked").value,
    listen: (target, type, handle, options) => target.addEventListener(type, handle, { ...options, signal }),
    onClick: (selector, handle) => onClick(selector, handle, root, signal),
    onPress: (selector, work) => view.onClick(selector, (button) => attempt(button, () => work(button))),
    onLive: (type, handle) => live.on(type, handle, signal),
  };
  Object.assign(view, createModes(view), createInput(view), createPicture(view));
  Object.assign(view, createOverlay(view));
  Object.assign(view, handlePointer(view, onPick));
  for (const handle of [handleDrive, handleHover, handleTouch, handleRecorders, handleStream]) handle(view);
  htmx.process(root);

  view.onLive("status", (message) => {
    Object.assign(view.status, message.editor);
    disableUnsupported(message);
  });
  view.onPress(".look-once", async () => {
    await onUpdateOnce();
    await request(actionUrl("screenshot", {}, editorId));
  });

  function unmount() {
    if (view.mode() === "drive") view.setMode("click");
    mounted.abort();
    connected.abort();
  }

  return { highlight: view.highlight, unmount };
}
