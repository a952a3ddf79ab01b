// Building elements. Text only ever goes in as text, so a user's names stay inert.

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function filled(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  whole: "M12 4v5M12 9l-6 5v6M12 9l6 5v6M6 14l4 6M18 14l-4 6",
  reset: "M5 5v5h5M5.500 10a7 7 0 1 1 0 5",
  screen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export function iconButton(icon, label, onclick) {
  const button = html("button", { type: "button", class: "tv-button" });
  button.onclick = onclick;
  setIcon(button, icon, label);
  return button;
}

export function setIcon(button, icon, label) {
  setAttributes(button, { "aria-label": label, title: label });
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true });
  picture.append(svg("path", { d: ICONS[icon] }));
  button.replaceChildren(picture);
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
