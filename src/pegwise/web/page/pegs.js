// Codes and replies as pictures.
import { counted, h, range } from "./dom.js";

export function symbolsOf(rules) {
  return rules.blank == null ? rules.symbols : [...rules.symbols, rules.blank];
}

export function hasWords(rules) {
  return symbolsOf(rules).some((symbol) => [...symbol].length > 1);
}

export function split(code, rules) {
  const words = code.split(/[\s,]+/).filter(Boolean);
  return hasWords(rules) ? words : [...words.join("")];
}

export function peg(symbol, rules) {
  const place = symbolsOf(rules).findIndex((own) => own.toLowerCase() === symbol.toLowerCase());
  if (place < 0) return h("span.peg.hole", {}, symbol);
  return h(rules.dark[place] ? "span.peg.dark" : "span.peg", { "--color": rules.colors[place] }, symbolsOf(rules)[place]);
}

export function codeView(code, rules) {
  const pegs = split(code, rules).map((symbol) => peg(symbol, rules));
  return h("span.code", { role: "img", "aria-label": code }, pegs);
}

// Under other feedback than blacks and whites, `black` is the whole reply.
export function replyInWords(black, white, { feedback }) {
  if (feedback !== "black-white") return String(black);
  return `${black} black, ${white ?? "unknown"} white`;
}

// Blacks are squares and whites are discs, so neither depends on its colour.
export function replyView(black, white, rules) {
  if (rules.feedback !== "black-white") return plainReplyView(String(black));
  const kind = (at) => (at < black ? "black" : at < black + white ? "white" : "none");
  const marks = range(rules.pegs).map((at) => h(`span.mark.${kind(at)}`));
  return h("span.reply", { role: "img", "aria-label": replyInWords(black, white, rules) },
    h("span.marks", { "--columns": Math.ceil(rules.pegs / 2) }, marks),
    h("span.tally", {}, `${black}B ${white ?? "?"}W`));
}

function plainReplyView(text) {
  const kinds = { G: ".right", Y: ".elsewhere", "-": ".absent" };
  if (!/^[GY-]+$/.test(text)) return h("span.reply.tally", {}, text);
  const tiles = [...text].map((mark) => h(`span.tile${kinds[mark]}`, {}, mark));
  return h("span.reply.tiles", { role: "img", "aria-label": text }, tiles);
}

export function turnRow(turn, [guess, black, white], rules) {
  const reply = black == null ? h("span.reply.tally", {}, "?") : replyView(black, white, rules);
  return h("li.turn", {}, h("span.count", {}, turn), codeView(guess, rules), reply);
}

export function rulesInWords(rules) {
  const where = (what, value) => ({ guess: `${what} in guesses only`, none: `no ${what}` })[value];
  return [
    counted(rules.pegs, "peg"),
    counted(rules.symbols.length, "symbol"),
    where("repeats", rules.repeats) ?? (!rules.secrets && "repeats allowed"),
    where("leading zero", rules.leading_zero),
    rules.blank != null && `blank ${rules.blank}`,
    { black: "blacks only", total: "totals only", positions: "a mark for each peg" }[rules.feedback],
    rules.secrets && counted(rules.secrets, "listed secret"),
    rules.guesses && counted(rules.guesses, "listed guess"),
  ].filter(Boolean).join(", ");
}
