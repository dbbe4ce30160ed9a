// The Verify button, and the choices that it shares with the Tests page.

import { editorId } from "./api.js";
import { byId, remembered } from "./dom.js";
import { startJob } from "./jobs.js";
import { onPress } from "./page.js";

const KEY = `tests.${editorId}`;
// The choice for unsaved scenes is not among them, so a later Verify cannot save or discard by surprise.
const DEFAULTS = { mode: "edit", by: "filter", value: "", keep_play_settings: true, compile: true, tests: false };
const form = byId("plan");

/** Each tab keeps its own choices. A new one starts from the last that were made. */
const kept = () => ({ ...DEFAULTS, ...(JSON.parse(sessionStorage.getItem(`webpanel.${KEY}`)) ?? remembered.get(KEY, {})) });
const property = (name) => (form.elements[name].type === "checkbox" ? "checked" : "value");
const onScreen = () => Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, form.elements[name][property(name)]]));
const choices = () => (form ? onScreen() : kept());

export function showChoices() {
  const chosen = kept();
  for (const name of Object.keys(DEFAULTS)) form.elements[name][property(name)] = chosen[name];
}

export function keepChoices() {
  sessionStorage.setItem(`webpanel.${KEY}`, JSON.stringify(onScreen()));
  remembered.set(KEY, onScreen());
}

/** How tests are run, whichever they are. */
function conditions() {
  const { mode, keep_play_settings } = choices();
  return { mode, keep_play_settings, unsaved: form?.elements.unsaved.value ?? "refuse" };
}

function selection() {
  const { by, value } = choices();
  return { ...conditions(), [by]: value.trim() };
}

/** What each kind of job takes from the choices. */
export const REQUESTS = {
  verify: () => (choices().tests ? { tests: true, ...selection() } : {}),
  compile: () => ({}),
  "run-tests": () => ({ ...selection(), compile: choices().compile }),
  "rerun-failed": () => ({ ...conditions(), compile: choices().compile }),
};

/** The job, unless the user thinks better of it. */
export async function begin(kind, extras = {}) {
  const given = { ...REQUESTS[kind](), ...extras };
  if (given.unsaved === "discard" && !confirm("Discard all unsaved scene and prefab changes in Unity?")) return null;
  return startJob(kind, given);
}

onPress("#verify", () => begin("verify"));
