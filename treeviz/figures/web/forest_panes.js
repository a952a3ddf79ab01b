// The forest player's panes: rows over painted regions, and the scores so far.
import { html } from "./dom.js";
import { Dots } from "./dots.js";
import { bytesOf, paintTrees } from "./forest_paint.js";

const CHART_CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const SLIDE = { width: 960, height: 640, ink: "#22252e" };

class ChartPane {
  constructor(name) {
    this.title = html("p", { class: "tv-heading" });
    this.graph = html("div", { class: "tv-graph", role: "img" });
    this.stage = html("div", { class: "tv-stage" }, this.graph);
    const savers = ["png", "svg"].map((format) => this.#saver(name, format));
    this.stage.append(html("div", { class: "tv-tools" }, ...savers));
    this.element = html("div", { class: `tv-pane tv-${name}` }, this.title, this.stage);
  }

  setTitle(headline, detail = "") {
    this.title.replaceChildren(html("strong", {}, headline), ` ${detail}`);
    this.graph.setAttribute("aria-label", this.title.textContent);
  }

  #saver(filename, format) {
    const title = `Download the plot as ${format.toUpperCase()}`;
    const button = html("button", { type: "button", class: "tv-button", title }, format.toUpperCase());
    button.onclick = () => {
      const { width, height, ink } = SLIDE;
      const { data, layout } = structuredClone(this.forSlide());
      Object.assign(layout, {
        title: { text: this.title.textContent, y: 0.98 },
        margin: { ...layout.margin, t: 80 },
        font: { size: 14, color: ink },
        paper_bgcolor: "white",
      });
      const scale = format === "png" ? 2 : 1;
      this.plotly.downloadImage({ data, layout }, { format, filename, width, height, scale });
    };
    return button;
  }

  // A copy of a layout at this pane's size, in the page's type.
  fitted(original, { ink, font, magnification }) {
    const layout = structuredClone(original);
    const fonts = [layout.xaxis, layout.yaxis].flatMap((axis) => [axis.tickfont, axis.title.font]);
    for (const each of [...fonts, layout.legend.font]) each.size *= magnification;
    const { clientWidth: width, clientHeight: height } = this.graph;
    return { ...layout, width, height, font: { ...layout.font, color: ink, family: font } };
  }
}

export class RegionPane extends ChartPane {
  #dots = new Dots();

  constructor(name, onZoom) {
    super(name);
    this.onZoom = onZoom;
    this.canvas = html("canvas");
    this.stage.prepend(this.canvas);
  }

  draw(plotly, scene, look, ranges, trees, wrong) {
    Object.assign(this, { plotly, scene, trees, wrong });
    const layout = { ...this.fitted(scene.points.layout, look), showlegend: false };
    if (ranges) [layout.xaxis.range, layout.yaxis.range] = structuredClone(ranges);
    const drawn = JSON.stringify(layout);
    if (drawn !== this.drawn || scene.pointsText !== this.pointsText) {
      const isFirst = !this.graph.layout;
      Object.assign(this, { drawn, pointsText: scene.pointsText });
      const traces = this.#dots.takeFrom(structuredClone(scene.points.data));
      plotly.react(this.graph, traces, layout, CHART_CONFIG);
      if (isFirst) this.#listenForZoom();
    }
    this.#dots.draw(this.graph);
    this.#coverPlotArea();
    // A curve must stay in sight among the rows; regions lie behind them.
    this.canvas.style.zIndex = scene.isCurve ? 1 : "auto";
    paintTrees(this.canvas, scene, trees, look.ink, this.#shown(scene));
    plotly.relayout(this.graph, { shapes: this.#crosses(scene, bytesOf(wrong), look.ink) });
  }

  // The votes are painted, so they go in as an image, even in an SVG file.
  forSlide() {
    const { scene } = this;
    const canvas = html("canvas", { width: 1.5 * SLIDE.width, height: 1.5 * SLIDE.height });
    paintTrees(canvas, scene, this.trees, SLIDE.ink, this.#shown(scene));
    const whole = { xref: "paper", yref: "paper", x: 0, y: 1, sizex: 1, sizey: 1, sizing: "stretch" };
    const layout = structuredClone(scene.points.layout);
    [layout.xaxis.range, layout.yaxis.range] = this.#ranges;
    layout.images = [{ ...whole, source: canvas.toDataURL(), layer: scene.isCurve ? "above" : "below" }];
    layout.shapes = this.#crosses(scene, bytesOf(this.wrong), SLIDE.ink, [SLIDE.width, SLIDE.height]);
    layout.xaxis.title.text += scene.caption;
    return { data: [...scene.points.data, ...scene.keys], layout };
  }

  get #ranges() {
    return [this.graph.layout.xaxis.range, this.graph.layout.yaxis.range];
  }

  #listenForZoom() {
    this.graph.on("plotly_relayout", (change) => {
      if (Object.keys(change).some((key) => key.includes("range"))) {
        this.onZoom(structuredClone(this.#ranges));
      }
    });
    this.graph.on("plotly_doubleclick", () => this.onZoom(null));
  }

  #coverPlotArea() {
    const area = this.graph.querySelector(".nsewdrag");
    const [x, y, width, height] = ["x", "y", "width", "height"].map((key) => area.getAttribute(key));
    Object.assign(this.canvas, { width: Math.max(1, width), height: Math.max(1, height) });
    Object.assign(this.canvas.style, { left: `${x}px`, top: `${y}px` });
  }

  #shown({ points: { layout } }) {
    const [x, y] = [layout.xaxis, layout.yaxis].map(({ range: [low, high] }, axis) =>
      this.#ranges[axis].map((at) => (at - low) / (high - low)),
    );
    return [x[0], y[0], x[1], y[1]];
  }

  #crosses({ points: { data } }, bits, color, sizes = [this.canvas.width, this.canvas.height]) {
    const [xs, ys] = ["x", "y"].map((axis) => data.flatMap((rows) => rows[axis]));
    const radius = data[0].marker.size / 2 + 1;
    const [dx, dy] = this.#ranges.map(([low, high], axis) => (radius * (high - low)) / sizes[axis]);
    let path = "";
    xs.forEach((x, row) => {
      if (!((bits[row >> 3] >> (row & 7)) & 1)) return;
      const y = ys[row];
      path += `M${x - dx},${y - dy}L${x + dx},${y + dy}M${x - dx},${y + dy}L${x + dx},${y - dy}`;
    });
    return path ? [{ type: "path", path, line: { color, width: xs.length > 1000 ? 1 : 1.5 } }] : [];
  }
}

export class TracePane extends ChartPane {
  forSlide() {
    return this.figure;
  }

  draw(plotly, { trace }, look, count) {
    const sofar = trace.data.map((line) => ({
      ...line,
      x: line.x.slice(0, count),
      y: line.y.slice(0, count),
      mode: count === 1 ? "markers" : line.mode,
    }));
    const layout = { ...this.fitted(trace.layout, look), showlegend: true };
    Object.assign(this, { plotly, figure: { data: sofar, layout: trace.layout } });
    layout.hoverlabel = { bgcolor: look.paper };
    plotly.react(this.graph, structuredClone(sofar), layout, CHART_CONFIG);
  }
}
