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
  if (open.size > 100) return open;
  const width = Math.max(room.width, packed(tree.nodes, open).width);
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
    const { lefts, rights } = sideBySide(children, outlines, offsets);
    outlines.set(index, { lefts: [-half].concat(lefts), rights: [half].concat(rights) });
  }
  const left = Math.min(...outlines.get(0).lefts);
  const right = Math.max(...outlines.get(0).rights);
  const xs = new Map([[0, -left]]);
  for (const index of shown.slice(1)) {
    xs.set(index, xs.get(nodes[index].parent) + offsets.get(index));
  }
  return { xs, width: right - left };
}

// An outline is a subtree's left and right edge at each level. Returns the children's joint one.
function sideBySide(children, outlines, offsets) {
  const [lefts, rights] = [[], []];
  let shift = 0;
  for (const child of children) {
    const outline = outlines.get(child);
    for (let level = 0; level < Math.min(rights.length, outline.lefts.length); level++) {
      shift = Math.max(shift, rights[level] + GAP - outline.lefts[level]);
    }
    for (let level = 0; level < outline.lefts.length; level++) {
      lefts[level] ??= outline.lefts[level] + shift;
      rights[level] = outline.rights[level] + shift;
    }
    offsets.set(child, shift);
  }
  for (const child of children) offsets.set(child, offsets.get(child) - shift / 2);
  const centred = (edge) => edge - shift / 2;
  return { lefts: lefts.map(centred), rights: rights.map(centred) };
}
