// Draws a crowd of rows as a few paths. plotly makes an element for each row, and thousands of
// those slow every frame of the page. It still gets the rows, unmarked, for its hover labels.
import { svg } from "./dom.js";

const CROWD = 200;
// Rows of one colour share a path only within a batch, so that no class is drawn over another.
const BATCH = 100;

export class Dots {
  #rows = [];
  #layer = svg("g", { class: "tv-dots" });
  #drawn = null;

  // The traces to give to plotly in place of these, whose first two are the training and test rows.
  takeFrom([train, test, ...others]) {
    this.#rows = train.x.length + test.x.length > CROWD ? [train, test] : [];
    this.#drawn = null;
    const unmarked = this.#rows.map(({ marker, ...trace }) => ({
      ...trace,
      mode: "none",
      hoverlabel: { bgcolor: marker.color },
    }));
    return [...(unmarked.length ? unmarked : [train, test]), ...others];
  }

  // Call it after plotly has drawn or zoomed.
  draw(graph) {
    const area = graph.querySelector(".nsewdrag");
    const [x, y, width, height] = ["x", "y", "width", "height"].map((at) => +area.getAttribute(at));
    const ranges = [graph.layout.xaxis.range, graph.layout.yaxis.range];
    const view = JSON.stringify([x, y, width, height, ranges]);
    if (view === this.#drawn && this.#layer.isConnected) return;
    this.#drawn = view;
    const pixelOf = (...point) => {
      const [across, up] = ranges.map(([low, high], axis) => (point[axis] - low) / (high - low));
      const isInside = Math.min(across, up) >= 0 && Math.max(across, up) <= 1;
      return isInside && `${(x + across * width).toFixed(1)} ${(y + (1 - up) * height).toFixed(1)}`;
    };
    this.#layer.replaceChildren(...this.#rows.map((trace) => dotsOf(trace, pixelOf)));
    graph.querySelector(".subplot.xy > .overplot").before(this.#layer);
  }
}

function dotsOf({ x, y, marker, selectedpoints, unselected }, pixelOf) {
  const lit = selectedpoints && new Set(selectedpoints);
  const r = 0.65 * marker.size;
  const isDiamond = marker.symbol === "diamond-open";
  const mark = isDiamond ? `m${r} 0l${-r} ${r}l${-r} ${-r}l${r} ${-r}z` : "h0";
  const shown = x
    .map((_, row) => ({ row, at: pixelOf(x[row], y[row]), colour: marker.color[row] }))
    .filter(({ at }) => at);
  const isDim = ({ row }) => Boolean(lit) && !lit.has(row);
  const pathOf = (dot) => `${Math.floor(dot.row / BATCH)} ${dot.colour} ${isDim(dot)}`;
  const paths = [...Map.groupBy(shown, pathOf).values()].map((dots) =>
    svg("path", {
      d: dots.map(({ at }) => `M${at}${mark}`).join(""),
      stroke: dots[0].colour,
      "stroke-opacity": isDim(dots[0]) ? unselected.marker.opacity : marker.opacity,
    }),
  );
  const width = isDiamond ? marker.line.width : marker.size;
  return svg("g", { fill: "none", "stroke-width": width, "stroke-linecap": "round" }, ...paths);
}
