// The player's entry point in an exported page.
import { Player } from "./player.js";

const player = new Player(document.querySelector("main"), async () => window.Plotly);
player.update(JSON.parse(document.getElementById("player-data").textContent));
matchMedia("(prefers-color-scheme: dark)").onchange = () => player.draw();
