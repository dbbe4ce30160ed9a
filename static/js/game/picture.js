// Paints frames, and tells the panel how large they need to be.

import { disableFor } from "../disabled.js";
import { Socket } from "../socket.js";
import { createMeter } from "./meter.js";

export function createPicture({ root, editorId, part, listen, signal, status }) {
  const canvas = part("picture");
  const socket = new Socket(`/ws/editors/${editorId}/picture`, signal);
  /** The frame on screen. */
  const shown = { id: null, geometry: null };

  const context = canvas.getContext("2d");
  const area = part("picture-area");
  let overlayWanted = false;
  let painting = Promise.resolve();
  const countFrame = createMeter({ root, part, signal, status }, socket);

  const isLocked = () => document.pointerLockElement === canvas;

  function wantOverlay(wanted) {
    overlayWanted = wanted;
    reportView();
  }

  /** A pointer's place on the picture, as fractions, with the frame that they refer to. */
  function placeOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    const clamp = (value) => Math.min(1, Math.max(0, value));
    return { x: clamp((clientX - box.left) / box.width), y: clamp((clientY - box.top) / box.height), frame: shown.id };
  }

  function reportView() {
    const scale = document.hidden ? 0 : devicePixelRatio;
    const size = { width: Math.ceil(area.clientWidth * scale), height: Math.ceil(area.clientHeight * scale) };
    socket.send("view", { ...size, overlay: overlayWanted });
  }

  async function paint(header, decoding) {
    const image = await decoding;
    if (canvas.width !== image.width || canvas.height !== image.height) {
      Object.assign(canvas, { width: image.width, height: image.height });
    }
    // A game can leave pixels transparent, and the last frame must not show through them.
    context.fillRect(0, 0, image.width, image.height);
    context.drawImage(image, 0, 0);
    image.close();
    const resized = JSON.stringify(header.geometry) !== JSON.stringify(shown.geometry);
    Object.assign(shown, { id: header.id, geometry: header.geometry });
    if (resized) {
      root.style.setProperty("--aspect", header.geometry.width / header.geometry.height);
      canvas.dispatchEvent(new Event("geometry"));
    }
    canvas.dataset.frame = header.id;
    countFrame(header);
  }

  socket.on("binary", (data) => {
    const bytes = new Uint8Array(data);
    const end = bytes.indexOf(10);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    const decoding = createImageBitmap(new Blob([bytes.subarray(end + 1)]));
    painting = painting
      .then(() => paint(header, decoding))
      .catch((error) => console.warn("A frame could not be decoded", error))
      .then(() => socket.send("painted"));
  });

  socket.on("open", reportView);
  listen(document, "visibilitychange", reportView);
  listen(window, "resize", reportView);
  const resizes = new ResizeObserver(reportView);
  resizes.observe(area);

  signal.addEventListener("abort", () => resizes.disconnect());

  const fullScreen = part("full-screen");
  if (!document.fullscreenEnabled) disableFor(fullScreen, "This browser has no full screen.");
  listen(fullScreen, "click", () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen(),
  );

  return { canvas, socket, shown, isLocked, placeOf, wantOverlay };
}
