// Times a page from a key press to the frames that paint its changes.
window.stopwatch = { pressed: null, firstChange: null, firstTree: null, lastChange: null };

const STATE = "data-test-script-state";
const isIdle = () => document.querySelector(`[${STATE}=notRunning]`) !== null;

function afterPaint(then) {
  requestAnimationFrame(() => scheduler.postTask(then, { priority: "user-blocking" }));
}

function onChanges(changes) {
  const targets = changes
    .filter(({ attributeName }) => attributeName === null || attributeName === "d")
    .map(({ target }) => (target instanceof Element ? target : target.parentElement))
    .filter((target) => target?.closest("[data-testid=stMain]"));
  const watch = window.stopwatch;
  // The end of the run counts too, as a setting may change nothing in sight.
  const hasEnded = !watch.hasEnded && isIdle() && changes.some((c) => c.attributeName === STATE);
  if (!targets.length && !hasEnded) return;
  watch.hasEnded ||= hasEnded;
  const isTree = targets.some((target) => target.closest(".tv-frame"));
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

// The line of progress along the top of the page.
addEventListener("animationstart", ({ timeStamp }) => (window.stopwatch.firstChange ??= timeStamp));

window.isSettled = (quietMs) => {
  const { lastChange, pending } = window.stopwatch;
  return isIdle() && lastChange && !pending && performance.now() - lastChange > quietMs;
};
