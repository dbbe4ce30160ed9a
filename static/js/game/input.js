// Sends input, and says beside the picture what came of it.

export function createInput({ root, part, listen, live, onLive }) {
  const outcome = part("input-outcome");
  const waiting = new Map();
  let nextId = 1;
  let saidAt = -Infinity;
  let timer;
  let lacks = null;

  function say(text, isWarning = false) {
    // A warning is not pushed aside by the next success before it can be read.
    if (!isWarning && outcome.matches(".warning") && performance.now() - saidAt < 1500) return;
    show(text, isWarning);
    saidAt = performance.now();
    clearTimeout(timer);
    timer = setTimeout(() => show("", false), isWarning ? 10_000 : 6000);
  }

  function show(text, isWarning) {
    outcome.textContent = text;
    outcome.classList.toggle("warning", isWarning);
  }

  /** Resolves to the receipt, or to null if the input failed. `quietly` keeps the reason off the page. */
  async function send(input, { quietly = false } = {}) {
    const id = nextId++;
    const { result, error } = await new Promise((resolve) => {
      if (live.send("input", { id, input })) waiting.set(id, resolve);
      else resolve({ error: { message: "Not connected to the panel, so this input was not sent." } });
    });
    // The moves of a drag that never began would only repeat why it did not.
    if (error && !quietly && error.code !== "no-drag") say(error.message, true);
    if (result?.warning) say(result.warning, true);
    return result ?? null;
  }

  // An empty line shows the new mode's hint.
  listen(root, "mode", () => show("", false));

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

  return { say, send, can: (capability) => lacks?.[capability] === null };
}
