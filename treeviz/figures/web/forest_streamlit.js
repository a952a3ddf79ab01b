// The entry point of the forest's player and gallery in the dashboard.
import { Gallery } from "./forest_gallery.js";
import { ForestPlayer } from "./forest_player.js";

const views = new WeakMap();

// The promise is shared with the tree's player, so the library loads once.
function loadPlotly(url) {
  window.treevizPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.treevizPlotly;
}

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
