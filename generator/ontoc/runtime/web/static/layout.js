// Places a graph as trees that grow sideways, so that every box and label has a row of its own.

const ROW_GAP = 8;
const BEND = 34;
const TREE_GAP = 28;
const WORTHWHILE = 1.2;

const sum = (items, size) => items.reduce((total, each) => total + size(each), 0);

/** The tree of shortest paths from a node. Each branch records the edge that leads to it. */
function spanning(start, touching, boxes) {
  const top = { box: boxes.get(start), children: [] };
  const branches = new Map([[start, top]]);
  for (const [id, branch] of branches) {
    for (const edge of touching.get(id)) {
      const other = edge.from === id ? edge.to : edge.from;
      if (branches.has(other)) continue;
      branches.set(other, { box: boxes.get(other), edge, children: [] });
      branch.children.push(branches.get(other));
    }
  }
  for (const branch of [...branches.values()].reverse()) {
    branch.height = Math.max(
      branch.box.height + ROW_GAP,
      sum(branch.children, (each) => each.height),
    );
  }
  return { top, ids: [...branches.keys()] };
}

/** The ways to share a node's branches between its left and its right. */
function splits({ children }) {
  if (children.some((each) => each.box.side)) {
    const on = (side) => children.filter((each) => (each.box.side ?? "right") === side);
    return [[on("left"), on("right")]];
  }
  const [left, right] = [[], []];
  const height = (side) => sum(side, (each) => each.height);
  for (const child of children) {
    const fits = height(right) + child.height / 2 <= height(children) / 2;
    (fits ? right : left).push(child);
  }
  return [
    [[], children],
    [left, right],
  ];
}

/** One side of a tree, column by column. `sign` is -1 on the left. */
function grow(top, children, sign, placed) {
  let [edge, level] = [top.box.width / 2, [{ ...top, children, y: 0 }]];
  while (level.some((each) => each.children.length)) {
    const next = level.flatMap((parent) => {
      let y = parent.y - sum(parent.children, (each) => each.height) / 2;
      return parent.children.map((child) => {
        y += child.height;
        return { ...child, parent: parent.box.id, y: y - child.height / 2 };
      });
    });
    const stub = Math.max(...next.map((each) => each.edge.width));
    const start = edge + BEND + stub;
    for (const { box, y, parent, edge: link } of next) {
      const x = sign * (start + box.width / 2);
      placed.push({
        ...box,
        x,
        y,
        parent,
        link,
        sign,
        fork: sign * edge,
        stub: sign * (edge + BEND),
      });
    }
    edge = start + Math.max(...next.map((each) => each.box.width));
    level = next;
  }
}

/** A tree reads best from its start and to the right. It departs from that only to fit better. */
function placeTree(start, touching, boxes, room) {
  const { top: first, ids } = spanning(start, touching, boxes);
  const hub = ids.reduce((a, b) => (touching.get(b).length > touching.get(a).length ? b : a));
  const tops = hub === start ? [first] : [first, spanning(hub, touching, boxes).top];
  let best = { scale: 0 };
  for (const top of tops) {
    for (const [left, right] of splits(top)) {
      const placed = [{ ...top.box, x: 0, y: 0 }];
      grow(top, left, -1, placed);
      grow(top, right, 1, placed);
      const { width, height } = bounds(placed);
      const scale = Math.min(room.width / width, room.height / height, 1);
      if (scale > best.scale * WORTHWHILE) best = { placed, scale };
    }
  }
  return { placed: best.placed, ids };
}

export function bounds(placed) {
  const least = (value) => Math.min(...placed.map(value));
  const [left, top] = [least((p) => p.x - p.width / 2), least((p) => p.y - p.height / 2)];
  const [right, bottom] = [-least((p) => -p.x - p.width / 2), -least((p) => -p.y - p.height / 2)];
  return { left, top, width: right - left, height: bottom - top };
}

/**
 * Boxes have `id`, `width`, `height` and perhaps a `side`, and edges `from`, `to` and `width`.
 * Each box comes back with `x` and `y`. One that hangs from a `parent` also has the edge as `link`,
 * which leaves the parent's column at `fork` and runs straight from `stub`.
 */
export function layout(boxList, edges, root, room) {
  const boxes = new Map(boxList.map((box) => [box.id, box]));
  const touching = new Map(boxList.map((box) => [box.id, []]));
  for (const edge of edges) for (const id of [edge.from, edge.to]) touching.get(id).push(edge);
  const byDegree = [...boxes.keys()].sort(
    (a, b) => touching.get(b).length - touching.get(a).length,
  );
  const [all, done] = [[], new Set()];
  let [x, y, shelfHeight] = [0, 0, 0];
  for (const start of boxes.has(root) ? [root, ...byDegree] : byDegree) {
    if (done.has(start)) continue;
    const { placed, ids } = placeTree(start, touching, boxes, room);
    const { left, top, width, height } = bounds(placed);
    if (x && x + width > room.width) [x, y, shelfHeight] = [0, y + shelfHeight + TREE_GAP, 0];
    const [dx, dy] = [x - left, y - top];
    for (const p of placed) {
      all.push({ ...p, x: p.x + dx, y: p.y + dy, fork: p.fork + dx, stub: p.stub + dx });
    }
    for (const id of ids) done.add(id);
    [x, shelfHeight] = [x + width + TREE_GAP, Math.max(shelfHeight, height)];
  }
  return all;
}
