// The picture's size and rate, and why it is slow.

const SLOW_FPS = 20; // as in meter.py
const SLOW_SECONDS = 3;
// The rate is of this long, or of this many frames where they are few.
const WINDOW_MS = 2000;
const FEWEST_FRAMES = 5;

/** Returns the function to call with each painted frame's header. */
export function createMeter({ root, part, signal, status }, socket) {
  let reading = { streamed: false, held: false, still: false, cause: "" };
  let frames = [];
  let geometry = null;
  let slowFor = 0;

  socket.on("meter", (message) => {
    // A new source, or a game that moves again, has a rate of its own.
    if (message.streamed !== reading.streamed || message.still !== reading.still) frames = [];
    reading = message;
  });

  /** Frames a second: those painted, and those that the panel had. Null until there are two. */
  function rates() {
    const now = performance.now();
    while (frames.length > FEWEST_FRAMES && now - frames[0].at > WINDOW_MS) frames.shift();
    if (frames.length < 2) return null;
    const [first, last, gaps] = [frames[0], frames.at(-1), frames.length - 1];
    // A frame that is overdue lowers the rate.
    const seconds = Math.max(last.at - first.at, (now - first.at) * (gaps / (gaps + 1)), 1) / 1000;
    return { painted: gaps / seconds, offered: (last.id - first.id) / seconds };
  }

  function wordsFor(rate) {
    if (!status.playing || reading.held) return "last picture";
    if (reading.still) return status.paused ? "paused" : "picture unchanged";
    if (!rate) return "picture … fps";
    return `picture ${rate.painted.toFixed(rate.painted < 9.95 ? 1 : 0)} fps${reading.streamed ? ", streamed" : ""}`;
  }

  function show() {
    if (!geometry) return;
    // Time in which no frame was asked for is no part of the rate.
    if (document.hidden || !status.playing || reading.held) frames = [];
    const rate = rates();
    const size = `${Math.round(geometry.width)}×${Math.round(geometry.height)}`;
    part("picture-meter").textContent = `${size} · ${wordsFor(rate)}`;

    const isMoving = rate && !status.paused && !reading.still;
    const isBehind = isMoving && rate.offered >= SLOW_FPS;
    const cause = isBehind ? "This browser or its connection cannot keep up." : reading.cause;
    slowFor = isMoving && cause && rate.painted < SLOW_FPS ? slowFor + 1 : 0;
    if (slowFor >= SLOW_SECONDS) root.dataset.slow = reading.streamed ? "streamed" : "polled";
    else delete root.dataset.slow;
    const place = part("picture-cause");
    if (place) place.textContent = root.dataset.slow ? cause : "";
  }

  const timer = setInterval(show, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));

  return (header) => {
    geometry = header.geometry;
    frames.push({ id: header.id, at: performance.now() });
  };
}
