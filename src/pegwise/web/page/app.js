// Shows the view that the address names. A view keeps its state while another is shown.
import { attempt, call } from "./api.js";
import { assistantView } from "./assistant.js";
import { fill } from "./dom.js";
import { explorerView } from "./explorer.js";
import { title } from "./inputs.js";
import { playView } from "./play.js";

const VIEWS = new Map([["play", playView], ["assistant", assistantView], ["explorer", explorerView]]);
const made = new Map();

function route(catalog) {
  const [, asked, query] = /^#?(\w*)\??(.*)$/.exec(location.hash);
  const name = VIEWS.has(asked) ? asked : "play";
  const links = [...document.querySelectorAll("nav a")];
  const link = links.find((own) => own.hash.startsWith(`#${name}`));
  const onaddress = (address) => {
    link.hash = address;
    if (link.ariaCurrent) history.replaceState(null, "", address);
  };
  for (const own of links) own.ariaCurrent = own === link ? "page" : null;
  if (!made.has(name) || (name === "assistant" && link.hash !== location.hash)) {
    made.set(name, VIEWS.get(name)(catalog, new URLSearchParams(query), onaddress));
  }
  document.title = `${title(name)} · Pegwise`;
  fill(document.querySelector("main"), made.get(name));
}

attempt(async () => {
  const catalog = await call("catalog");
  addEventListener("hashchange", () => attempt(() => route(catalog)));
  route(catalog);
});
