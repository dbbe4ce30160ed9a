// Drive mode: the keyboard, on-screen keys, mouse look and a gamepad go to the game.

import { role } from "../api.js";
import { element, isComposing, onToggle, remembered, setPressed } from "../dom.js";
import { handleGamepad } from "./gamepad.js";

const MODIFIER = /^(Shift|Control|Alt|Meta)/;
const CHOICES = [
  ...[..."WASDQERFZXCVBGHIJKLMNOPTUY"].map((letter) => `Key${letter}`),
  ...["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Space", "Enter", "Tab", "ShiftLeft", "ControlLeft", "AltLeft"],
  ...[..."1234567890"].map((digit) => `Digit${digit}`),
];

const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio])";

const label = (code) => code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt)Left$/, "");

export function handleDrive(view) {
  const { root, part, listen, onClick, onLive, signal, mode, setMode, say, send, canvas, isLocked } = view;
  const { status, sayAtRest, whyNot } = view;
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

  function drive(event) {
    if (!driving() || event.target.closest(`${TEXT_FIELD}, dialog`) || isComposing(event) || !event.code) return;
    event.preventDefault();
    if (event.code === "Escape") return setMode("click");
    event.stopPropagation();
    // In some browsers a list takes keys whatever the page says.
    if (event.target.matches("select")) canvas.focus({ preventScroll: true });
    if (event.repeat) return;
    // macOS reports Caps Lock as down for as long as its light is on.
    if (event.code === "CapsLock") tap(event.code);
    else setKey(event.code, true);
  }

  function sayWhereKeysGo(focused) {
    const isTyping = driving() && focused?.matches(TEXT_FIELD) && !focused.closest("dialog");
    sayAtRest(isTyping ? "Your keyboard goes to the text field. Click the picture to drive." : "");
  }

  function pointToDrive({ code, target, defaultPrevented, shiftKey, ctrlKey, metaKey, altKey }) {
    const isTaken = defaultPrevented || target.closest(`${TEXT_FIELD}, select, dialog`) || shiftKey || ctrlKey || metaKey || altKey;
    const isForGame = /^Key/.test(code) || (target === canvas && /^(Space|Arrow)/.test(code));
    if (driving() || isTaken || !isForGame || !status.playing || role === "watch") return;
    say(whyNot("Keyboard") ?? "Keys go to the game only in Drive. Choose it above the picture.", true);
  }

  // Ahead of whatever has the focus, which then gets nothing.
  listen(document, "keydown", drive, { capture: true });
  listen(window, "keydown", pointToDrive);
  listen(document, "focusin", ({ target }) => sayWhereKeysGo(target));
  listen(document, "focusout", ({ relatedTarget }) => sayWhereKeysGo(relatedTarget));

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
    sayWhereKeysGo(null);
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
