// The player's entry point in the dashboard. Streamlit calls it again when the data or theme changes.
import { loadPlotly } from "./load_plotly.js";
import { Player } from "./player.js";

const players = new WeakMap();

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
