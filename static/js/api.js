// Requests to the panel. Each carries the key that signing in left with this origin.

import { remembered } from "./dom.js";

const handed = location.hash.match(/^#key=(\w+)$/);
if (handed) {
  remembered.set("key", handed[1]);
  history.replaceState(null, "", location.pathname);
}

export const key = () => remembered.get("key", "none");
export const { editor: editorId, role = "owner" } = document.body.dataset;

export class Problem extends Error {
  constructor({ code, message, details }) {
    super(message);
    Object.assign(this, { code, details });
  }
}

export async function request(url, { method = "GET", body } = {}) {
  const headers = { "X-Webpanel-Key": key(), "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Problem({ code: "offline", message: "The panel does not answer. Is webpanel still running?" });
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Problem(failure.error ?? { code: "failed", message: `The panel answered ${response.status}.` });
}

export const actionUrl = (name, query = {}, editor = editorId) =>
  `/api/editors/${editor}/${name}?${new URLSearchParams(query)}`;

export const get = async (name, query, editor) => (await request(actionUrl(name, query, editor))).json();

export async function post(name, body = {}, editor = editorId) {
  return (await request(`/api/editors/${editor}/${name}`, { method: "POST", body })).json();
}
