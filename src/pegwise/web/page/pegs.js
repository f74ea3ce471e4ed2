// Symbols and codes, as text and as pegs.
import { h } from "./dom.js";
import { isOnPegs, markAt, markClass } from "./replies.js";

export function symbolsOf(rules) {
  return rules.blank == null ? rules.symbols : [...rules.symbols, rules.blank];
}

function hasWords(rules) {
  return symbolsOf(rules).some((symbol) => [...symbol].length > 1);
}

export function symbolNamed(text, rules) {
  const all = symbolsOf(rules);
  // In Turkish, i and I are different letters.
  const locale = all.includes("İ") || all.includes("ı") ? "tr" : "en";
  return all.find((own) => own.toLocaleLowerCase(locale) === text.toLocaleLowerCase(locale));
}

export function split(code, rules) {
  const words = code.split(/[\s,]+/).filter(Boolean);
  return (hasWords(rules) ? words : [...words.join("")]).map((text) => symbolNamed(text, rules) ?? text);
}

export function join(symbols, rules) {
  return symbols.join(hasWords(rules) ? " " : "");
}

// What a peg shows, and what is typed for it: for the name of a colour, a letter of its own.
export function faceOf(symbol, rules) {
  if (rules.words.symbol !== "colour" || !/^[a-z]{2,}$/i.test(symbol)) return symbol;
  const taken = new Set();
  for (const own of symbolsOf(rules)) {
    const letters = own.toLowerCase() === "black" ? "KB" : own.toUpperCase();
    const face = [...letters].find((letter) => !taken.has(letter)) ?? own;
    if (own === symbol) return face;
    taken.add(face);
  }
  return symbol;
}

export function peg(symbol, rules, classes = {}) {
  const place = symbolsOf(rules).indexOf(symbol);
  const face = faceOf(symbol, rules);
  return h(
    "span.peg",
    {
      class: {
        long: [...face].length > 4,
        dark: rules.dark[place],
        hole: place < 0,
        square: isOnPegs(rules),
        ...classes,
      },
      "--color": rules.colors[place],
      "--letters": [...face].length,
    },
    face,
  );
}

export function codeView(code, rules, reply = null) {
  const pegs = split(code, rules).map((symbol, at) =>
    peg(symbol, rules, markClass(markAt(at, reply, rules))),
  );
  return h("span.code", { role: "img", "aria-label": code }, pegs);
}
