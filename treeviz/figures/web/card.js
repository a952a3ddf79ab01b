// One node of the tree on screen: its box, the edge that leads to it, and its fold button.
import { counted, setAttributes, svg } from "./dom.js";

export const CARD_HEIGHT = 52;
export const SMALL_TEXT = 12; // the smallest type in the tree, before zooming
const TITLE_TEXT = 13;
const PADDING = 6;
const ruler = document.createElement("canvas").getContext("2d");

export class Card {
  constructor(node, rootRows, font) {
    this.node = node;
    this.font = font;
    this.title = svg("text", { class: "tv-title", y: 18, "font-size": TITLE_TEXT });
    this.tooltip = svg("title");
    this.marks = svg("g");
    this.box = svg("g", { class: "tv-node", role: "button", tabindex: 0, "data-node": node.id });
    this.box.append(this.tooltip, ...this.#body(), this.title, this.marks);
    this.foldShape = svg("rect", { y: -9, height: 18, rx: 9 });
    this.foldText = svg("text", { y: 4, "font-size": SMALL_TEXT });
    this.fold = svg("g", { class: "tv-fold", role: "button", tabindex: 0 });
    this.fold.setAttribute("transform", `translate(0 ${CARD_HEIGHT + 6})`);
    this.fold.append(this.foldShape, this.foldText);
    this.element = svg("g", { class: "tv-card" }, this.#answer(), this.box, this.fold);
    const width = Math.max(1.5, (18 * node.rows) / rootRows);
    this.edge = svg("path", { class: "tv-edge", stroke: node.colour, "stroke-width": width });
    this.edge.setAttribute("stroke-opacity", width < 3 ? 0.8 : 0.5); // a thin line needs more ink
  }

  #answer() {
    const { answer } = this.node;
    ruler.font = `600 ${SMALL_TEXT}px ${this.font}`;
    const width = answer ? ruler.measureText(answer).width + 8 : 0;
    const backing = svg("rect", { x: -width / 2, y: -19, width, height: 15, rx: 6 });
    const text = svg("text", { y: -8, "font-size": SMALL_TEXT }, answer);
    return svg("g", { class: "tv-answer" }, backing, text);
  }

  #body() {
    const { width, rows, shares, colour, sureness } = this.node;
    const outline = { x: -width / 2, width, height: CARD_HEIGHT, rx: 7 };
    const bar = { x: PADDING - width / 2, y: 24, width: width - 2 * PADDING, height: 8 };
    let x = bar.x;
    const segments = shares.map(([fill, share]) => {
      x += share * bar.width;
      return svg("rect", { ...bar, x: x - share * bar.width, width: share * bar.width, fill });
    });
    const count = svg("text", { class: "tv-count", y: 46, "font-size": SMALL_TEXT });
    this.#write(count, counted(rows, "row"), `${SMALL_TEXT}px`);
    this.box.style.setProperty("--tv-class", colour);
    this.box.classList.toggle("tv-few", rows < 5);
    return [
      svg("rect", { ...outline, class: "tv-outline" }),
      svg("rect", { ...outline, class: "tv-tint", "fill-opacity": 0.36 * sureness }),
      svg("rect", { ...bar, class: "tv-track" }),
      ...segments,
      count,
    ];
  }

  // Python sized the box without knowing the font, so text that is too wide is narrowed to fit.
  #write(element, text, size) {
    const room = this.node.width - 1.7 * PADDING;
    ruler.font = `${size} ${this.font}`;
    element.textContent = text;
    if (ruler.measureText(text).width <= room) element.removeAttribute("textLength");
    else setAttributes(element, { textLength: room, lengthAdjust: "spacingAndGlyphs" });
  }

  place([x, y], parent) {
    this.element.style.transform = `translate(${x}px, ${y}px)`;
    if (!parent) return;
    const top = parent[1] + CARD_HEIGHT;
    const bend = (top + y) / 2 - 6;
    this.edge.setAttribute("d", `M${parent[0]} ${top}C${parent[0]} ${bend} ${x} ${bend} ${x} ${y}`);
  }

  show(look) {
    const signature = JSON.stringify(look);
    if (signature === this.signature) return;
    this.signature = signature;
    const { question, label, about } = this.node;
    const asks = look.isSplit || look.hidden > 0;
    this.#write(this.title, asks ? question : label, `700 ${TITLE_TEXT}px`);
    const marked = look.marks.map((m) => (m.within ? `${m.within} below: ${m.label}` : m.label));
    const description = [asks ? question : "Leaf:", about, ...marked];
    this.tooltip.textContent = description.join("\n");
    this.box.setAttribute("aria-label", description.join(" "));
    this.box.setAttribute("aria-pressed", look.isSelected);
    this.box.classList.toggle("tv-leaf", !asks);
    this.box.classList.toggle("tv-current", look.isCurrent);
    for (const part of [this.element, this.edge]) {
      part.classList.toggle("tv-lit", look.isLit);
      part.classList.toggle("tv-dim", look.isDim);
    }
    this.#showFold(look);
    this.#showMarks(look.marks);
  }

  #showFold({ isSplit, hidden }) {
    const text = hidden ? `+${hidden.toLocaleString("en")}` : "−";
    const width = 11 + 7 * text.length;
    const action = hidden ? "Unfold" : "Fold";
    const label = isSplit ? `${action} this branch` : `${counted(hidden, "split")} not replayed`;
    this.fold.style.display = isSplit || hidden ? "" : "none";
    this.fold.classList.toggle("tv-folded", hidden > 0);
    setAttributes(this.fold, { "aria-label": label, "aria-disabled": !isSplit });
    setAttributes(this.foldShape, { x: -width / 2, width });
    this.foldText.replaceChildren(text, svg("title", {}, label));
  }

  // A hollow badge counts the marked nodes within a folded branch.
  #showMarks(marks) {
    const badges = marks.map(({ colour, sign, within }, place) => {
      const text = `${sign}${within || ""}`;
      const width = 9 + 7 * text.length;
      const x = (place % 2 ? -1 : 1) * (this.node.width / 2 + 3 - width / 2); // in the top corners
      const transform = `translate(${x} ${place < 2 ? -2 : CARD_HEIGHT})`;
      const badge = svg("g", { class: within ? "tv-mark tv-within" : "tv-mark", transform });
      badge.style.setProperty("--tv-class", colour);
      badge.append(
        svg("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
        svg("text", { y: 4.5, "font-size": SMALL_TEXT }, text),
      );
      return badge;
    });
    this.marks.replaceChildren(...badges);
  }
}
