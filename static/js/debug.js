// An Editor's Debug page.

import { editorId, get } from "./api.js";
import "./debug/hot_reload.js";
import "./debug/points.js";
import "./debug/preview.js";
import { mountGameView } from "./game.js";
import "./header.js";
import { live } from "./live.js";

// A bridge without them says so in their place.
const onUpdateOnce = () => Promise.allSettled([get("pause-points"), get("watches")]);
mountGameView(document.querySelector(".game-view"), editorId, { live, onUpdateOnce });
