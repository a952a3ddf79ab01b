// Which subtrees to fold so that the rest is legible, and closing the gaps that they leave.

export const GAP = 8;

export function ancestors(nodes, index) {
  const found = [];
  for (let at = nodes[index].parent; at >= 0; at = nodes[at].parent) found.push(at);
  return found;
}

// The splits to show open: those that are `needed`, then as many as fit, in replay order.
export function openSplits(tree, needed, closed, room) {
  const open = new Set(needed);
  const width = Math.max(room.width, packed(tree.nodes, open).width);
  if (open.size > 100) return open;
  for (const index of tree.splits) {
    const { parent, depth } = tree.nodes[index];
    if (open.has(index) || closed.has(index) || (parent >= 0 && !open.has(parent))) continue;
    open.add(index);
    const fits = depth + 2 <= room.levels && packed(tree.nodes, open).width <= width;
    if (!fits && parent >= 0) open.delete(index);
  }
  return open;
}

// Graphviz's positions, for a tree with nothing folded.
export function unfolded(nodes) {
  const xs = new Map(nodes.map((node, index) => [index, node.x]));
  return { xs, width: Math.max(...nodes.map((node) => node.x + node.width / 2)) };
}

// Positions for a folded tree: siblings slide together until their outlines touch.
export function packed(nodes, open) {
  const shown = [0];
  for (const index of shown) if (open.has(index)) shown.push(...nodes[index].children);
  const outlines = new Map();
  const offsets = new Map();
  for (const index of shown.toReversed()) {
    const half = nodes[index].width / 2;
    const children = open.has(index) ? nodes[index].children : [];
    outlines.set(index, [[-half, half], ...sideBySide(children, outlines, offsets)]);
  }
  const left = Math.min(...outlines.get(0).map(([edge]) => edge));
  const right = Math.max(...outlines.get(0).map(([, edge]) => edge));
  const xs = new Map([[0, -left]]);
  for (const index of shown.slice(1)) {
    xs.set(index, xs.get(nodes[index].parent) + offsets.get(index));
  }
  return { xs, width: right - left };
}

// An outline is a subtree's [left, right] at each level. Returns the children's joint outline.
function sideBySide(children, outlines, offsets) {
  const joint = [];
  let shift = 0;
  for (const child of children) {
    const outline = outlines.get(child);
    for (let level = 0; level < Math.min(joint.length, outline.length); level++) {
      shift = Math.max(shift, joint[level][1] + GAP - outline[level][0]);
    }
    outline.forEach(([left, right], level) => {
      joint[level] = [joint[level]?.[0] ?? left + shift, right + shift];
    });
    offsets.set(child, shift);
  }
  for (const child of children) offsets.set(child, offsets.get(child) - shift / 2);
  return joint.map(([left, right]) => [left - shift / 2, right - shift / 2]);
}
