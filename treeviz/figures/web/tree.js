// The tree pane. Positions belong to the final tree, so that revealing a split moves nothing.
import { Camera } from "./camera.js";
import { CARD_HEIGHT, Card, SMALL_TEXT } from "./card.js";
import { clamp, html, iconButton, svg } from "./dom.js";
import { ancestors, openSplits, packed, unfolded } from "./folding.js";

const SMALLEST_SCALE = 11.05 / SMALL_TEXT; // no text under 11 px at rest
const MARGIN = { side: 6, top: 14, bottom: 18 };
const LEVEL = { least: CARD_HEIGHT + 32, most: CARD_HEIGHT + 66 };

export class TreePane {
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.edges = svg("g");
    this.boxes = svg("g");
    const content = svg("g", { class: "tv-content" }, this.edges, this.boxes);
    this.frame = svg("svg", { class: "tv-frame", role: "group" }, content);
    this.camera = new Camera(this.frame, content, () => this.#drawCards());
    this.frame.onclick = (event) => {
      if (event.target === this.frame && !this.camera.wasDragged) onSelect(null);
    };
    const tools = html(
      "div",
      { class: "tv-tools" },
      iconButton("plus", "Zoom in", () => this.camera.zoom(1.4)),
      iconButton("minus", "Zoom out", () => this.camera.zoom(1 / 1.4)),
      iconButton("whole", "Unfold the whole tree", () => this.#reset(true)),
      iconButton("reset", "Reset the view", () => this.#reset(false)),
    );
    this.element = html("div", { class: "tv-pane tv-tree" }, this.frame, tools);
  }

  load(tree) {
    this.tree = tree;
    this.cards = new Map();
    this.edges.replaceChildren();
    this.boxes.replaceChildren();
    this.levels = 1 + Math.max(...tree.nodes.map((node) => node.depth));
    const everything = new Set(tree.splits);
    const layouts = [unfolded(tree.nodes), packed(tree.nodes, everything)];
    this.wholeLayouts = layouts.map((layout) => ({ ...layout, open: everything }));
    this.#forgetFolds();
    this.focus = null;
  }

  // The width in pixels at which nothing needs folding.
  get wantedWidth() {
    return Math.min(...this.wholeLayouts.map(({ width }) => width)) + 2 * MARGIN.side;
  }

  // Keep this node unfolded and in the frame from the next drawing on.
  follow(index) {
    this.focus = index;
    this.isFocusNew = true;
    if (index !== null) for (const at of ancestors(this.tree.nodes, index)) this.closed.delete(at);
  }

  draw(moment) {
    this.moment = moment;
    if (!this.frame.clientWidth) return;
    const { clientWidth, clientHeight } = this.frame;
    const least = SMALLEST_SCALE * moment.magnification;
    const height = clientHeight / least - MARGIN.top - MARGIN.bottom - CARD_HEIGHT;
    const levels = 1 + Math.floor(height / LEVEL.least);
    this.layout = this.#layOut({ width: clientWidth / least - 2 * MARGIN.side, levels });
    this.#aim(least, 1.45 * moment.magnification);
    if (this.isFocusNew || !this.camera.isMovedByUser) this.#reveal(this.focus);
    this.isFocusNew = false;
    this.#drawCards();
  }

  #forgetFolds() {
    this.opened = new Set();
    this.closed = new Set();
    this.isOverview = this.camera.isMovedByUser = false;
  }

  #reset(isOverview) {
    this.#forgetFolds();
    this.isOverview = isOverview;
    this.draw(this.moment);
  }

