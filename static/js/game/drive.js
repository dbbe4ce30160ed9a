// Drive mode: the keyboard, on-screen keys, mouse look and a gamepad go to the game.

import { element, isComposing, onToggle, remembered, setPressed } from "../dom.js";
import { handleGamepad } from "./gamepad.js";

const MODIFIER = /^(Shift|Control|Alt|Meta)/;
const CHOICES = [
  ...[..."WASDQERFZXCVBGHIJKLMNOPTUY"].map((letter) => `Key${letter}`),
  ...["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Space", "Enter", "Tab", "ShiftLeft", "ControlLeft", "AltLeft"],
  ...[..."1234567890"].map((digit) => `Digit${digit}`),
];

const label = (code) => code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt)Left$/, "");

export function handleDrive(view) {
  const { root, part, listen, onClick, onLive, signal, mode, setMode, say, send, canvas, isLocked } = view;
  const held = new Set();
  const onScreen = new Set(remembered.get("keys", ["KeyW", "KeyA", "KeyS", "KeyD", "Space"]));

  handleGamepad(view);

  const driving = () => mode() === "drive";
  const tap = (code) => send({ kind: "key", code, action: "press" });

  function setKey(code, down) {
    if (held.has(code) === down) return;
    held[down ? "add" : "delete"](code);
    send({ kind: "key", code, action: down ? "down" : "up" });
    part("screen-keys").querySelector(`[data-code="${CSS.escape(code)}"]`)?.classList.toggle("active", down);
  }

  function releaseAll() {
    for (const code of held) setKey(code, false);
  }

  listen(document, "keydown", (event) => {
    const typing = event.target.closest("input, select, textarea, dialog") || isComposing(event);
    if (!driving() || typing || !event.code) return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.code === "Escape") setMode("click");
    // macOS reports Caps Lock as down for as long as its light is on.
    else if (event.code === "CapsLock") tap(event.code);
    else setKey(event.code, true);
  });

  listen(document, "keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    setKey(event.code, false);
    // macOS reports no release for a key that went up while Command was down.
    if (event.code.startsWith("Meta")) for (const code of held) if (!MODIFIER.test(code)) setKey(code, false);
  });

  listen(window, "blur", releaseAll);
  listen(document, "visibilitychange", releaseAll);
  // The panel has let go of them already.
  onLive("close", () => {
    held.clear();
    drawKeys();
  });

  listen(root, "mode", () => {
    part("drive-bar").hidden = !driving();
    if (driving()) return canvas.focus({ preventScroll: true });
    releaseAll();
    if (isLocked()) document.exitPointerLock();
  });

  // Also in the menu, since Tab goes to the game and cannot reach the button.
  onClick("[data-sends-escape]", () => tap("Escape"));

  listen(part("mouse-look"), "click", async () => {
    try {
      await canvas.requestPointerLock();
    } catch {
      say("The browser did not lock the pointer. Wait a second and try again.", true);
    }
  });
  // The browser takes the Escape that ends a pointer lock, so its end stands for that key.
  listen(document, "pointerlockchange", () => {
    if (isLocked()) canvas.focus({ preventScroll: true });
    else if (driving()) setMode("click");
  });
  listen(canvas, "pointermove", ({ movementX: dx, movementY: dy }) => {
    if (isLocked() && (dx || dy)) send({ kind: "look", dx, dy });
  });

  function drawKeys() {
    const buttons = CHOICES.filter((code) => onScreen.has(code)).map((code) => {
      const button = element("button", "", label(code));
      button.dataset.code = code;
      button.addEventListener("pointerdown", (event) => {
        button.setPointerCapture(event.pointerId);
        setKey(code, true);
      });
      for (const end of ["pointerup", "pointercancel"]) button.addEventListener(end, () => setKey(code, false));
      // A screen reader's click comes with no pointer.
      button.addEventListener("click", (event) => event.pointerType || tap(code));
      button.addEventListener("contextmenu", (event) => event.preventDefault());
      return button;
    });
    part("screen-keys").replaceChildren(...buttons);
  }

  const options = CHOICES.map((code) => {
    const option = element("button", "", label(code));
    setPressed(option, onScreen.has(code));
    onToggle(option, (on) => {
      onScreen[on ? "add" : "delete"](code);
      remembered.set("keys", [...onScreen]);
      drawKeys();
    }, signal);
    return option;
  });
  part("key-options").replaceChildren(...options);
  drawKeys();

  listen(part("typing-form"), "submit", async (event) => {
    const form = event.target;
    event.preventDefault();
    form.closest("dialog").close();
    const receipt = await send({ kind: "text", text: form.elements.text.value });
    // Text that did not arrive is still there at the next try.
    if (receipt && !receipt.warning) form.reset();
  });
}
