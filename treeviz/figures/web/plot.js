// The plotly pane. Its traces are the rows (train, then test); the regions are shapes.
import { html, iconButton } from "./dom.js";
import { Dots } from "./dots.js";
import { contains, stepShapes } from "./shapes.js";

const PLOT_CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };

export class PlotPane {
  #dots = new Dots();

  constructor(plotly, onClick) {
    this.graph = html("div", { class: "tv-graph", role: "img" });
    const reset = iconButton("reset", "Reset the plot's zoom", () => this.#resetZoom());
    const tools = html("div", { class: "tv-tools" }, reset, this.#saver("png"), this.#saver("svg"));
    this.element = html("div", { class: "tv-pane tv-plot" }, this.graph, tools);
    this.#listenForClicks(onClick);
    this.getPlotly = plotly;
  }

  load(figure) {
    this.figure = figure;
    const [train, test] = figure.data;
    const radius = train.marker.size / 2 + 1.5;
    this.points = { x: [...train.x, ...test.x], y: [...train.y, ...test.y], radius };
    this.ranges = this.drawn = null;
  }

  draw(moment, regions, overlay) {
    Object.assign(this, { moment, regions, overlay });
    if (this.plotly) return this.#paint();
    this.loading ??= this.getPlotly().then(
      (plotly) => {
        this.plotly = plotly;
        this.#paint();
      },
      () => this.graph.replaceChildren("The plot could not be loaded. Reload the page."),
    );
  }

  destroy() {
    this.plotly?.purge(this.graph);
    this.moment = null;
  }

  #paint() {
    const { clientWidth: width, clientHeight: height } = this.graph;
    if (!width || !height || !this.moment) return;
    const { ink, font, magnification, selected, tree } = this.moment;
    const litRows = selected === null ? null : [selected, tree.token];
    const marks = this.overlay.traces;
    const look = JSON.stringify([width, height, ink, font, magnification, litRows, marks]);
    this.graph.setAttribute("aria-label", this.regions.description);
    if (look !== this.drawn) {
      const isFirst = !this.graph.layout;
      this.drawn = look;
      const traces = this.#dots.takeFrom(this.#traces());
      this.plotly.react(this.graph, traces, this.#layout(width, height), PLOT_CONFIG);
      if (isFirst) {
        this.graph.on("plotly_relayout", (change) => this.#afterZoom(change));
        this.graph.on("plotly_doubleclick", () => this.#resetZoom());
      }
    }
    this.#dots.draw(this.graph);
    this.plotly.relayout(this.graph, { shapes: this.#shapes() });
  }

  #resetZoom() {
    this.ranges = this.drawn = null;
    this.#paint();
  }

  #afterZoom(change) {
    if (change.shapes) return;
    this.ranges = ["xaxis", "yaxis"].map((axis) => [...this.graph.layout[axis].range]);
    this.#paint(); // the crosses keep their size in pixels
  }

  #layout(width, height) {
    const { ink, font, magnification } = this.moment;
    const layout = structuredClone(this.figure.layout);
    [layout.xaxis, layout.yaxis].forEach((axis, place) => {
      axis.tickfont.size *= magnification;
      axis.title.font.size *= magnification;
      if (this.ranges) axis.range = [...this.ranges[place]];
    });
    const text = { ...layout.font, color: ink, family: font };
    const dragmode = matchMedia("(hover: none)").matches ? false : "zoom"; // a finger scrolls
    return { ...layout, width, height, dragmode, font: text, showlegend: false };
  }

  #traces() {
    const { selected, isLit } = this.moment;
    let first = 0;
    const rows = this.figure.data.slice(0, 2).map((trace) => {
      const nodes = this.regions.rowNodes.slice(first, (first += trace.x.length));
      const lit = nodes.flatMap((node, row) => (isLit[node] ? [row] : []));
      return { ...trace, selectedpoints: selected === null ? null : lit };
    });
    return structuredClone([...rows, ...this.overlay.traces]);
  }

  // The area inside the axes, on screen.
  #area() {
    return this.graph.querySelector(".nsewdrag").getBoundingClientRect();
  }

  #shapes() {
    const { xaxis, yaxis } = this.graph.layout;
    const area = this.graph.querySelector(".nsewdrag"); // its attributes need no new layout
    const [width, height] = [area.getAttribute("width"), area.getAttribute("height")];
    const extent = ({ range }) => range[1] - range[0];
    const pixel = [extent(xaxis) / width, extent(yaxis) / height];
    const { regions, points, moment } = this;
    return stepShapes({ regions, points, moment, pixel, cut: this.overlay.cut });
  }

  // plotly reports clicks on points only, and covers the page while the button is down.
  #listenForClicks(onClick) {
    this.graph.addEventListener("pointerdown", (down) => {
      if (down.button || !down.target.matches(".nsewdrag")) return;
      const onUp = (up) => {
        if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > 4) return;
        const point = this.#pointAt(down);
        setTimeout(() => onClick(this.#leafAt(...point), point)); // once plotly has let go
      };
      document.addEventListener("pointerup", onUp, { once: true });
    });
  }

  #pointAt({ clientX, clientY }) {
    const { left, bottom, width, height } = this.#area();
    const along = ({ range }, share) => range[0] + share * (range[1] - range[0]);
    const { xaxis, yaxis } = this.graph.layout;
    return [along(xaxis, (clientX - left) / width), along(yaxis, (bottom - clientY) / height)];
  }

  #leafAt(x, y) {
    const index = this.regions.boxes.findLastIndex((box) => contains(box, x, y));
    return index < 0 ? null : this.moment.owners[index];
  }

  #saver(format) {
    const name = format.toUpperCase();
    const title = `Download the plot as ${name}`;
    const button = html("button", { type: "button", class: "tv-button", title }, name);
    button.onclick = () => this.#save(format);
    return button;
  }

  // The file is for a slide: dark on white, with the legend and the caveats in the picture.
  #save(format) {
    const [width, height, ink] = [960, 640, "#22252e"];
    const { regions, points } = this;
    const layout = this.#layout(width, height);
    const pixel = [layout.xaxis, layout.yaxis].map(({ range }) => (range[1] - range[0]) / 700);
    const moment = { ...this.moment, ink };
    Object.assign(layout, {
      shapes: stepShapes({ regions, points, moment, pixel, cut: this.overlay.cut }),
      font: { size: 14, color: ink },
      paper_bgcolor: "white",
      showlegend: true,
    });
    layout.xaxis.title.text += regions.caption;
    const data = [...this.#traces(), ...this.figure.data.slice(2), ...regions.keys];
    const scale = format === "png" ? 2 : 1;
    this.plotly.downloadImage({ data, layout }, { format, width, height, scale, filename: "regions" });
  }
}
