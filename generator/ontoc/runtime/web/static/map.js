// A graph that can be panned and zoomed. vis-network draws the edges and takes the gestures.
// The boxes are ordinary links on top of it, so a keyboard and a screen reader can reach them.

import { button, h } from "./dom.js";
import { bounds, layout } from "./layout.js";
import { bundled, drawing, echoed, edgeText } from "./links.js";
import { t } from "./words.js";

const LABEL_SIZE = 12;
const LEAST_SCALE = 0.7; // Smaller text is unreadable, so a larger graph is panned.
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let shown = null;
let viewport = {};

const hue = (text) => [...text].reduce((n, c) => (n * 31 + c.codePointAt(0)) % 9973, 7) * 137.5;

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

/** Stands for a box that is drawn elsewhere, which lights up along with it. */
function echo({ label, href, marks = [] }, original) {
  const light = (on) => () => original.classList.toggle("echoed", on);
  const [on, off] = [light(true), light(false)];
  const lights = { onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off };
  const style = marks.includes("faint") ? ".faint" : "";
  const element = h(`a.echo${style}`, { href, tabindex: -1, ...lights }, label);
  element.style.setProperty("--hue", original.style.getPropertyValue("--hue"));
  return element;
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
    const canvas = h(".canvas", { "aria-hidden": "true" });
    this.layer = h(".nodes", this.graph.nodes.map(card));
    this.append(canvas, this.layer);
    const font = getComputedStyle(this).fontFamily;
    this.arrange(font);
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

  arrange(font) {
    const { nodes, edges, root } = this.graph;
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `${LABEL_SIZE}px ${font}`;
    const measured = ({ id, side }, element) => {
      return { id, side, element, width: element.offsetWidth, height: element.offsetHeight };
    };
    const boxes = nodes.map((node, n) => measured(node, this.layer.children[n]));
    const links = bundled(edges).map((edge) => ({
      ...edge,
      width: ruler.measureText(edgeText(edge)).width + 26,
    }));
    this.placed = layout(boxes, links, root, this.room());
    const tree = links.filter((edge) => this.placed.some((box) => box.link === edge));
    const crossing = links.filter((edge) => !tree.includes(edge));
    const echoes = echoed(crossing, this.placed);
    for (const { to, original } of echoes) {
      const target = nodes.findIndex((node) => node.id === original.to);
      const element = this.layer.appendChild(echo(nodes[target], boxes[target].element));
      boxes.push(measured({ id: to }, element));
    }
    if (echoes.length) this.placed = layout(boxes, [...tree, ...echoes], root, this.room());
    this.crossing = crossing.filter((edge) => !echoes.some((each) => each.original === edge));
    const n = this.crossing.length;
    if (n)
      this.append(h("p.aside", t("Links that are drawn only for the selected box: {n}", { n })));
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
    this.network.setData(drawing(this.placed, this.crossing, colour));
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
    if (event.key === "0") this.fit(0.05);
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
