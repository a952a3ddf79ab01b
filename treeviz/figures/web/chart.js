// A plotly figure in the dashboard, updated in place, with buttons for PNG and SVG.
import { html } from "./dom.js";
import { loadPlotly } from "./load_plotly.js";

const charts = new WeakMap();
const CONFIG = { displayModeBar: false, showTips: false };
const GRID = "rgba(128, 132, 149, 0.18)";
const AXIS = { automargin: true, zeroline: false, gridcolor: GRID, ticklabelstandoff: 4 };
const TEMPLATE = { layout: { xaxis: { ...AXIS, showgrid: false }, yaxis: AXIS } };

class Chart {
  constructor(parent) {
    this.graph = html("div", { class: "tv-chart-graph", role: "img" });
    const savers = html("div", { class: "tv-chart-savers" }, this.#saver("png"), this.#saver("svg"));
    this.root = parent.appendChild(html("div", { class: "tv-chart" }, this.graph, savers));
    this.resizing = new ResizeObserver(() => this.#draw());
    this.resizing.observe(this.root);
  }

  async update(data) {
    this.data = data;
    this.root.style.height = `${data.height}px`;
    this.graph.setAttribute("aria-label", data.alt);
    this.plotly = await loadPlotly(data.plotlyUrl);
    this.#draw();
  }

  destroy() {
    this.resizing.disconnect();
    this.plotly?.purge(this.graph);
    this.root.remove();
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (!this.plotly || !width) return;
    const { color, fontFamily: family } = getComputedStyle(this.root);
    const look = [this.data.figure, this.data.magnification, width, height, color].join();
    if (look === this.drawn) return;
    const isFirst = !this.drawn;
    this.drawn = look;

    const { data, layout } = this.#figure(this.data.magnification);
    Object.assign(layout, { width, height, font: { ...layout.font, color, family } });
    if (matchMedia("(hover: none)").matches) layout.dragmode = false; // a finger scrolls
    this.plotly.react(this.graph, data, layout, CONFIG);
    if (isFirst) this.graph.on("plotly_click", ({ points }) => this.onClick?.(points[0].x));
  }

  #figure(magnification) {
    const enlarged = (name, part) =>
      name.endsWith("font") && part?.size ? { ...part, size: part.size * magnification } : part;
    const { data, layout } = JSON.parse(this.data.figure, magnification === 1 ? null : enlarged);
    return { data, layout: { ...layout, template: structuredClone(TEMPLATE) } };
  }

  #saver(format) {
    const name = format.toUpperCase();
    const button = html("button", { type: "button", title: `Download the plot as ${name}` }, name);
    button.onclick = () => this.#save(format);
    return button;
  }

  // The file is for a slide: dark on white whatever the theme, with the page's caption in it.
  async #save(format) {
    const { data, layout } = this.#figure(1);
    const { caption, filename } = this.data;
    const font = { size: 16, color: "#22252e" };
    Object.assign(layout, { font, paper_bgcolor: "white", plot_bgcolor: "white" });
    if (caption) layout.xaxis.title.text += caption;
    const size = { width: 960, height: 540, scale: format === "png" ? 2 : 1 };
    const plotly = await loadPlotly(this.data.plotlyUrl);
    plotly.downloadImage({ data, layout }, { format, filename, ...size });
  }
}

export default function mount({ data, parentElement, setTriggerValue }) {
  if (!charts.has(parentElement)) charts.set(parentElement, new Chart(parentElement));
  const chart = charts.get(parentElement);
  chart.onClick = data.reportsClicks ? (x) => setTriggerValue("click", { x }) : null;
  chart.update(data);
  return () => {
    charts.delete(parentElement);
    chart.destroy();
  };
}
