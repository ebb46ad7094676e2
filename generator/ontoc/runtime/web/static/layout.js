// Places a graph as trees that grow sideways, so that every box and label has a row of its own.

const ROW_GAP = 8;
const BEND = 46;
const TREE_GAP = 28;
const ONE_SIDED = 17; // With more leaves than this, a tree grows both ways.
const SHELF = 1000;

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
    branch.leaves = sum(branch.children, (each) => each.leaves) || 1;
    branch.height = Math.max(branch.box.height + ROW_GAP, sum(branch.children, (each) => each.height));
  }
  return { top, ids: [...branches.keys()] };
}

function sides({ children, leaves }) {
  if (children.some((each) => each.box.side)) {
    const on = (side) => children.filter((each) => (each.box.side ?? "right") === side);
    return [on("left"), on("right")];
  }
  if (leaves <= ONE_SIDED) return [[], children];
  const [left, right] = [[], []];
  const height = (side) => sum(side, (each) => each.height);
  const total = height(children);
  for (const child of children) {
    const fits = height(right) + child.height / 2 <= total / 2;
    (fits ? right : left).push(child);
  }
  return [left, right];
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
      placed.push({ ...box, x, y, parent, link, sign, fork: sign * edge, stub: sign * (edge + BEND) });
    }
    edge = start + Math.max(...next.map((each) => each.box.width));
    level = next;
  }
}

function placeTree(start, touching, boxes) {
  let { top, ids } = spanning(start, touching, boxes);
  // A large tree is balanced about its hub, which need not be where it starts.
  for (let step = 0; step < 4 && top.leaves > ONE_SIDED; step++) {
    const heavy = top.children.find((each) => each.leaves > 0.7 * top.leaves && !each.box.side);
    if (!heavy) break;
    top = spanning(heavy.box.id, touching, boxes).top;
  }
  const placed = [{ ...top.box, x: 0, y: 0 }];
  const [left, right] = sides(top);
  grow(top, left, -1, placed);
  grow(top, right, 1, placed);
  return { placed, ids };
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
export function layout(boxList, edges, root) {
  const boxes = new Map(boxList.map((box) => [box.id, box]));
  const touching = new Map(boxList.map((box) => [box.id, []]));
  for (const edge of edges) for (const id of [edge.from, edge.to]) touching.get(id).push(edge);
  const byDegree = [...boxes.keys()].sort((a, b) => touching.get(b).length - touching.get(a).length);
  const [all, done] = [[], new Set()];
  let [x, y, shelfHeight] = [0, 0, 0];
  for (const start of boxes.has(root) ? [root, ...byDegree] : byDegree) {
    if (done.has(start)) continue;
    const { placed, ids } = placeTree(start, touching, boxes);
    const { left, top, width, height } = bounds(placed);
    if (x && x + width > SHELF) [x, y, shelfHeight] = [0, y + shelfHeight + TREE_GAP, 0];
    const [dx, dy] = [x - left, y - top];
    for (const p of placed) {
      all.push({ ...p, x: p.x + dx, y: p.y + dy, fork: p.fork + dx, stub: p.stub + dx });
    }
    for (const id of ids) done.add(id);
    [x, shelfHeight] = [x + width + TREE_GAP, Math.max(shelfHeight, height)];
  }
  return all;
}
