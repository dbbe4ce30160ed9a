// A socket that reconnects by itself. It emits "open", "close", "binary", and each JSON message by its type.

import { key, request, role } from "./api.js";
import { byId } from "./dom.js";
import { swap } from "./swap.js";

const LONGEST_WAIT = 2000;
// A panel that was killed cannot be told from a network that is down.
const GUEST_OFFLINE =
  "The owner's panel does not answer. If it was stopped or restarted, this link has ended: ask the owner for a new one. " +
  "If only the network is down, this page comes back with it.";

export class Socket extends EventTarget {
  #path;
  #socket;
  #wait = 100;
  #signal;
  #hasEnded = false;

  /** It closes for good when `signal` aborts. */
  constructor(path, signal) {
    super();
    this.#path = path;
    this.#signal = signal;
    signal?.addEventListener("abort", () => this.#socket.close());
    this.#connect();
  }

  on(type, handle, signal = this.#signal) {
    this.addEventListener(type, (event) => handle(event.detail), { signal });
  }

  /** Whether it was sent. Nothing is kept for later, since it would be stale by then. */
  send(type, content = {}) {
    const open = this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify({ type, ...content }));
    return open;
  }

  /** Keeps the panel told whether the tab is in view, and puts the fragments that it pushes into `root`. */
  servePage(root = document) {
    const report = () => this.send("visibility", { visible: !document.hidden });
    this.on("open", report);
    document.addEventListener("visibilitychange", report, { signal: this.#signal });
    this.on("html", ({ html }) => swap(html, root));
    return this;
  }

  /** Stops reconnecting. */
  end() {
    this.#hasEnded = true;
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #connect() {
    if (this.#signal?.aborted || this.#hasEnded) return;
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path}`, ["webpanel", key()]);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = () => {
      this.#wait = 100;
      this.#emit("open");
    };
    this.#socket.onmessage = ({ data }) => {
      if (typeof data !== "string") return this.#emit("binary", data);
      const message = JSON.parse(data);
      this.#hasEnded ||= message.type === "ended";
      this.#emit(message.type, message);
    };
    this.#socket.onclose = () => {
      this.#emit("close");
      if (this.#hasEnded) return;
      setTimeout(() => this.#connect(), this.#wait);
      this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT);
    };
  }
}

/** A page's main socket, which says when it is down. */
export function pageSocket(path) {
  const socket = new Socket(`/ws${path}`).servePage();
  const offlineNotice = byId("connection");
  let hasEnded = false;

  socket.on("open", () => {
    document.body.classList.remove("offline");
    // What failed while the panel was away is no longer news.
    if (!offlineNotice.hidden) byId("toasts").replaceChildren();
    offlineNotice.hidden = true;
  });
  const end = ({ message }) => {
    hasEnded = true;
    socket.end();
    Object.assign(offlineNotice, { textContent: `${message} Ask the owner for a new one.`, hidden: false });
  };
  socket.on("ended", end);
  socket.on("close", async () => {
    document.body.classList.add("offline");
    if (hasEnded) return;
    // A refused socket gives no reason, but a request does.
    const problem = await request(`/api${path}`).then(() => null, (failure) => failure);
    if (hasEnded || !problem || !document.body.classList.contains("offline")) return;
    if (role !== "owner" && problem.code === "unauthorized") return end({ message: "This link has ended." });
    const isGuestCutOff = role !== "owner" && ["offline", "failed"].includes(problem.code);
    const text = isGuestCutOff ? GUEST_OFFLINE : `${problem.message} This page reconnects by itself.`;
    // Set once, or a screen reader would repeat it at each attempt.
    if (offlineNotice.textContent !== text) offlineNotice.textContent = text;
    offlineNotice.hidden = false;
  });
  return socket;
}
