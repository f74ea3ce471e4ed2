// Controls for rules, codes and replies. Each gives its element and a way to read it.
import { button, field, fill, h, range, select } from "./dom.js";
import { hasWords, peg, split, symbolsOf } from "./pegs.js";

export const RULE_NAMES = ["game", "pegs", "symbols", "repeats", "leading_zero", "blank"];
const WHERE = [["", "As in the game"], ["any", "Anywhere"], ["guess", "In guesses only"], ["none", "Nowhere"]];

export function title(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
}

export function rulesInput(catalog, chosen, onchange) {
  const games = Object.entries(catalog.presets).map(([name, rules]) =>
    [name, `${title(name)} (${rules.pegs} × ${rules.symbols.length})`]);
  if (!Object.hasOwn(catalog.presets, chosen.game)) games.unshift([chosen.game, "Unknown"]);
  const controls = {
    game: select(games, chosen.game),
    pegs: h("input", { type: "number", min: 1, max: 8, value: chosen.pegs }),
    symbols: h("input", { value: chosen.symbols, placeholder: "RGBYOP or red,green,blue", autocapitalize: "off" }),
    repeats: select(WHERE, chosen.repeats),
    leading_zero: select(WHERE, chosen.leading_zero),
    blank: h("input", { value: chosen.blank, autocapitalize: "off" }),
  };
  const changes = RULE_NAMES.slice(1);
  const element = h(".stack", { onchange },
    field("Game", controls.game),
    h("details", { open: changes.some((name) => chosen[name]) }, h("summary", {}, "Change the rules"),
      h(".fields", {}, changes.map((name) => field(title(name.replace("_", " ")), controls[name])))));
  const read = () => Object.fromEntries(RULE_NAMES.filter((name) => controls[name].value)
    .map((name) => [name, name === "pegs" ? Number(controls.pegs.value) : controls[name].value]));
  return { element, read };
}

export function codeInput(label, rules, { isSecret = false } = {}) {
  const input = h("input", {
    type: isSecret ? "password" : "text", required: true, "data-key": "code",
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", oninput: preview,
  });
  const row = h("span.code", { "aria-hidden": "true" });
  const typed = () => split(input.value, rules);
  function preview() {
    const symbols = typed();
    fill(row, range(rules.pegs).map((at) => peg(symbols[at] ? (isSecret ? "•" : symbols[at]) : "", rules)));
  }
  function write(symbols) {
    input.value = symbols.slice(0, rules.pegs).join(hasWords(rules) ? " " : "");
    preview();
  }
  // With a keyboard the code is typed, so the palette stays out of the tab order.
  const pick = (symbol) =>
    h("button.pick", { type: "button", tabindex: -1, onclick: () => write([...typed(), symbol]) }, peg(symbol, rules));
  const erase = button("⌫", () => write(typed().slice(0, -1)), { tabindex: -1, "aria-label": "Erase", "data-key": null });
  preview();
  const element = h(".stack", {},
    h(".row.entry", {}, field(label, input), row),
    h(".palette", { role: "group", "aria-label": "Symbols" }, symbolsOf(rules).map(pick), erase));
  return { element, read: () => input.value, write: (code) => write(split(code, rules)), input };
}

export function replyInput(rules, group) {
  const counter = (kind, label) => {
    const radio = (count) => h("label", {},
      h("input", { type: "radio", name: `${group}-${kind}`, value: count, checked: count === 0,
        "aria-label": `${count} ${kind}`, "data-key": count === 0 && kind }),
      h("span", {}, count));
    // Typing a digit picks it, and moves on to the other count.
    const onkeydown = (event) => {
      const typed = /^\d$/.test(event.key) && event.currentTarget.querySelectorAll("input")[event.key];
      if (!typed || event.ctrlKey || event.metaKey || event.altKey) return;
      typed.checked = true;
      (kind === "black" ? whites : blacks).querySelector(":checked").focus();
    };
    return h("fieldset.counter", { onkeydown },
      h("legend", {}, h(`span.mark.${kind}`), label), h("div", {}, range(rules.pegs + 1).map(radio)));
  };
  const blacks = counter("black", "Black: right place");
  const whites = counter("white", "White: wrong place");
  const count = (fieldset) => Number(fieldset.querySelector(":checked").value);
  return {
    element: h(".row", {}, blacks, whites),
    read: () => ({ black: count(blacks), white: count(whites) }),
    focus: () => blacks.querySelector(":checked").focus(),
  };
}
