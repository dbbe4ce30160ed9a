// Drive mode: the keyboard, on-screen keys and mouse look go to the game.

import { byId, element, isComposing, onClick, onToggle, remembered, setPressed } from "../dom.js";
import { live } from "../live.js";
import { say, send } from "./input.js";
import { game, mode, setMode } from "./mode.js";
import { canvas } from "./picture.js";

const MODIFIER = /^(Shift|Control|Alt|Meta)/;
const CHOICES = [
  ...[..."WASDQERFZXCVBGHIJKLMNOPTUY"].map((letter) => `Key${letter}`),
  ...["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Space", "Enter", "Tab", "ShiftLeft", "ControlLeft", "AltLeft"],
  ...[..."1234567890"].map((digit) => `Digit${digit}`),
];

const held = new Set();
const onScreen = new Set(remembered.get("keys", ["KeyW", "KeyA", "KeyS", "KeyD", "Space"]));

const label = (code) => code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt)Left$/, "");
const driving = () => mode() === "drive";
const tap = (code) => send({ kind: "key", code, action: "press" });

function setKey(code, down) {
  if (held.has(code) === down) return;
  held[down ? "add" : "delete"](code);
  send({ kind: "key", code, action: down ? "down" : "up" });
  byId("keys").querySelector(`[data-code="${CSS.escape(code)}"]`)?.classList.toggle("active", down);
}

function releaseAll() {
  for (const code of held) setKey(code, false);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select, textarea, dialog") || isComposing(event);
  if (!driving() || typing || !event.code) return;
  event.preventDefault();
  if (event.repeat) return;
  if (event.code === "Escape") setMode("click");
  // macOS reports Caps Lock as down for as long as its light is on.
  else if (event.code === "CapsLock") tap(event.code);
  else setKey(event.code, true);
});

document.addEventListener("keyup", (event) => {
  if (held.has(event.code)) event.preventDefault();
  setKey(event.code, false);
  // macOS reports no release for a key that went up while Command was down.
  if (event.code.startsWith("Meta")) for (const code of held) if (!MODIFIER.test(code)) setKey(code, false);
});

window.addEventListener("blur", releaseAll);
document.addEventListener("visibilitychange", releaseAll);
// The panel has let go of them already.
live.on("close", () => {
  held.clear();
  drawKeys();
});

game.addEventListener("mode", () => {
  byId("drive-bar").hidden = !driving();
  if (driving()) return canvas.focus({ preventScroll: true });
  releaseAll();
  if (document.pointerLockElement) document.exitPointerLock();
});

// Also in the menu, since Tab goes to the game and cannot reach the button.
onClick("[data-sends-escape]", () => tap("Escape"));

byId("mouse-look").addEventListener("click", async () => {
  try {
    await canvas.requestPointerLock();
  } catch {
    say("The browser did not lock the pointer. Wait a second and try again.", true);
  }
});
// The browser takes the Escape that ends a pointer lock, so its end stands for that key.
document.addEventListener("pointerlockchange", () => {
  if (document.pointerLockElement) canvas.focus({ preventScroll: true });
  else if (driving()) setMode("click");
});
canvas.addEventListener("pointermove", ({ movementX: dx, movementY: dy }) => {
  if (document.pointerLockElement && (dx || dy)) send({ kind: "look", dx, dy });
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
  byId("keys").replaceChildren(...buttons);
}

for (const code of CHOICES) {
  const option = element("button", "", label(code));
  setPressed(option, onScreen.has(code));
  onToggle(option, (on) => {
    onScreen[on ? "add" : "delete"](code);
    remembered.set("keys", [...onScreen]);
    drawKeys();
  });
  byId("key-options").append(option);
}
drawKeys();

byId("typing-form").addEventListener("submit", async (event) => {
  const form = event.target;
  event.preventDefault();
  byId("typing").close();
  const receipt = await send({ kind: "text", text: form.elements.text.value });
  // Text that did not arrive is still there at the next try.
  if (receipt && !receipt.warning) form.reset();
});
