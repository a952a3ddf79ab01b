// The PNG and SVG buttons on a plot. The file is for a slide: dark on white, whatever the theme.
import { loadPlotly } from "./load_plotly.js";

async function save({ figure, filename, plotlyUrl }, format) {
  const { data, layout } = JSON.parse(figure);
  Object.assign(layout, {
    template: undefined,
    font: { size: 16, color: "#22252e" },
    paper_bgcolor: "white",
    plot_bgcolor: "white",
  });
  const size = { width: 960, height: 540, scale: format === "png" ? 2 : 1 };
  (await loadPlotly(plotlyUrl)).downloadImage({ data, layout }, { format, filename, ...size });
}

export default function mount({ data, parentElement }) {
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => save(data, button.value);
  }
}
