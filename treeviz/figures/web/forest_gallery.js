// A small picture of every tree in a forest. A click reports the tree's number.
import { html } from "./dom.js";
import { paintTrees, readScene } from "./forest_paint.js";
import { drawLegend } from "./legend.js";

export class Gallery {
  constructor(parent) {
    this.cards = html("div", { class: "tv-gallery" });
    this.legend = html("div", { class: "tv-legend" });
    const look = { class: "tv-player tv-forest", "aria-label": "The forest's trees" };
    this.root = html("section", look, this.cards, this.legend);
    parent.append(this.root);
  }

  update({ token, scene: text }) {
    const ink = getComputedStyle(this.root).color;
    if (token === this.token && ink === this.ink) return;
    Object.assign(this, { token, ink });
    const scene = readScene(text);
    this.cards.replaceChildren(...scene.members.map((_, number) => this.#card(scene, number)));
    drawLegend(this.legend, scene.legend);
  }

  destroy() {
    this.root.remove();
  }

  #card(scene, number) {
    const { score, size, root } = scene.members[number];
    const canvas = html("canvas", { width: 160, height: 100 });
    paintTrees(canvas, scene, [scene.patches[number]], this.ink);
    const card = html(
      "button",
      { type: "button", class: "tv-thumb", title: `${size}. First question: ${root}` },
      html("span", {}, html("strong", {}, `Tree ${number + 1}`), ` ${score}`),
      canvas,
      html("span", { class: "tv-root" }, root),
    );
    card.onclick = () => this.onPick(number + 1);
    return card;
  }
}
