// Times a page from a key press to the frames that paint its changes.
window.stopwatch = { pressed: null, firstChange: null, firstTree: null, lastChange: null };

function afterPaint(then) {
  requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
}

function onChanges(changes) {
  const targets = changes
    .filter(({ attributeName }) => attributeName === null || attributeName === "d")
    .map(({ target }) => (target instanceof Element ? target : target.parentElement))
    .filter((target) => target?.closest("[data-testid=stMain]"));
  if (!targets.length) return;
  const isTree = targets.some((target) => target.closest(".tv-frame"));
  const watch = window.stopwatch;
  watch.pending = true;
  afterPaint(() => {
    watch.pending = false;
    watch.lastChange = performance.now();
    watch.firstChange ??= watch.lastChange;
    if (isTree) watch.firstTree ??= watch.lastChange;
  });
}

const everything = { subtree: true, childList: true, characterData: true, attributes: true };
new MutationObserver(onChanges).observe(document, everything);

addEventListener(
  "keydown",
  ({ timeStamp }) => (window.stopwatch = { pressed: timeStamp, lastChange: null }),
  { capture: true },
);

window.isSettled = (quietMs) => {
  const { lastChange, pending } = window.stopwatch;
  const isIdle = document.querySelector("[data-test-script-state=notRunning]");
  return isIdle && lastChange && !pending && performance.now() - lastChange > quietMs;
};
