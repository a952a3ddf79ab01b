// The player's entry point in the dashboard. Streamlit calls it again when the data or theme changes.
import { Player } from "./player.js";

const players = new WeakMap();

// Streamlit puts another version on `window.Plotly`, so ours is caught as it loads.
function loadPlotly(url) {
  window.treevizPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.treevizPlotly;
}

export default function mount({ data, parentElement, setTriggerValue }) {
  if (!players.has(parentElement)) {
    players.set(parentElement, new Player(parentElement, () => loadPlotly(data.plotlyUrl)));
  }
  const player = players.get(parentElement);
  player.onReport = (report) => setTriggerValue("report", report);
  player.update(data);
  return () => {
    players.delete(parentElement);
    player.destroy();
  };
}
