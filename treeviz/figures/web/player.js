// The player: holds the step and the selection, and has each pane draw that moment.
import { Controls } from "./controls.js";
import { clamp, html } from "./dom.js";
import { growthAt, marksAt, subtree } from "./growth.js";
import { drawLegend } from "./legend.js";
import { PlotPane } from "./plot.js";
import { TreePane } from "./tree.js";

export class Player {
  step = 0;
  selected = null;
  #data = {};
  #reportTimer = null;
  #lifetime = new AbortController();

  // `plotly` returns a promise of the library; `onReport` hears where the user has stopped.
  constructor(parent, plotly, onReport = () => {}) {
    this.onReport = onReport;
    this.controls = new Controls(this);
    this.treePane = new TreePane((index) => this.#select(index));
    this.plotPane = new PlotPane(plotly, (index, point) => this.#select(index, point));
    this.panes = html("div", { class: "tv-panes" }, this.treePane.element, this.plotPane.element);
    this.legend = html("div", { class: "tv-legend" });
    this.root = html("section", { class: "tv-player", "aria-label": "Decision tree player" });
    this.root.append(this.controls.element, this.panes, this.legend);
    parent.append(this.root);
    this.root.tabIndex = -1;
    this.root.onpointerdown = () => {
      this.#takeKeys();
      this.root.focus({ preventScroll: true }); // plotly would leave it on the last widget
    };
    this.root.onkeydown = (event) => {
      this.#takeKeys();
      if (event.key === "Escape" && this.selected !== null) this.#select(null);
    };
    const { signal } = this.#lifetime;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    window.addEventListener("resize", () => this.draw(), { signal });
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(this.panes);
  }

  get lastStep() {
    return this.tree.steps.length - 1;
  }

  // The large parts of `data` are JSON text, so that it is cheap to see which have changed.
  update(data) {
    const old = this.#data;
    this.#data = data;
    const isNewTree = data.token !== old.token;
    if (isNewTree) {
      this.controls.stop();
      this.tree = { ...JSON.parse(data.tree), token: data.token };
      this.treePane.load(this.tree);
    }
    if (data.regions !== old.regions) this.regions = JSON.parse(data.regions);
    if (data.points !== old.points && this.regions) this.plotPane.load(JSON.parse(data.points));
    if (isNewTree || data.overlay.lit !== old.overlay.lit) this.treePane.follow(data.overlay.lit);
    if (isNewTree || data.state.revision !== old.state.revision) {
      clearTimeout(this.#reportTimer);
      if (isNewTree) this.step = data.state.step;
      this.selected = data.state.node;
      if (this.selected !== null) this.treePane.follow(this.selected);
    }
    this.#arrange();
    this.draw();
  }

  destroy() {
    clearTimeout(this.#reportTimer);
    this.controls.stop();
    this.#lifetime.abort();
    this.resizes.disconnect();
    this.plotPane.destroy();
    this.root.remove();
  }

  goTo(step) {
    this.step = clamp(step, 0, this.lastStep);
    const { owners, current } = growthAt(this.tree, this.step);
    if (this.selected !== null && owners[this.selected] !== this.selected) this.selected = null;
    this.treePane.follow(current);
    this.draw();
  }

  report({ click = null, delay = 0 } = {}) {
    clearTimeout(this.#reportTimer);
    if (!this.#data.report) return;
    this.#reportTimer = setTimeout(() => {
      const node = this.tree.nodes[this.selected]?.id ?? null;
      this.onReport({ token: this.tree.token, step: this.step, node, click });
    }, delay);
  }

  draw() {
    if (!this.tree) return;
    const { overlay, display } = this.#data;
    const isLarge = display.presenting || document.fullscreenElement === this.root;
    const pageType = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const magnification = clamp(isLarge ? window.innerWidth / 1100 : pageType / 17, 1, 1.8);
    this.#size(magnification);
    const style = getComputedStyle(this.root);
    const growth = growthAt(this.tree, this.step);
    const selected = growth.owners[this.selected] ?? null;
    const moment = {
      ...growth,
      tree: this.tree,
      current: display.controls && overlay.lit === null ? growth.current : null,
      selected,
      isLit: subtree(this.tree.nodes, selected ?? 0),
      lit: growth.owners[overlay.lit] ?? null,
      marks: marksAt(this.tree, growth, overlay.nodeMarks),
      ink: style.color,
      accent: style.getPropertyValue("--tv-accent"),
      font: style.fontFamily,
      magnification,
    };
    this.controls.draw(this.tree, this.step);
    this.treePane.draw(moment);
    if (this.regions) this.plotPane.draw(moment, this.regions, overlay);
  }

  #select(index, click = null) {
    this.controls.stop();
    this.selected = index;
    if (index !== null) this.treePane.follow(index);
    this.draw();
    this.report({ click });
  }

  #arrange() {
    const { display, overlay } = this.#data;
    this.root.classList.toggle("tv-stacked", display.stacked);
    this.root.classList.toggle("tv-steppable", display.controls);
    this.treePane.element.hidden = display.panes === "plot";
    this.plotPane.element.hidden = !this.regions;
    drawLegend(this.legend, {
      scale: this.tree.scale,
      keys: [...this.tree.keys, ...(this.regions?.legend ?? []), ...overlay.keys],
      notes: [this.regions?.note, this.tree.note],
    });
  }

  #size(magnification) {
    const { height, presenting } = this.#data.display;
    const top = clamp(this.root.getBoundingClientRect().top, 0, 0.6 * window.innerHeight);
    const share = (1.1 * magnification * this.treePane.wantedWidth) / this.root.clientWidth;
    const { style } = this.root;
    style.setProperty("--tv-height", presenting ? `calc(100vh - ${top + 12}px)` : `${height}px`);
    style.setProperty("--tv-tree-share", `${100 * clamp(share || 0, 0.5, 0.6)}%`);
    style.fontSize = `${16 * magnification}px`;
  }

  #takeKeys() {
    for (const other of document.querySelectorAll(".tv-in-use")) other.classList.remove("tv-in-use");
    this.root.classList.add("tv-in-use");
  }

  // Of the players on screen, the keys go to the one last used, or else to the first.
  #onKey(event) {
    const players = [...document.querySelectorAll(".tv-steppable")].filter((player) => {
      const { top, bottom } = player.getBoundingClientRect();
      return bottom > 0 && top < window.innerHeight;
    });
    const chosen = players.find((player) => player.matches(".tv-in-use")) ?? players[0];
    if (chosen === this.root) this.controls.onKey(event);
  }
}
