// The entity graph, search results, and the panel of one entity.

import { get } from "./api.js";
import { address, classLink, entityLink, go, h, problems, section, select, time } from "./dom.js";
import { graphMap, mapPage } from "./map.js";
import { t } from "./words.js";

const classLabels = ({ classes }) => classes.map((each) => each.label).join(", ");

export const entityNode = (node) => ({
  ...node,
  caption: classLabels(node),
  group: node.classes[0]?.name,
});

export function entityRows(entities, to = (id) => address("entities", { id })) {
  const link = ({ id, label }) => h("a", { href: to(id) }, label);
  return entities.map((each) => h("li.entity", link(each), h("span.muted", classLabels(each))));
}

const value = ({ id, text, language }) => [
  id ? entityLink(id, text) : text,
  language && h("span.tag", language),
];

const origin = ({ source, actor }) =>
  source
    ?.split(", from passage:")[0]
    .split(/[\\/](?=[^\\/]+$)/)
    .pop() || actor;

function factRow({ key, label, values, more }) {
  const item = (each) => {
    const { added } = each;
    const title = added && [added.source, added.actor, added.time].filter(Boolean).join(" · ");
    return h("dd", h("span", value(each)), added && h("span.source", { title }, origin(added)));
  };
  return h(
    ".fact",
    h("dt", { title: key }, label),
    h("", values.map(item), more && h("dd.muted", "…")),
  );
}

/** Each quotation once, with all the facts that rest on it. */
function citationRows(citations) {
  const groups = new Map();
  for (const each of citations) {
    const key = `${each.passage} ${each.quote}`;
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  const fact = ({ label, text, derived }) =>
    h("", h("span.muted", `${label}: `), text, derived && h("span.hint", derived));
  return [...groups.values()].map((group) => {
    const [{ quote, document, place, current }] = group;
    const where = [document, place, !current && t("since replaced")].filter(Boolean);
    return h("li", h("blockquote", quote, h(".source", where.join(" · "))), group.map(fact));
  });
}

export const changeRow = (each) =>
  h(each.added ? "ins" : "del", `${each.added ? "+" : "−"} ${each.label}: `, value(each));

function historyRow({ transaction, time: when, actor, action, source, changes }, id, session) {
  const mayRevert = session.writes && (session.role === "admin" || actor === session.actor);
  const href = address("revert", { transaction, id });
  const revert = { href, "aria-label": `${t("Revert")} #${transaction}` };
  return h(
    "li",
    h(
      ".line",
      h("strong", `#${transaction}`),
      time(when),
      actor,
      h("span.tag", t(action)),
      mayRevert && h("a", revert, `${t("Revert")}…`),
    ),
    source && h(".muted", source),
    h(".changes", changes.map(changeRow)),
  );
}

function entityPanel(entity, view, root, session) {
  const { id } = entity;
  if (!entity.facts)
    return [h("h1", id), h("p", t("The graph links to this, and says nothing else of it."))];
  const action = (href, label, style = "") => h(`a.button${style}`, { href }, label);
  const writes = session.writes && !entity.read_only;
  const history = entity.history.map((each) => historyRow(each, id, session));
  const expand = { ...view, expand: [...new Set([...view.expand, id])], select: id };
  const referrer = (each) => factRow({ ...each, label: `← ${each.label}` });
  return [
    h("h1", entity.label),
    h("p.id", id),
    h(".chips", entity.classes.map(classLink)),
    h(
      ".actions",
      action(address("investigate", { id }), t("Investigate"), ".primary"),
      action(address("entities", expand), t("Expand")),
      id !== root && action(address("entities", { id }), t("Centre here")),
      writes && action(address("edit", { id }), t("Edit")),
      writes && !session.documents && action(address("merge", { id }), `${t("Merge")}…`),
    ),
    entity.in_database && h("p.muted", t("Facts with no source are read from a database.")),
    entity.faults.length > 0 && problems(entity.faults),
    section(t("Facts"), entity.facts.map(factRow), { list: "dl" }),
    section(t("Citations"), citationRows(entity.citations)),
    section(t("Referred to by"), entity.referrers.map(referrer), { list: "dl" }),
    section(t("History"), history, { open: history.length > 1 }),
  ];
}

/** A link may lead out of the graph, and its end is drawn and selected like any other box. */
function undescribed(error, { id, select }) {
  if (error.status !== 404 || !select || select === id) throw error;
  return { id: select };
}

function listPanel(found, view) {
  const next = address("entities", { ...view, cursor: found.next_cursor });
  return [
    h("h1", view.q ? t("Results for “{q}”", view) : t("Entities")),
    found.degraded.length > 0 &&
      h(
        "p.muted",
        t("Searched without: {n}", { n: found.degraded.map((each) => t(each)).join(", ") }),
      ),
    found.entities.length
      ? h("ul.rows", entityRows(found.entities))
      : h("p", t("Nothing was found.")),
    found.next_cursor && h(".actions", h("a.button", { href: next }, t("Next page"))),
  ];
}

function filters(view, graph) {
  const control = (key, label, options) => {
    const onchange = ({ target }) => go("entities", { ...view, cursor: null, [key]: target.value });
    return h("label", label, select({ id: `filter-${key}`, onchange }, options, view[key] ?? ""));
  };
  const choices = (items) => [["", t("All")], ...items.map(({ name, label }) => [name, label])];
  return [
    view.id &&
      control("hops", t("Hops"), [
        ["", "1"],
        ["2", "2"],
        ["3", "3"],
        ["4", "4"],
      ]),
    control("class", t("Class"), choices(graph.classes)),
    control("relation", t("Relation"), choices(graph.relations)),
    view.expand.length > 0 &&
      h("a.button", { href: address("entities", { ...view, expand: [] }) }, t("Collapse")),
    graph.nodes.some((node) => node.hidden) &&
      h("span.muted", t("A badge counts the neighbours that are not drawn.")),
  ];
}

export async function entitiesView(parameters, asked) {
  const view = { ...Object.fromEntries(parameters), expand: parameters.getAll("expand") };
  const chosen = view.select ?? view.id;
  const about = chosen
    ? get("entity", { id: chosen }).catch((error) => undescribed(error, view))
    : get("entities", { q: view.q, class: view.class, cursor: view.cursor });
  // Search results are drawn around the best of them.
  const id = view.id ?? (view.q && (await about).entities?.[0]?.id);
  const { hops, expand, relation } = view;
  const nothing = { nodes: [], edges: [], classes: [], relations: [] };
  const drawn =
    view.q && !id
      ? nothing
      : get("neighbourhood", { id, hops, expand, relation, class: view.class });
  const [session, graph, shown] = await Promise.all([asked, drawn, about]);
  const nodes = graph.nodes.map((node) => ({
    ...entityNode(node),
    badge: node.hidden > 0 && `+${node.hidden}${node.hidden_at_least ? "…" : ""}`,
    marks: node.id === (shown.id ?? id) ? ["selected"] : [],
    href: address("entities", { ...view, id, q: null, select: node.id }),
  }));
  const panel = chosen ? entityPanel(shown, view, graph.root, session) : listPanel(shown, view);
  return mapPage(
    filters(view, graph),
    graphMap({ ...graph, nodes }, t("There are no entities to draw.")),
    panel,
  );
}