  #layOut(room) {
    const { nodes } = this.tree;
    if (!this.closed.size && (this.isOverview || this.levels <= room.levels)) {
      const whole = this.wholeLayouts.find(({ width }) => this.isOverview || width <= room.width);
      if (whole) return whole;
    }
    const needed = new Set();
    const wanted = this.isOverview ? this.tree.splits : [...this.opened, this.focus ?? 0];
    for (const index of wanted) {
      const { parent } = nodes[index];
      const path = needed.has(parent) ? [index] : [index, ...ancestors(nodes, index)].reverse();
      for (const at of path) {
        if (this.closed.has(at) || !nodes[at].children.length) break;
        needed.add(at);
      }
    }
    const open = openSplits(this.tree, needed, this.closed, room);
    return { ...packed(nodes, open), open };
  }

  // Choose the zoom, and spread the levels over the height that is left.
  #aim(least, most) {
    const { clientWidth, clientHeight } = this.frame;
    const depth = Math.max(...[...this.layout.xs.keys()].map((at) => this.tree.nodes[at].depth));
    const fixed = MARGIN.top + MARGIN.bottom + CARD_HEIGHT;
    const width = this.layout.width + 2 * MARGIN.side;
    const fit = Math.min(clientWidth / width, clientHeight / (fixed + depth * LEVEL.least));
    const scale = clamp(fit, this.isOverview ? 0 : least, most);
    const spread = (clientHeight / scale - fixed) / Math.max(depth, 1);
    this.pitch = clamp(spread, LEVEL.least, this.isOverview ? LEVEL.most / fit : LEVEL.most);
    if (this.camera.isMovedByUser) return;
    const aboveFocus = this.layout.xs.get(this.tree.nodes[this.focus]?.parent);
    const middle = (fit < scale ? aboveFocus : null) ?? this.layout.width / 2;
    this.camera.moveTo(clientWidth / 2 - middle * scale, MARGIN.top * scale, scale);
  }

  #position(index) {
    return index < 0 ? null : [this.layout.xs.get(index), this.tree.nodes[index].depth * this.pitch];
  }

  #reveal(index) {
    const at = this.layout.xs.has(index) ? index : 0;
    const { children } = this.tree.nodes[at];
    // The node itself comes last, so that it wins where its children do not all fit.
    for (const member of [...(this.layout.open.has(at) ? children : []), at]) {
      const [x, y] = this.#position(member);
      const half = this.tree.nodes[member].width / 2 + MARGIN.side;
      const bottom = y + CARD_HEIGHT + MARGIN.bottom;
      this.camera.reveal({ left: x - half, right: x + half, top: y - MARGIN.top, bottom });
    }
  }

  #drawCards() {
    const { nodes } = this.tree;
    const { isSplit, splitsBelow, selected, current, lit, marks } = this.moment;
    const { clientHeight } = this.frame;
    const isShown = (index) =>
      this.layout.xs.has(index) &&
      this.moment.owners[index] === index &&
      this.camera.isNear(nodes[index].depth * this.pitch, clientHeight);
    const path = new Set(lit === null ? [] : [lit, ...ancestors(nodes, lit)]);
    const trail = new Set(selected === null ? [] : [selected, ...ancestors(nodes, selected)]);
    const toCurrent = new Set(current === null ? [] : ancestors(nodes, current));
    for (const [index, card] of this.cards) {
      if (isShown(index)) continue;
      card.element.remove();
      card.edge.remove();
      this.cards.delete(index);
    }
    const shown = [...this.layout.xs.keys()].filter(isShown);
    this.frame.classList.toggle("tv-still", shown.length > 70);
    for (const index of shown) {
      const card = this.cards.get(index) ?? this.#addCard(index);
      const isFolded = !this.layout.open.has(index) || !isSplit(index);
      card.place(this.#position(index), this.#position(nodes[index].parent));
      card.show({
        isSplit: isSplit(index),
        hidden: isFolded ? splitsBelow[index] : 0,
        isSelected: index === selected,
        isCurrent: index === current || (isFolded && toCurrent.has(index)),
        isLit: path.has(index) || trail.has(index),
        isDim: path.size > 0 && !path.has(index),
        marks: marks.flatMap(({ own, counts, look }) => {
          const within = isFolded && counts[index] > own[index] ? counts[index] : 0;
          return own[index] || within ? [{ ...look, within }] : [];
        }),
      });
    }
    const label = `Decision tree with ${splitsBelow[0]} splits; ${shown.length} nodes are shown`;
    this.frame.setAttribute("aria-label", label);
  }

  #addCard(index) {
    const { nodes } = this.tree;
    const card = new Card(nodes[index], nodes[0].rows, this.moment.font);
    this.#onPress(card.box, () => this.onSelect(index === this.moment.selected ? null : index));
    this.#onPress(card.fold, () => this.#toggle(index));
    card.box.onfocus = () => {
      if (!card.box.matches(":focus-visible")) return;
      this.#reveal(index);
      this.#drawCards();
    };
    this.edges.append(card.edge);
    const next = Math.min(...[...this.cards.keys()].filter((other) => other > index));
    this.boxes.insertBefore(card.element, this.cards.get(next)?.element ?? null); // the Tab order
    this.cards.set(index, card);
    return card;
  }

  #onPress(element, action) {
    element.onclick = action;
    element.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      action();
    };
  }

  #toggle(index) {
    if (!this.moment.isSplit(index)) return;
    const wasOpen = this.layout.open.has(index);
    this.closed[wasOpen ? "add" : "delete"](index);
    this.opened[wasOpen ? "delete" : "add"](index);
    this.follow(index);
    this.draw(this.moment);
  }
}
