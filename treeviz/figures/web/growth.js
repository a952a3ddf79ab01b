// The tree as it stands at one step.

// A node's owner is itself once it is revealed, and until then the leaf that holds its rows.
export function growthAt({ nodes, splits, backwards }, step) {
  const count = backwards ? splits.length - step : step;
  const made = new Set(splits.slice(0, count));
  const owners = [];
  nodes.forEach(({ parent }, index) => {
    owners.push(parent < 0 || made.has(parent) ? index : owners[parent]);
  });
  const isComplete = count === splits.length;
  const own = nodes.map(({ beyond }, index) => (made.has(index) ? 1 : isComplete ? beyond : 0));
  return {
    owners,
    splitsBelow: summedUpwards(nodes, own),
    current: splits[backwards ? count : count - 1] ?? null,
    isSplit: (index) => made.has(index),
  };
}

// A leaf shows its mark once it is revealed, and a split once it is made.
export function marksAt({ nodes }, { owners, isSplit }, marks) {
  return marks.map(({ nodes: marked, ...look }) => {
    const own = nodes.map(() => 0);
    for (const index of marked) {
      own[index] = Number(nodes[index].children.length ? isSplit(index) : owners[index] === index);
    }
    return { look, own, counts: summedUpwards(nodes, own) };
  });
}

// For each node, whether it is `top` or below it.
export function subtree(nodes, top) {
  const isWithin = [];
  nodes.forEach(({ parent }, index) => isWithin.push(index === top || isWithin[parent]));
  return isWithin;
}

function summedUpwards(nodes, amounts) {
  const sums = [...amounts];
  for (let index = nodes.length - 1; index > 0; index--) sums[nodes[index].parent] += sums[index];
  return sums;
}
