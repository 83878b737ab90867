// Makes a drawn figure pannable, zoomable and draggable, in the dashboard and in a report alike.
// It reads the SVG's own marks: each part has a data-id, and each line names its two ends.

const MOST_ZOOM = 12;
const ZOOM_STEP = 1.5;
// A press that travels fewer pixels is a click.
const SLACK = 4;
// In points: the layout keeps parts this far from the paper's edge.
const BORDER = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HELP =
  "Click to choose, and Shift-click for several. Drag a protein or module to move it, or the " +
  "background to pan. Ctrl and the wheel, or a pinch, zooms.\n" +
  "Keys: + and − zoom, 0 fits, arrows pan, N and P choose the next and previous module, and " +
  "Shift with an arrow moves it.";

// `report` hears of what the user does. Clusters count from 1, as in the SVG.
function createViewer(host, report = () => {}) {
  const make = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const tool = (label, title, onclick) => make("button", { title, ariaLabel: title, onclick }, label);
  const frame = make("div", { className: "frame", tabIndex: 0 });
  const tools = make(
    "div",
    { className: "tools" },
    tool("+", "Zoom in", () => zoomBy(ZOOM_STEP)),
    tool("−", "Zoom out", () => zoomBy(1 / ZOOM_STEP)),
    tool("Fit", "Fit the whole figure", () => zoomBy(0)),
    tool("Full screen", "Full screen", () =>
      host.matches(":fullscreen") ? document.exitFullscreen() : host.requestFullscreen(),
    ),
    tool("?", "How to use the figure", () => (help.hidden = !help.hidden)),
  );
  const help = make("p", { className: "help", hidden: true }, HELP);
  host.replaceChildren(make("div", { className: "bar" }, tools, help), frame);

  let svg, paper, parts, lines, press, hovered, postponed;
  let view = { zoom: 1, x: 0, y: 0 };
  let chosen = { clusters: [] };

  const all = (selector, within = svg) => [...within.querySelectorAll(selector)];
  const clusterOf = (part) => Number(part?.closest(".module")?.dataset.cluster);
  const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
  const pointAt = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());

  // A redraw that is given the same `kept` view stays where the user had zoomed to.
  function show(drawing, kept = view) {
    if (press?.isDrag) return void (postponed = [drawing, kept]);
    [svg, view, hovered, press] = [drawing, kept, null, null];
    const { width, height } = svg.viewBox.baseVal;
    paper = { width, height };
    frame.style.setProperty("--width", width);
    frame.style.setProperty("--height", height);
    frame.replaceChildren(svg);
    // Browsers would show the figure's title over every empty spot.
    const title = svg.querySelector(":scope > title");
    svg.ariaLabel = title?.textContent;
    title?.remove();
    parts = new Map(all("[data-id]").map((part) => [part.dataset.id, part]));
    lines = new Map([...parts.keys()].map((id) => [id, []]));
    for (const line of all("[data-from]")) {
      lines.get(line.dataset.from)?.push({ line, end: 1, other: line.dataset.to });
      lines.get(line.dataset.to)?.push({ line, end: 2, other: line.dataset.from });
    }
    look();
    mark(chosen);
  }

  function look() {
    const [width, height] = [paper.width / view.zoom, paper.height / view.zoom];
    view.x = clamp(view.x, 0, paper.width - width);
    view.y = clamp(view.y, 0, paper.height - height);
    svg.setAttribute("viewBox", `${view.x} ${view.y} ${width} ${height}`);
    frame.classList.toggle("zoomed", view.zoom > 1);
  }

  // By default around the middle of what is on screen, which in a tall figure is not its own.
  function zoomBy(factor, x, y) {
    const { left, right, top, bottom } = host.getBoundingClientRect();
    const at = pointAt(x ?? (left + right) / 2, y ?? (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2);
    const zoom = clamp(view.zoom * factor, 1, MOST_ZOOM);
    view.x = at.x - ((at.x - view.x) * view.zoom) / zoom;
    view.y = at.y - ((at.y - view.y) * view.zoom) / zoom;
    view.zoom = zoom;
    look();
  }

  function panBy(right, down) {
    view.x += right;
    view.y += down;
    look();
  }

  function setClass(name, members) {
    for (const each of all(`.${name}`)) each.classList.remove(name);
    for (const each of members) each?.classList.add(name);
  }

  const modulesOf = (clusters) => clusters.flatMap((c) => all(`.module[data-cluster="${c}"]`));
  const copiesOf = (node) => (node >= 0 ? all(`.protein[data-node="${node}"]`) : []);

  // `within`: the clusters that hold the chosen one, the nearest first, for when it is not drawn.
  function mark({ clusters, node = -1, within = [] }) {
    chosen = { clusters, node, within };
    if (!svg) return;
    const modules = modulesOf(clusters);
    setClass("chosen", [...(all(".module").length > 1 ? modules : []), ...copiesOf(node ?? -1)]);
    setClass("holding", modules.length ? [] : modulesOf(within).slice(0, 1));
  }

  function hover(part) {
    if (part === hovered) return;
    hovered = part;
    const copies = part ? [part, ...copiesOf(part.dataset.node), ...modulesOf([part.dataset.cluster])] : [];
    const touching = copies.flatMap((copy) => lines.get(copy.dataset.id));
    setClass("lit", [...copies, ...touching.map(({ line }) => line)]);
    setClass("near", touching.map(({ other }) => parts.get(other)));
  }

  function pick(part, adds) {
    const cluster = clusterOf(part);
    const node = part.dataset.node >= 0 && !adds ? Number(part.dataset.node) : null;
    if (!cluster && node === null) return;
    const others = adds ? chosen.clusters.filter((each) => each !== cluster) : [];
    const drops = others.length && others.length < chosen.clusters.length;
    const clusters = cluster && !drops ? [...others, cluster] : others;
    mark({ clusters, node });
    report({ kind: "pick", clusters, node, part: part.dataset.id, folded: part.matches(".folded") });
  }

  // Gives a function that shifts the part from where it is now, with the ends of its lines.
  function mover(part) {
    const offset = (of) => of.transform.baseVal.consolidate()?.matrix ?? { e: 0, f: 0 };
    const { e, f } = offset(part);
    const { left, top, right: far } = part.getBoundingClientRect();
    const [low, high] = [pointAt(left, top), pointAt(far, top)];
    const ends = [part, ...all("[data-id]", part)]
      .flatMap((each) => lines.get(each.dataset.id))
      .map(({ line, end }) => [line[`x${end}`].baseVal, line[`y${end}`].baseVal])
      .map(([x, y]) => [x, y, x.value, y.value]);
    return (right, down) => {
      right = clamp(right, Math.min(BORDER - low.x, 0), Math.max(paper.width - BORDER - high.x, 0));
      down = Math.max(down, Math.min(BORDER - low.y, 0));
      part.setAttribute("transform", `translate(${e + right} ${f + down})`);
      for (const [x, y, fromX, fromY] of ends) [x.value, y.value] = [fromX + right, fromY + down];
      return { kind: "move", part: part.dataset.id, right, down };
    };
  }

  frame.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    press = { part: event.target.closest("[data-id]"), x: event.clientX, y: event.clientY };
  };

  frame.onpointermove = (event) => {
    if (!event.buttons) press = null;
    if (!press) return hover(event.target.closest("[data-id]"));
    const [right, down] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.isDrag) {
      if (Math.hypot(right, down) < SLACK) return;
      // A finger pans, and so does a drag on a lone module, which has nowhere to go.
      const isAlone = press.part?.matches(".module") && all(".module, .list, .bait").length === 1;
      const moves = press.part && !isAlone && event.pointerType !== "touch";
      Object.assign(press, { isDrag: true, from: { ...view }, move: moves && mover(press.part) });
      frame.setPointerCapture(event.pointerId);
    }
    const scale = svg.getScreenCTM().a;
    if (press.move) press.moved = press.move(right / scale, down / scale);
    else panBy(press.from.x - view.x - right / scale, press.from.y - view.y - down / scale);
  };

  frame.onpointerup = frame.onpointercancel = (event) => {
    const [ended, waiting] = [press, postponed];
    press = postponed = null;
    if (waiting) show(...waiting);
    if (ended?.moved) report(ended.moved);
    else if (ended?.part && !ended.isDrag && event.type === "pointerup") pick(ended.part, event.shiftKey);
  };

  frame.onpointerleave = () => hover(null);

  // The plain wheel is the page's. A pinch on a touchpad comes with Ctrl.
  frame.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 100), event.clientX, event.clientY);
    },
    { passive: false },
  );

  frame.onkeydown = (event) => {
    const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    const modules = all(".module");
    const current = modules.findLastIndex((each) => clusterOf(each) === chosen.clusters.at(-1));
    const step = (by) => {
      const order = [...new Set(modules.map(clusterOf))];
      const next = order.at((order.indexOf(chosen.clusters.at(-1)) + by) % order.length);
      if (next) pick(modulesOf([next])[0], false);
    };
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (key !== "z" || event.altKey || event.shiftKey) return;
      report({ kind: "undo" });
    } else if (arrow && event.shiftKey && current >= 0) report(mover(modules[current])(5 * arrow[0], 5 * arrow[1]));
    else if (arrow && view.zoom > 1) panBy(...arrow.map((way) => (60 * way) / view.zoom));
    else if (key === "+" || key === "=") zoomBy(ZOOM_STEP);
    else if (key === "-") zoomBy(1 / ZOOM_STEP);
    else if (key === "0") zoomBy(0);
    else if (key === "n" || key === "p") step(key === "n" ? 1 : -1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return { show, mark };
}
