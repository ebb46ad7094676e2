// A graph that can be panned and zoomed. vis-network draws the edges and takes the gestures.
// The boxes are ordinary links on top of it, so a keyboard and a screen reader can reach them.

import { button, h } from "./dom.js";
import { bounds, layout } from "./layout.js";
import { t } from "./words.js";

const LABEL_SIZE = 12;
const LEAST_SCALE = 0.6; // Smaller text is unreadable, so a larger graph is panned.
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let shown = null;
let viewport = {};

const hue = (text) => [...text].reduce((n, c) => (n * 31 + c.codePointAt(0)) % 9973, 7) * 137.5;
const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function edgeText({ labels: [first = "", ...rest] }) {
  return clipped(first, 26) + (rest.length ? ` +${rest.length}` : "");
}

function card({ id, label, caption, group, badge, marks = [], href }) {
  const element = h(
    ["a.node", ...marks].join("."),
    { id: `node-${encodeURIComponent(id)}`, href, tabindex: -1 },
    h("span.label", label),
    caption && h("span.caption", caption),
    badge && h("span.badge", badge),
  );
  element.style.setProperty("--hue", hue(group ?? ""));
  return element;
}

/** All that lies between the same two boxes is one line, which is named in full when pointed at. */
function bundled(edges) {
  const bundles = new Map();
  for (const edge of edges) {
    const key = JSON.stringify([edge.from, edge.to].sort());
    const first = bundles.get(key);
    const words = (each) => (each.labels.length ? each.labels : [t("is a")]);
    const theirs =
      first && words(edge).map((word) => (edge.from === first.from ? word : `← ${word}`));
    bundles.set(key, first ? { ...first, labels: [...words(first), ...theirs] } : edge);
  }
  return [...bundles.values()];
}

/** vis-network's nodes and edges. An edge of a tree runs through unseen points. */
function drawing(placed, edges, colour) {
  const unseen = (id, x, y, width = 0.01, height = 0.01) => {
    const ctxRenderer = () => ({ drawNode() {}, nodeDimensions: { width, height } });
    return { id, x, y, shape: "custom", ctxRenderer };
  };
  const index = new Map(placed.map((box, n) => [box.id, n]));
  const nodes = placed.map((box, n) => unseen(n, box.x, box.y, box.width, box.height));
  const style = (edge, faint) => ({
    color: { color: colour(edge.strong ? "accent" : faint || edge.faint ? "line" : "edge") },
    width: edge.strong ? 1.8 : 1.2,
    dashes: edge.is_a ? [4, 4] : false,
    title: edge.labels.join(", ") || undefined,
  });
  const branches = placed.filter((box) => box.link);
  const lines = branches.flatMap((box) => {
    const [n, parent, edge] = [index.get(box.id), index.get(box.parent), box.link];
    const [fork, stub, end] = [`fork${n}`, `stub${n}`, `end${n}`];
    nodes.push(unseen(fork, box.fork, placed[parent].y), unseen(stub, box.stub, box.y));
    nodes.push(unseen(end, box.x - (box.sign * box.width) / 2, box.y));
    const smooth = {
      enabled: true,
      type: "cubicBezier",
      forceDirection: "horizontal",
      roundness: 0.85,
    };
    const arrows = { [edge.to === box.id ? "to" : "from"]: { enabled: true } };
    const font = { vadjust: -9, color: colour(edge.faint ? "edge" : "muted") };
    return [
      { ...style(edge), from: parent, to: fork },
      { ...style(edge), from: fork, to: stub, smooth },
      { ...style(edge), from: stub, to: end, label: edgeText(edge), arrows, font },
    ];
  });
  // Edges across the tree would bury its own, so where there are many they recede.
  const crossing = edges.filter((edge) => !branches.some((box) => box.link === edge));
  const selected = placed.find((box) => box.element.matches(".selected"))?.id;
  const stands = (edge) => crossing.length <= 4 || [edge.from, edge.to].includes(selected);
  const others = crossing.map((edge) => ({
    ...style(edge, !stands(edge)),
    from: index.get(edge.from),
    to: index.get(edge.to),
    label: stands(edge) ? edgeText(edge) : "",
    arrows: { to: { enabled: true } },
    smooth: { enabled: true, type: "curvedCCW", roundness: 0.25 },
    font: { strokeWidth: 4, strokeColor: colour("canvas") },
    selfReference: { size: 16, angle: Math.PI / 2 },
  }));
  return { nodes, edges: [...others, ...lines] };
}

/** The box that is nearest in a direction. */
function neighbour(placed, from, [dx, dy]) {
  const along = (box) => (box.x - from.x) * dx + (box.y - from.y) * dy;
  const across = (box) => Math.abs((box.x - from.x) * dy + (box.y - from.y) * dx);
  const ahead = placed.filter((box) => along(box) > (dx ? from.width / 2 : 1));
  const cost = (box) => along(box) + 2 * across(box);
  return ahead.sort((a, b) => cost(a) - cost(b))[0];
}

