// Tells the dashboard the window's size. While presenting, also the clicker's keys and full screen.

const CLICKER = { PageDown: 1, PageUp: -1 };
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 };
const USES_ARROWS = "input, textarea, canvas, [role=slider], [role=radio], [role=tab], .tv-node";

function onKey(event, send) {
  const direction = CLICKER[event.key] ?? (!event.target.closest(USES_ARROWS) && ARROWS[event.key]);
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  const scrubber = document.querySelector(".tv-steppable .tv-transport input");
  const step = scrubber ? scrubber.valueAsNumber + direction : -1;
  if (step >= 0 && step <= Number(scrubber.max)) {
    scrubber.value = step;
    scrubber.dispatchEvent(new Event("input"));
  } else if (!event.repeat) {
    send("press", direction); // a held key stops at the end of a replay
  }
}

// A browser allows full screen only just after a click, so a link opens in its window.
function fillScreen(isPresenting) {
  if (isPresenting === Boolean(window.treevizPresenting)) return;
  window.treevizPresenting = isPresenting;
  if (!isPresenting && document.fullscreenElement) document.exitFullscreen();
  if (isPresenting && navigator.userActivation.isActive) {
    document.documentElement.requestFullscreen?.().catch(console.warn);
  }
}

export default function mount({ data, setTriggerValue: send }) {
  window.treevizListening?.abort();
  const listening = (window.treevizListening = new AbortController());
  const { signal } = listening;
  let timer;
  const reportSize = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A phone's window changes height as it scrolls, and its pages scroll anyway.
      const isPhone = window.innerWidth <= data.narrow;
      const size = [window.innerWidth, isPhone ? data.size[1] : window.innerHeight];
      if (!signal.aborted && `${size}` !== `${data.size}`) send("size", size);
    }, 150);
  };
  reportSize();
  window.addEventListener("resize", reportSize, { signal });
  fillScreen(data.presenting);
  if (data.presenting) {
    window.addEventListener("keydown", (event) => onKey(event, send), { signal, capture: true });
    // In full screen the browser keeps Esc to itself.
    const leave = () => document.fullscreenElement || send("leave", true);
    document.documentElement.addEventListener(
      "fullscreenchange",
      (event) => event.target === document.documentElement && leave(),
      { signal },
    );
  }
  return () => listening.abort();
}
