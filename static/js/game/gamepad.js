// In Drive mode, the browser's first standard gamepad goes to the game.

// The standard layout's buttons, in order. The two gaps are the triggers.
const BUTTONS = [
  ...["south", "east", "west", "north", "left_shoulder", "right_shoulder", null, null],
  ...["select", "start", "left_stick", "right_stick", "up", "down", "left", "right"],
];
// A stick that drifts would keep the controls for good.
const DEAD_ZONE = 0.1;
const RETRY_MS = 500;

const rounded = (value = 0) => Math.round(value * 100) / 100;
const stick = (x = 0, y = 0) => (Math.hypot(x, y) < DEAD_ZONE ? [0, 0] : [rounded(x), rounded(y)]);

function stateOf({ buttons, axes }) {
  const [left_x, left_y] = stick(axes[0], axes[1]);
  const [right_x, right_y] = stick(axes[2], axes[3]);
  const [left_trigger, right_trigger] = [rounded(buttons[6]?.value), rounded(buttons[7]?.value)];
  const pressed = BUTTONS.filter((name, index) => name && buttons[index]?.pressed);
  return { kind: "gamepad", buttons: pressed, left_x, left_y, right_x, right_y, left_trigger, right_trigger };
}

const AT_REST = stateOf({ buttons: [], axes: [] });

export function handleGamepad({ root, listen, signal, mode, send }) {
  let sent = AT_REST;
  let unanswered = 0;
  let retryAt = 0;
  let polling;

  async function set(state) {
    if (JSON.stringify(state) === JSON.stringify(sent)) return;
    // Sticks can wait for the last receipt. Buttons cannot, or a quick tap would be lost.
    if (state !== AT_REST && (performance.now() < retryAt || (unanswered && `${state.buttons}` === `${sent.buttons}`))) return;
    sent = state;
    unanswered++;
    const receipt = await send(state);
    unanswered--;
    if (receipt || sent !== state || state === AT_REST) return;
    sent = {};
    retryAt = performance.now() + RETRY_MS;
  }

  function poll() {
    cancelAnimationFrame(polling);
    const isOn = mode() === "drive" && !signal.aborted && !document.hidden && document.hasFocus();
    // Some browsers offer gamepads only over HTTPS or on localhost.
    const pad = isOn && navigator.getGamepads?.().find((each) => each?.mapping === "standard");
    set(pad ? stateOf(pad) : AT_REST);
    if (pad) polling = requestAnimationFrame(poll);
  }

  listen(root, "mode", poll);
  listen(document, "visibilitychange", poll);
  for (const type of ["gamepadconnected", "focus", "blur"]) listen(window, type, poll);
}