class GraphMap extends HTMLElement {
  connectedCallback() {
    const { nodes, edges, root } = this.graph;
    const cards = nodes.map(card);
    const canvas = h(".canvas", { "aria-hidden": "true" });
    this.layer = h(".nodes", cards);
    this.append(canvas, this.layer);
    const font = getComputedStyle(this).fontFamily;
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `${LABEL_SIZE}px ${font}`;
    const boxes = nodes.map(({ id, side }, n) => {
      const element = cards[n];
      return { id, side, element, width: element.offsetWidth, height: element.offsetHeight };
    });
    this.edges = bundled(edges).map((edge) => ({
      ...edge,
      width: ruler.measureText(edgeText(edge)).width + 22,
    }));
    this.placed = layout(boxes, this.edges, root, this.room());
    for (const { element, x, y, width, height } of this.placed) {
      element.style.translate = `${x - width / 2}px ${y - height / 2}px`;
    }
    (this.querySelector(".selected") ?? this.placed[0].element).tabIndex = 0;
    this.network = new vis.Network(
      canvas,
      {},
      {
        physics: false,
        interaction: { dragNodes: false, selectable: false, zoomSpeed: 0.5, tooltipDelay: 100 },
        edges: {
          smooth: false,
          chosen: false,
          arrows: { to: { scaleFactor: 0.5 }, from: { scaleFactor: 0.5 } },
          font: { size: LABEL_SIZE, face: font, strokeWidth: 0, align: "horizontal" },
          scaling: { label: { drawThreshold: 2 } },
        },
      },
    );
    canvas.firstChild.removeAttribute("tabindex");
    this.listen();
    shown = this;
    this.paint();
  }

  disconnectedCallback() {
    if (shown === this) shown = null;
    this.network.destroy();
  }

  listen() {
    const { network } = this;
    network.on("afterDrawing", () => {
      const { x, y } = network.canvasToDOM({ x: 0, y: 0 });
      this.layer.style.transform = `translate(${x}px, ${y}px) scale(${network.getScale()})`;
    });
    network.on("zoom", () => this.remember());
    network.on("dragEnd", () => this.remember());
    network.on("resize", () => this.fit());
    this.addEventListener("keydown", (event) => this.onKey(event));
    this.layer.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.querySelector("canvas").dispatchEvent(new WheelEvent("wheel", event));
    });
    this.layer.addEventListener("focusin", ({ target }) => this.reveal(target));
  }

  paint() {
    const styles = getComputedStyle(this);
    const colour = (name) => styles.getPropertyValue(`--${name}`).trim();
    this.network.setOptions({ edges: { font: { color: colour("muted") } } });
    this.network.setData(drawing(this.placed, this.edges, colour));
    if (viewport.of === this.signature()) this.network.moveTo(viewport);
    else this.fit();
    this.network.redraw();
  }

  room() {
    return {
      width: Math.max(this.clientWidth - 40, 200),
      height: Math.max(this.clientHeight - 40, 200),
    };
  }

  signature() {
    return JSON.stringify(this.placed.map((box) => box.id));
  }

  /** Selecting a box draws the view again, and must not undo the user's panning. */
  remember() {
    const { network } = this;
    viewport = {
      of: this.signature(),
      position: network.getViewPosition(),
      scale: network.getScale(),
    };
  }

  fit(least = LEAST_SCALE) {
    const { left, top, width, height } = bounds(this.placed);
    const whole = Math.min(this.room().width / width, this.room().height / height, 1.15);
    const start = this.placed.find((box) => box.id === this.graph.root) ?? this.placed[0];
    const scale = Math.max(whole, least);
    // What does not fit is shown from its root, as far as the edge of the graph allows.
    const centre = (at, from, size, room) => {
      const half = Math.min(size, (room - 40) / scale) / 2;
      return Math.min(Math.max(at, from + half), from + size - half);
    };
    const x = centre(start.x, left, width, this.clientWidth);
    this.network.moveTo({
      scale,
      position: { x, y: centre(start.y, top, height, this.clientHeight) },
    });
  }

  zoom(factor) {
    this.network.moveTo({ scale: this.network.getScale() * factor });
    this.remember();
  }

  zoomButtons() {
    const named = (sign, name, action) =>
      Object.assign(button(sign, action), { ariaLabel: name, title: name });
    return h(
      ".zoom",
      named("+", t("Zoom in"), () => this.zoom(1.25)),
      named("−", t("Zoom out"), () => this.zoom(0.8)),
      named("⤢", t("Fit"), () => this.fit(0.05)),
    );
  }

  reveal(element) {
    const box = this.placed.find((each) => each.element === element);
    const { x, y } = this.network.canvasToDOM(box);
    if (x < 0 || y < 0 || x > this.clientWidth || y > this.clientHeight) {
      this.network.moveTo({ position: { x: box.x, y: box.y } });
    }
  }

  onKey(event) {
    const from = this.placed.find((box) => box.element === event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "+" || event.key === "-") this.zoom(event.key === "+" ? 1.25 : 0.8);
    if (!from || !(event.key in DIRECTIONS)) return;
    event.preventDefault();
    const next = neighbour(this.placed, from, DIRECTIONS[event.key]);
    if (!next) return;
    [from.element.tabIndex, next.element.tabIndex] = [-1, 0];
    next.element.focus({ preventScroll: true });
  }
}

customElements.define("graph-map", GraphMap);
addEventListener("themechange", () => shown?.paint());

/**
 * Nodes have `id`, `label` and `href`, and perhaps `caption`, `group`, `badge`, `side` and `marks`.
 * Edges have `from`, `to` and `labels`, and may be `is_a`, `strong` or `faint`.
 */
export function graphMap(graph, empty = "") {
  if (!graph.nodes.length) return h("p.empty", empty);
  const label = t("Graph. Arrow keys move between boxes.");
  return Object.assign(h("graph-map", { role: "group", "aria-label": label }), { graph });
}

/** A map under its toolbar, with a panel beside it. */
export const mapPage = (tools, map, panel) => [
  h(".stage", h(".tools", tools, map.zoomButtons?.()), map),
  h("aside", panel),
];
