// The page that `export --format html` writes.
import { statistics } from "./chart.js";
import { card, fill, h } from "./dom.js";
import { guesser } from "./guesser.js";
import { rulesInWords } from "./pegs.js";
import { treeView } from "./tree.js";

const strategy = JSON.parse(document.getElementById("strategy").textContent);
fill(document.querySelector("main"),
  h(".columns", {},
    h(".stack", {},
      card("Statistics", h("p.quiet", {}, rulesInWords(strategy.rules)), statistics(strategy)),
      card("Let it guess your code", guesser(strategy))),
    card("The tree", treeView(strategy))));
