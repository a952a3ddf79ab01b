// The entry point of the forest's player and gallery in the dashboard.
import { loadPlotly } from "./load_plotly.js";
import { Gallery } from "./forest_gallery.js";
import { ForestPlayer } from "./forest_player.js";

const views = new WeakMap();

export default function mount({ data, parentElement, setTriggerValue }) {
  if (!views.has(parentElement)) {
    const View = data.isGallery ? Gallery : ForestPlayer;
    views.set(parentElement, new View(parentElement, () => loadPlotly(data.plotlyUrl)));
  }
  const view = views.get(parentElement);
  view.onPick = (number) => setTriggerValue("pick", number);
  view.update(data);
  return () => {
    views.delete(parentElement);
    view.destroy();
  };
}
