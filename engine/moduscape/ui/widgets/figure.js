
// The dashboard's side of the viewer, which comes before this.

// By the figure's key. It outlives a figure that leaves the page for a while.
const memory = (window.figureMemory ??= {});
const mounts = new WeakMap();

export default function ({ data, parentElement, setStateValue }) {
  const host = parentElement.querySelector(".viewer");
  const kept = (memory[data.key] ??= { events: [], last: 0 });
  if (!mounts.has(host)) mounts.set(host, { viewer: createViewer(host, (event) => mount.send(event)) });
  const mount = mounts.get(host);

  function draw() {
    const svg = new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
    mount.viewer.show(document.adoptNode(svg), kept.view);
    Object.assign(mount, { svg: data.svg, view: kept.view, isMoved: false });
  }

  // A second click can cut short the run that was to hear the first, so each is sent until heard.
  mount.send = (event) => {
    kept.last = Math.max(kept.last + 1, Date.now());
    kept.events = [...kept.events, { ...event, number: kept.last, stamp: data.stamp }];
    mount.isMoved ||= event.kind === "move";
    setStateValue("events", kept.events);
  };

  function hear() {
    const marks = window.figureMarks?.[data.key];
    if (!marks) return;
    kept.events = kept.events.filter(({ number, stamp }) => number > marks.heard && stamp === data.stamp);
    if (kept.events.length) return;
    // A move that brought no new drawing was refused.
    if (mount.isMoved && marks.drawing === data.drawing) draw();
    mount.viewer.mark(marks);
    const shown = `${marks.clusters} ${host.querySelectorAll(".folded").length}`;
    if (data.scrolls && mount.shown !== shown) bringIntoView(host);
    mount.shown = shown;
  }

  if (kept.stamp !== data.stamp) Object.assign(kept, { stamp: data.stamp, view: { zoom: 1, x: 0, y: 0 } });
  host.style.setProperty("--most-height", `${data.height}px`);
  host.classList.toggle("scrolls", data.scrolls);
  host.classList.toggle("on-paper", data.on_paper);
  if (mount.svg !== data.svg || mount.view !== kept.view) draw();
  hear();
  mount.stop?.();
  addEventListener("figure-marks", hear);
  return (mount.stop = () => removeEventListener("figure-marks", hear));
}

// Within the figure's own box: the page stays where it is.
function bringIntoView(host) {
  const part = host.querySelector(".module:is(.chosen, .holding)")?.getBoundingClientRect();
  const box = host.getBoundingClientRect();
  if (part && (part.bottom < box.top + 40 || part.top > box.bottom - 20))
    host.scrollBy({ top: (part.top + part.bottom - box.top - box.bottom) / 2 });
}
