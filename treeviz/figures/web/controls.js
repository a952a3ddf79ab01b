// Play, step and scrub; this step's scores and sentence; the keyboard.
import { html, iconButton, setAttributes, setIcon } from "./dom.js";

// Whatever uses these keys itself keeps them. Plain buttons and links do not.
const WIDGETS = `input, textarea, select, canvas, [contenteditable], dialog, [role=dialog],
  [role=slider], [role=radiogroup], [role=radio], [role=tablist], [role=combobox], [role=listbox],
  [role=menu], [role=grid], [role=toolbar], [role=spinbutton]`;

export class Controls {
  #timer = null;

  // `player` has .step, .lastStep, .goTo(step), .report() and .root.
  constructor(player) {
    this.player = player;
    this.playButton = iconButton("play", "Play", () => (this.#timer ? this.pause() : this.#play()));
    this.playButton.classList.add("tv-play");
    this.scrubber = html("input", { type: "range", min: 0, "aria-label": "Step" });
    this.scrubber.oninput = () => this.jump(this.scrubber.valueAsNumber);
    this.counter = html("span", { class: "tv-counter" });
    this.scores = html("span", { class: "tv-scores" });
    this.sentence = html("p", { class: "tv-sentence", "aria-live": "polite" });
    this.transport = html(
      "span",
      { class: "tv-transport" },
      this.playButton,
      iconButton("first", "First step", () => this.jump(0)),
      iconButton("back", "Previous step", () => this.jump(player.step - 1)),
      iconButton("forward", "Next step", () => this.jump(player.step + 1)),
      iconButton("last", "Last step", () => this.jump(player.lastStep)),
      this.scrubber,
      this.counter,
    );
    const screen = iconButton("screen", "Full screen", () =>
      document.fullscreenElement ? document.exitFullscreen() : player.root.requestFullscreen(),
    );
    screen.classList.add("tv-screen");
    const bar = html("div", { class: "tv-bar" }, this.transport, this.scores, screen);
    this.element = html("div", { class: "tv-controls" }, bar, this.sentence);
  }

  draw({ steps, metric }, step) {
    const { headline, reason, scores } = steps[step];
    const position = `Step ${step} of ${steps.length - 1}`;
    setAttributes(this.scrubber, { max: steps.length - 1, "aria-valuetext": position });
    this.scrubber.value = step;
    this.counter.textContent = position;
    // As wide as it can get, so that the scrubber keeps its length under the pointer.
    this.counter.style.minWidth = `${7 + 2 * String(steps.length - 1).length}ch`;
    this.sentence.replaceChildren(html("strong", {}, headline), " ", reason);
    this.sentence.title = `${headline} ${reason}`;
    const score = ([part, value]) =>
      html("span", { class: "tv-score" }, `${part} ${metric} `, html("strong", {}, value));
    this.scores.replaceChildren(...Object.entries(scores).map(score));
  }

  jump(step) {
    this.stop();
    this.player.goTo(step);
    this.player.report({ delay: 400 });
  }

  stop() {
    if (!this.#timer) return;
    clearInterval(this.#timer);
    this.#timer = null;
    setIcon(this.playButton, "play", "Play");
  }

  pause() {
    this.stop();
    this.player.report();
  }

  #play() {
    const { player } = this;
    if (!player.lastStep) return;
    player.goTo(player.step === player.lastStep ? 0 : player.step + 1);
    setIcon(this.playButton, "pause", "Pause");
    // Slow enough to read on a small tree, and over within a minute on a large one.
    const interval = Math.max(100, Math.min(1500, 25000 / player.lastStep));
    this.#timer = setInterval(() => {
      player.goTo(player.step + 1);
      if (player.step === player.lastStep) this.pause();
    }, interval);
  }

  onKey(event) {
    const { step, lastStep } = this.player;
    const target = {
      ArrowLeft: step - 1,
      PageUp: step - 1,
      ArrowRight: step + 1,
      PageDown: step + 1,
      Home: 0,
      End: lastStep,
    }[event.key];
    const isTaken = event.target !== this.scrubber && event.target.closest?.(WIDGETS);
    const isChord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (target === undefined || isTaken || isChord || event.defaultPrevented) return;
    event.preventDefault();
    this.jump(target);
  }
}
