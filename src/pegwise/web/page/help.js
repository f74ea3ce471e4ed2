// The marks by a worked example, and how to use the board.
import { dialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { codeView, countersOf, MARKS, mark, markClass, peg, replyView, split } from "./pegs.js";
import { engine } from "./transport.js";
import { iconButton, quiet, section } from "./widgets.js";
import { capital } from "./words.js";

export function example({ rules, example: { secret, guess, reply, marks } }) {
  const counters = countersOf(rules);
  // For a peg in the right place, and for one elsewhere.
  const earned = { G: counters[0], Y: rules.feedback === "black" ? null : counters.at(-1) };
  const lines = { G: "in the right place", Y: "in the wrong place", "-": "not there" };
  const line = (own) => {
    const symbols = split(guess, rules).filter((_, at) => marks[at] === own);
    if (symbols.length === 0) return null;
    const isSpare = own === "-" && symbols.some((symbol) => split(secret, rules).includes(symbol));
    const outcome = earned[own] ? [mark(earned[own].kind), ` ${earned[own].say(symbols.length)}`] : "no mark";
    return h(
      "li",
      {},
      h(
        "span.code",
        {},
        symbols.map((symbol) => peg(symbol, rules, counters.length ? {} : markClass(own))),
      ),
      h(
        "span",
        {},
        isSpare ? "not there, or not so often" : lines[own],
        counters.length > 0 && [": ", outcome],
      ),
    );
  };
  return h(
    ".example",
    {},
    h(".line", {}, h("span.quiet", {}, "Secret"), codeView(secret, rules), h("small.label", {}, "Example")),
    h(
      ".line",
      {},
      h("span.quiet", {}, "Guess"),
      codeView(guess, rules, reply),
      counters.length > 0 && replyView(reply, rules),
    ),
    h("ul", {}, Object.keys(MARKS).map(line)),
    counters.length > 0 && h("small", {}, "The marks never say which peg earned them."),
  );
}

export function howToPlay(game) {
  const item = (...text) => h("li", {}, text);
  const key = (name) => h("kbd", {}, name);
  return [
    section("The marks", example(game), quiet(`${capital(game.rules.summary)}.`)),
    section(
      "The board",
      h(
        "ul.tips",
        {},
        item("Tap a hole to change its peg."),
        item(
          "Tap a peg in a row above to hold it for your next guesses, or the row’s number to copy it all.",
        ),
        item(
          "With keys, type the code or the reply and press ",
          key("Enter"),
          ". ",
          key("←"),
          " ",
          key("→"),
          " pick a hole, and ",
          key("↑"),
          " holds the peg above it.",
        ),
        game.rules.feedback === "positions" &&
          item("Marks are typed as ", key("G"), " ", key("Y"), " and ", key("-"), "."),
      ),
    ),
  ];
}

export function helpButton(game, about) {
  return iconButton("help", "How to play", () => openDialog(() => helpDialog(game, about)));
}

function helpDialog(game, about) {
  return dialog("How to play", [
    about && h("p", {}, about),
    howToPlay(game),
    section(
      "On this device",
      quiet(engine.about, " Your games stay in this browser, and are sent nowhere else."),
      quiet(
        "A game here has up to 8 pegs, 36 symbols and a million secrets. Larger games and long proofs need Pegwise’s command line, on a computer.",
      ),
    ),
  ]);
}
