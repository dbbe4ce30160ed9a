// An Editor's Files page.

import { editorId, post } from "./api.js";
import { byId, counted, onClick } from "./dom.js";
import { chosen, draw, fileOf, unchoose } from "./files/gallery.js";
import { fragment, put } from "./fragments.js";
import { describeReport } from "./header.js";
import { attempt, offer, onPress, toast } from "./page.js";

const MAX_UPLOAD_BYTES = 10 << 20;
const preview = byId("preview");

async function open(file) {
  put(preview, await fragment("preview", { file }));
  if (!preview.open) preview.showModal();
}

/** For a button that changes files. */
function onChange(selector, work) {
  onPress(selector, (button) => work(button).finally(draw));
}

function letGoOfVideo() {
  const video = preview.querySelector("video");
  video?.removeAttribute("src");
  video?.load();
}

/** Windows moves no file that is open, and a video's download keeps it so. The player then goes on where it was. */
async function withVideoClosed(move) {
  const video = preview.querySelector("video[src]");
  if (!video) return move();
  const { src, currentTime, paused, volume, muted } = video;
  letGoOfVideo();
  try {
    return await move();
  } finally {
    const shown = preview.open && preview.querySelector("video");
    if (shown) Object.assign(shown, { src: shown.src || src, currentTime, volume, muted, autoplay: !paused });
  }
}

async function remove(files) {
  const deleted = await withVideoClosed(async () => {
    const moved = await post("delete", { files });
    preview.close();
    return moved;
  });
  unchoose(files);
  const undo = offer("Undo", () => restore(deleted.files).finally(draw));
  toast(`Moved ${counted(files.length, "file")} to the trash.`, 20, undo);
}

async function restore(files) {
  await post("restore", { files });
  unchoose(files);
  toast(`Restored ${counted(files.length, "file")}.`, 5);
}

function base64Of(file) {
  if (file.size > MAX_UPLOAD_BYTES) throw new Error(`${file.name} is over 10 MiB, which is too large for a recording.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

onPress("[data-previews]", (button) => open(fileOf(button)));
onChange("[data-deletes]", (button) => remove([fileOf(button)]));
onChange("#delete-chosen", () => remove([...chosen]));
onChange("[data-restores]", (button) => restore([fileOf(button)]));
onChange("#restore-chosen", () => restore([...chosen]));

onChange("[data-keeps]", async (button) => {
  const kept = await post("keep", { file: fileOf(button) });
  preview.close();
  toast(`Kept a copy as ${kept.name}, where nothing is pruned.`, 6);
});

document.addEventListener("change", async ({ target: box }) => {
  if (box.id !== "share-file") return;
  const shared = box.checked;
  box.disabled = true;
  await post("share-file", { file: fileOf(box), shared }).catch((problem) => {
    box.checked = !shared;
    toast(problem.message);
  });
  box.disabled = false;
  box.focus();
  draw();
});

onChange("#empty-trash", async () => {
  if (confirm("Delete everything in the trash for good? This cannot be undone.")) await post("empty-trash");
});

onPress("[data-replays]", async (button) => {
  await post("start-replay", { file: fileOf(button), loop: byId("loop").checked });
  location.assign(`/editors/${editorId}`);
});

onPress("[data-describes]", async (button) => {
  await describeReport(fileOf(button));
  preview.close();
});

preview.addEventListener("submit", (event) => {
  if (event.target.id !== "rename") return;
  event.preventDefault();
  attempt(event.submitter, () => withVideoClosed(async () => {
    const file = fileOf(event.target);
    const wasChosen = chosen.has(file);
    const renamed = await post("rename", { file, name: new FormData(event.target).get("name") });
    if (wasChosen) chosen.add(renamed.id);
    await Promise.all([open(renamed.id), draw()]);
  }));
});
// A video would play on behind a closed dialog.
preview.addEventListener("close", letGoOfVideo);

onClick("#upload", () => byId("upload-file").click());
byId("upload-file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  attempt(byId("upload"), async () => {
    const saved = await post("upload-recording", { name: file.name, content: await base64Of(file) });
    await Promise.all([open(saved.id), draw()]);
  }).finally(() => (target.value = ""));
});

function openLinked() {
  const file = new URLSearchParams(location.hash.slice(1)).get("file");
  history.replaceState(null, "", location.pathname);
  if (file) open(file).catch((problem) => toast(problem.message));
}
window.addEventListener("hashchange", openLinked);
openLinked();
