// Sends input, and says beside the picture what came of it.

const READ_MS = 1500;

const isPress = ({ kind, action, phase }) => !["move", "look"].includes(kind) && action !== "up" && !phase;

export function createInput({ root, part, listen, live, onLive }) {
  const outcome = part("input-outcome");
  const waiting = new Map();
  let nextId = 1;
  let saidAt = -Infinity;
  let timer;
  let lacks = null;
  let resting = "";

  function say(text, isWarning = false) {
    show(text, isWarning);
    saidAt = performance.now();
    clearIn(isWarning ? 10_000 : 6000);
  }

  function clearIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => show(resting, false), milliseconds);
  }

  /** What the line says between outcomes. With no text, it shows the mode's hint. */
  function sayAtRest(text) {
    if (text !== resting) show(text, false);
    resting = text;
  }

  function show(text, isWarning) {
    outcome.textContent = text;
    outcome.classList.toggle("warning", isWarning);
  }

  /** Resolves to the receipt, or to null if the input failed. `quietly` keeps the reason off the page, and `onError` gets it. */
  async function send(input, { quietly = false, onError } = {}) {
    const id = nextId++;
    const { result, error } = await new Promise((resolve) => {
      if (live.send("input", { id, input })) waiting.set(id, resolve);
      else resolve({ error: { message: "Not connected to the panel, so this input was not sent." } });
    });
    // The moves of a drag that never began would only repeat why it did not.
    if (error && !quietly && error.code !== "no-drag") say(error.message, true);
    if (error) onError?.(error);
    else if (result.warning) say(result.warning, true);
    // A key that works says nothing, but ends a warning as soon as that could be read.
    else if (isPress(input) && outcome.matches(".warning")) clearIn(saidAt + READ_MS - performance.now());
    return result ?? null;
  }

  listen(root, "mode", () => show(resting, false));

  onLive("status", (message) => (lacks = message.lacks));

  onLive("receipt", (receipt) => {
    waiting.get(receipt.id)?.(receipt);
    waiting.delete(receipt.id);
  });

  onLive("close", () => {
    const error = { message: "Outcome unknown: the connection to the panel dropped." };
    for (const resolve of waiting.values()) resolve({ error });
    waiting.clear();
  });

  return { say, sayAtRest, send, can: (capability) => lacks?.[capability] === null, whyNot: (capability) => lacks?.[capability] };
}
