// What this tab knows about its Editor, kept from one page to the next.

import { editorId } from "./api.js";

const keyOf = (name) => `webpanel.${name}.${editorId}`;

export const inTab = {
  get: (name, fallback) => JSON.parse(sessionStorage.getItem(keyOf(name))) ?? fallback,
  set: (name, value) => sessionStorage.setItem(keyOf(name), JSON.stringify(value)),
};
