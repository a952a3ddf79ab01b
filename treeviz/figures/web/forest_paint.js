// Lays trees' rectangles over each other, pixel by pixel, and colours the mean of their votes.

const FULL = 65535; // places and votes are shares of this
const WHOLE_PLOT = [0, 0, 1, 1];

export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function readScene(text) {
  const scene = JSON.parse(text);
  const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  // For each tree, rows of: left, bottom, right, top, class, vote.
  scene.patches = scene.patches.map((tree) => new Uint16Array(bytesOf(tree).buffer));
  scene.classColours = scene.classColours.map(channels);
  scene.scaleColours = scene.scaleColours.map(channels);
  return scene;
}

// `shown` is the part of the plot in view, in shares of it: left, bottom, right, top.
export function paintTrees(canvas, scene, trees, ink, shown = WHOLE_PLOT) {
  if (scene.isCurve) return paintCurve(canvas, scene, trees, ink, shown);
  const { width, height } = canvas;
  const outputs = scene.classColours.length || 1;
  const sums = summedVotes(trees, width, height, outputs, shown);
  const image = new ImageData(width, height);
  const colour = scene.classColours.length ? colourByClass : colourByValue;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pixel = 4 * ((height - 1 - y) * width + x);
      colour(image.data, pixel, sums, (y * (width + 1) + x) * outputs, trees.length * FULL, scene);
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// A rectangle is entered at its four corners only; running sums then fill all of them in at once.
function summedVotes(trees, width, height, outputs, [left, bottom, right, top]) {
  const line = (width + 1) * outputs;
  const sums = new Int32Array(line * (height + 1));
  const place = (at, low, high, size) =>
    Math.min(size, Math.max(0, Math.round((size * (at / FULL - low)) / (high - low))));
  for (const tree of trees) {
    for (let at = 0; at < tree.length; at += 6) {
      const x0 = place(tree[at], left, right, width) * outputs + tree[at + 4];
      const x1 = place(tree[at + 2], left, right, width) * outputs + tree[at + 4];
      const y0 = place(tree[at + 1], bottom, top, height) * line;
      const y1 = place(tree[at + 3], bottom, top, height) * line;
      const vote = tree[at + 5];
      sums[y0 + x0] += vote;
      sums[y0 + x1] -= vote;
      sums[y1 + x0] -= vote;
      sums[y1 + x1] += vote;
    }
  }
  // Each line sums to nothing, so the running sum needs no reset between lines.
  for (let at = outputs; at < sums.length; at++) sums[at] += sums[at - outputs];
  for (let at = line; at < sums.length; at++) sums[at] += sums[at - line];
  return sums;
}

// The winner's colour, as strong as its lead over the runner-up.
function colourByClass(pixels, pixel, sums, at, whole, { classColours }) {
  let winner = 0;
  let second = 0;
  for (let other = 1; other < classColours.length; other++) {
    second = Math.max(second, Math.min(sums[at + other], sums[at + winner]));
    if (sums[at + other] > sums[at + winner]) winner = other;
  }
  setPixel(pixels, pixel, classColours[winner], 0.05 + (0.3 * (sums[at + winner] - second)) / whole);
}

function colourByValue(pixels, pixel, sums, at, whole, { scaleColours }) {
  setPixel(pixels, pixel, scaleColours[Math.round((255 * sums[at]) / whole)], 0.42);
}

function setPixel(pixels, pixel, colour, opacity) {
  pixels[pixel] = colour[0];
  pixels[pixel + 1] = colour[1];
  pixels[pixel + 2] = colour[2];
  pixels[pixel + 3] = 255 * opacity;
}

// The mean's step curve, over the latest trees' own as faint lines that show their spread.
function paintCurve(canvas, scene, trees, ink, [left, bottom, right, top]) {
  const { width, height } = canvas;
  const [low, high] = scene.targetRange;
  const [from, to] = scene.points.layout.yaxis.range;
  const context = canvas.getContext("2d");
  const draw = (some, lineWidth, globalAlpha) => {
    const sums = summedVotes(some, width, 1, 1, [left, 0, right, 1]);
    context.beginPath();
    for (let x = 0; x < width; x++) {
      const share = (low + ((high - low) * sums[x]) / (some.length * FULL) - from) / (to - from);
      const y = (height * (top - share)) / (top - bottom);
      context.lineTo(x, y);
      context.lineTo(x + 1, y);
    }
    Object.assign(context, { lineWidth, globalAlpha, strokeStyle: ink }).stroke();
  };
  context.clearRect(0, 0, width, height);
  if (trees.length > 1) for (const tree of trees.slice(-50)) draw([tree], 1, 0.07);
  draw(trees, 2, 1);
}
