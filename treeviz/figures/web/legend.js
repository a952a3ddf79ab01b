// One legend for the tree and the plot, and under it what the picture leaves out.
import { html } from "./dom.js";

export function drawLegend(element, { keys, scale, notes }) {
  const entries = [...(scale ? [scaleKey(scale)] : []), ...keys.map(signKey)];
  const lines = notes.filter(Boolean).join(" ");
  element.replaceChildren(
    html("div", { class: "tv-keys" }, ...entries),
    ...(lines ? [html("p", { class: "tv-notes" }, lines)] : []),
  );
}

function signKey({ label, colour, sign, shape }) {
  const mark = html("span", { class: `tv-sign tv-${shape}`, "aria-hidden": true }, sign ?? "");
  if (colour) mark.style.setProperty("--tv-class", colour);
  return html("span", { class: "tv-key" }, mark, label);
}

function scaleKey({ label, low, high, colours }) {
  const ramp = html("span", { class: "tv-ramp" });
  ramp.style.background = `linear-gradient(to right, ${colours.join(",")})`;
  return html("span", { class: "tv-key" }, html("strong", {}, label), low, ramp, high);
}
