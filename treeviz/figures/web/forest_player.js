// The forest's player: step k shows tree k + 1 beside the forest of all the trees up to it.
import { Controls } from "./controls.js";
import { clamp, counted, html, setAttributes } from "./dom.js";
import { readScene } from "./forest_paint.js";
import { RegionPane, TracePane } from "./forest_panes.js";
import { drawLegend } from "./legend.js";

class ForestControls extends Controls {
  draw(scene, step) {
    super.draw({ steps: scene.steps, metric: "" }, step);
    const position = `${step + 1} of ${counted(scene.steps.length, "tree")}`;
    setAttributes(this.scrubber, { "aria-label": "Trees so far", "aria-valuetext": position });
    this.counter.textContent = position;
  }
}

export class ForestPlayer {
  step = 0;
  #data = {};
  #ranges = null;
  #drawn = null;
  #lifetime = new AbortController();

  constructor(parent, loadingPlotly) {
    const zoomBoth = (ranges) => {
      this.#ranges = ranges;
      this.draw();
    };
    this.controls = new ForestControls(this);
    this.panes = [
      new RegionPane("member", zoomBoth),
      new RegionPane("together", zoomBoth),
      new TracePane("trace"),
    ];
    const row = html("div", { class: "tv-panes" }, ...this.panes.map((pane) => pane.element));
    this.legend = html("div", { class: "tv-legend" });
    const look = { class: "tv-player tv-steppable tv-forest", "aria-label": "Forest player" };
    this.root = html("section", look, this.controls.element, row, this.legend);
    parent.append(this.root);
    const { signal } = this.#lifetime;
    document.addEventListener("keydown", (event) => this.controls.onKey(event), { signal });
    this.resizes = new ResizeObserver(() => this.draw());
    this.resizes.observe(row);
    loadingPlotly().then(
      (plotly) => Object.assign(this, { plotly }).draw(),
      () => row.replaceChildren("The plots could not be loaded. Reload the page."),
    );
  }

  get lastStep() {
    return this.scene.steps.length - 1;
  }

  update(data) {
    if (data.token !== this.#data.token) {
      const old = this.scene;
      this.controls.stop();
      this.scene = readScene(data.scene);
      this.scene.pointsText = JSON.stringify(this.scene.points);
      if (this.scene.pointsText !== old?.pointsText) this.#ranges = null;
      this.step = Math.min(data.startStep ?? Infinity, this.lastStep);
      const { keys, marks, ...rest } = this.scene.legend;
      drawLegend(this.legend, { ...rest, keys: [...keys, ...marks] });
    }
    this.#data = data;
    this.draw();
  }

  destroy() {
    this.controls.stop();
    this.#lifetime.abort();
    this.resizes.disconnect();
    for (const pane of this.panes) this.plotly?.purge(pane.graph);
    this.scene = null;
    this.root.remove();
  }

  goTo(step) {
    this.step = clamp(step, 0, this.lastStep);
    this.draw();
  }

  // Python needs nothing back: every step is already here.
  report() {}

  draw() {
    const { scene, step, plotly } = this;
    if (!scene) return;
    const look = this.#resize();
    const [member, together, trace] = this.panes;
    const { wrong, memberWrong, score } = scene.steps[step];
    this.controls.draw(scene, step);
    member.setTitle(`Tree ${step + 1} alone`, scene.members[step].score);
    together.setTitle(`Forest of ${counted(step + 1, "tree")}`, score);
    trace.setTitle("As trees are added");
    const { clientWidth: width, clientHeight: height } = member.graph;
    const moment = JSON.stringify([this.#data.token, step, look, this.#ranges, width, height]);
    if (!plotly || !width || !height || moment === this.#drawn) return;
    this.#drawn = moment;
    const trees = scene.patches.slice(0, step + 1);
    member.draw(plotly, scene, look, this.#ranges, trees.slice(-1), memberWrong);
    together.draw(plotly, scene, look, this.#ranges, trees, wrong);
    trace.draw(plotly, scene, look, step + 1);
  }

  #resize() {
    const { root } = this;
    const isLarge = this.#data.presenting || document.fullscreenElement === root;
    const magnification = isLarge ? clamp(window.innerWidth / 1100, 1, 1.8) : 1;
    const top = clamp(root.getBoundingClientRect().top, 0, 220);
    root.style.setProperty("--tv-height", `max(28em, 100vh - ${Math.ceil(top) + 16}px)`);
    root.style.fontSize = `${16 * magnification}px`;
    const { color: ink, backgroundColor: paper, fontFamily: font } = getComputedStyle(root);
    return { ink, paper, font, magnification };
  }
}
