// Numbers and lists as text.

export function number(value) {
  return value.toLocaleString("en-US");
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

// What to call the codes that are left, if so many other words fit as well.
export function leftNoun(code, others) {
  return others > 0 ? "listed secret" : code;
}

export function othersFit(others, code) {
  return `${counted(others, `other ${code}`)} ${others === 1 ? "fits" : "fit"}`;
}

export function capital(text) {
  return text[0].toUpperCase() + text.slice(1);
}

export function joined(items) {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}

export function range(count) {
  return [...Array(count).keys()];
}

// The query of an address, from what URLSearchParams takes. Commas and slashes stay readable.
export function queryOf(values) {
  return `${new URLSearchParams(values)}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
}
