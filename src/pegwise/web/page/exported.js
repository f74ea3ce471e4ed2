// The page that `export --format html` writes.
import { listenForKeys } from "./board.js";
import { h, mount, redraw } from "./dom.js";
import { explorer } from "./explorer.js";
import { dropSecondTaps } from "./taps.js";
import { lineAsText, lineIn } from "./tree.js";
import { capital, queryOf } from "./words.js";

const data = JSON.parse(document.getElementById("strategy").textContent);
const bar = h("p.quiet.game", {}, capital(data.rules.summary));

function online(line) {
  location.hash = queryOf({ line: lineAsText(line) });
}

dropSecondTaps();
listenForKeys();
addEventListener("hashchange", redraw);
mount(document.querySelector("main"), () =>
  explorer(data, lineIn(new URLSearchParams(location.hash.slice(1))), online, { bar }),
);
