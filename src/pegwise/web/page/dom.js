// Builds elements. Strings only ever become text nodes, so a user's symbols cannot become markup.

export function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false);
}

// Replaces the contents, and gives the focus back to the control with the same data-key.
export function fill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  element.replaceChildren(...present(children));
  if (!hadFocus) return;
  const controls = [...element.querySelectorAll("[data-key]:enabled")];
  (controls.find((control) => control.dataset.key === key) ?? controls[0])?.focus();
}

export function button(label, onclick, properties = {}) {
  return h("button", { type: "button", "data-key": label, onclick, ...properties }, label);
}

export function submit(label) {
  return h("button.primary", { "data-key": label }, label);
}

export function form(spec, action, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return h(`form${spec}`, { onsubmit }, children);
}

// `choices` holds [value, label] pairs.
export function select(choices, chosen, properties = {}) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", properties, choices.map(option));
}

export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

export function card(title, ...children) {
  return h("section.card", {}, h("h2", {}, title), children);
}

export function table(header, rows) {
  const row = (tag) => (cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  const whole = h("table", {}, h("thead", {}, row("th")(header)), h("tbody", {}, rows.map(row("td"))));
  return h(".scroll", { tabindex: 0 }, whole);
}

export function number(value) {
  return value.toLocaleString("en-US");
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;
}

export function range(count) {
  return [...Array(count).keys()];
}
