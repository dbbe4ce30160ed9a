// An Editor's Live page.

import { editorId, get } from "./api.js";
import "./console/toolbar.js";
import "./editing.js";
import { mountGameView } from "./game.js";
import "./header.js";
import { live } from "./live.js";
import { highlightWith, reveal } from "./objects.js";

const onUpdateOnce = () => get("logs", { limit: 1 });
const game = mountGameView(document.querySelector(".game-view"), editorId, { live, onPick: reveal, onUpdateOnce });
highlightWith(game.highlight);
