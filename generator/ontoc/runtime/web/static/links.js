// How the links of a graph become lines, so that none runs through a box or a label.

import { t } from "./words.js";

const MOST_ECHOES = 12;
const LONGEST = 28;

const clipped = (text) => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

export function edgeText({ labels }) {
  const all = labels.join(", ");
  return labels.length < 2 || all.length <= LONGEST
    ? clipped(all)
    : `${clipped(labels[0])} +${labels.length - 1}`;
}

/** All that lies between the same two boxes is one line, which is named in full when pointed at. */
export function bundled(edges) {
  const bundles = new Map();
  const words = (edge) => (edge.labels.length ? edge.labels : [t("is a")]);
  for (const edge of edges) {
    const key = JSON.stringify([edge.from, edge.to].sort());
    const first = bundles.get(key);
    const labels = first && [...new Set([...words(first), ...words(edge)])];
    const mutual = first && (first.mutual || edge.from !== first.from);
    bundles.set(key, first ? { ...first, labels, mutual } : edge);
  }
  return [...bundles.values()];
}

/**
 * A link that crosses the tree ends at an echo: a small copy of its target, with a row of its own.
 * Only so many fit, and those nearest to the root come first.
 */
export function echoed(crossing, placed) {
  const byId = new Map(placed.map((box) => [box.id, box]));
  const depth = (id) => (byId.get(id).link ? 1 + depth(byId.get(id).parent) : 0);
  const nearness = (edge) => depth(edge.from) + depth(edge.to);
  return crossing
    .toSorted((a, b) => nearness(a) - nearness(b))
    .slice(0, MOST_ECHOES)
    .map((edge, n) => ({ ...edge, to: `echo ${n}`, original: edge }));
}

/** vis-network's nodes and edges. An edge of a tree runs through unseen points. */
export function drawing(placed, crossing, colour) {
  const unseen = (id, x, y, width = 0.01, height = 0.01) => {
    const ctxRenderer = () => ({ drawNode() {}, nodeDimensions: { width, height } });
    return { id, x, y, shape: "custom", ctxRenderer };
  };
  const index = new Map(placed.map((box, n) => [box.id, n]));
  const nodes = placed.map((box, n) => unseen(n, box.x, box.y, box.width, box.height));
  const style = (edge, faint = edge.faint) => ({
    color: { color: colour(edge.strong ? "accent" : faint ? "line" : "edge") },
    width: edge.strong ? 1.8 : 1.2,
    dashes: edge.is_a ? [4, 4] : false,
    title: edge.labels.join(", ") || undefined,
  });
  const lines = placed
    .filter((box) => box.link)
    .flatMap((box) => {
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
      const arrow = (isTarget) => ({ enabled: isTarget || Boolean(edge.mutual) });
      const arrows = { to: arrow(edge.to === box.id), from: arrow(edge.to !== box.id) };
      const font = { vadjust: -9, color: colour(edge.faint ? "edge" : "muted") };
      return [
        { ...style(edge), from: parent, to: fork },
        { ...style(edge), from: fork, to: stub, smooth },
        { ...style(edge), from: stub, to: end, label: edgeText(edge), arrows, font },
      ];
    });
  // The links that got no echo would bury the tree, so only those of the selected box are drawn.
  const selected = placed.find((box) => box.element.matches(".selected"))?.id;
  const others = crossing
    .filter((edge) => edge.from !== edge.to && [edge.from, edge.to].includes(selected))
    .map((edge) => ({
      ...style(edge, true),
      from: index.get(edge.from),
      to: index.get(edge.to),
      arrows: { to: { enabled: true } },
      smooth: { enabled: true, type: "curvedCCW", roundness: 0.25 },
    }));
  return { nodes, edges: [...others, ...lines] };
}
