// What changes in the plot at a step, as plotly shapes: redrawing them leaves the points alone.
// A region is a list of spans along x and a list along y; its rectangles are all their pairs.

export function stepShapes({ regions, points, moment, pixel, cut }) {
  const { tree, owners, isSplit, current, ink, accent } = moment;
  const leaves = owners.filter((owner, index) => owner === index && !isSplit(index));
  const boxes = regions.boxes;
  const shapes = regions.isCurve ? curve(boxes, leaves, ink) : filledRegions(boxes, leaves);
  for (const { own, look } of regions.isCurve ? [] : moment.marks) {
    const marked = leaves.filter((leaf) => own[leaf]).map((leaf) => rectangles(boxes[leaf]));
    shapes.push(stroke(marked.join(""), { color: look.colour, width: 1.5 }));
  }
  if (current !== null) {
    const children = tree.nodes[current].children.map((child) => boxes[child]);
    const dash = isSplit(current) ? "solid" : "dot";
    // A split on a feature that is not plotted cuts nothing here, so its region is outlined.
    const path = borders(children) || children.map(rectangles).join("");
    shapes.push(stroke(path, { color: accent, width: 3, dash }));
  }
  const chosen = moment.selected ?? moment.lit;
  if (chosen !== null) shapes.push(stroke(rectangles(boxes[chosen]), { color: ink, width: 2.5 }));
  if (cut) {
    const line = across(boxes[moment.selected ?? 0], cut.axis, cut.at);
    shapes.push(stroke(line, { color: accent, width: 3, dash: "dash" }));
  }
  if (regions.rowClasses) {
    const width = points.x.length > 1000 ? 1 : 1.6;
    shapes.push(stroke(crosses(regions, points, moment, pixel), { color: ink, width }));
  }
  return shapes.filter((shape) => shape.path);
}

export function contains(box, x, y) {
  const within = (spans, value) => spans.some(([low, high]) => low <= value && value <= high);
  return within(box.x, x) && within(box.y, y);
}

function stroke(path, line, extra = {}) {
  return { type: "path", path, line, ...extra };
}

function rectangles({ x, y }) {
  return x.flatMap(([a, b]) => y.map(([c, d]) => `M${a},${c}H${b}V${d}H${a}Z`)).join("");
}

// One shape for each colour, as plotly's time goes by the number of shapes.
function filledRegions(boxes, leaves) {
  const line = { color: "rgba(128,132,149,0.55)", width: 1 };
  const byColour = Map.groupBy(leaves.map((leaf) => boxes[leaf]), (box) => box.fill);
  return [...byColour].map(([fillcolor, group]) =>
    stroke(group.map(rectangles).join(""), line, { fillcolor, layer: "below" }),
  );
}

function curve(boxes, leaves, color) {
  const treads = leaves
    .flatMap((leaf) => boxes[leaf].x.map(([from, to]) => ({ from, to, at: boxes[leaf].level })))
    .sort((a, b) => a.from - b.from);
  const path = treads.map(({ from, to, at }, place) =>
    treads[place - 1]?.to === from ? `V${at}H${to}` : `M${from},${at}H${to}`,
  );
  return [stroke(path.join(""), { color, width: 2.5 })];
}

function across(box, axis, at) {
  const lines =
    axis === "x"
      ? box.y.map(([low, high]) => `M${at},${low}V${high}`)
      : box.x.map(([low, high]) => `M${low},${at}H${high}`);
  return lines.join("");
}

// The lines along which sibling regions touch: the cut that their parent made.
function borders(siblings) {
  const lines = ["x", "y"].flatMap((axis) => {
    const starts = new Set(siblings.flatMap((box) => box[axis].map(([low]) => low)));
    return siblings.flatMap((box) =>
      box[axis].filter(([, high]) => starts.has(high)).map(([, high]) => across(box, axis, high)),
    );
  });
  return lines.join("");
}

function crosses({ rowNodes, rowClasses }, points, { tree, owners, isLit }, pixel) {
  const [dx, dy] = pixel.map((size) => size * points.radius);
  let path = "";
  rowNodes.forEach((node, row) => {
    if (!isLit[node] || tree.nodes[owners[node]].prediction === rowClasses[row]) return;
    const [x, y] = [points.x[row], points.y[row]];
    path += `M${x - dx},${y - dy}L${x + dx},${y + dy}M${x - dx},${y + dy}L${x + dx},${y - dy}`;
  });
  return path;
}
