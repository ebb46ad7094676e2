// The class graph, and the panel of one class.

import { get } from "./api.js";
import { address, classLink, failure, fill, h, section } from "./dom.js";
import { entityRows } from "./entities.js";
import { graphMap, mapPage } from "./map.js";
import { t } from "./words.js";

const MOST_COUNTED = 1000;
const SMALL = 26;

/** A search among the classes. `offer` makes a link or a button of each that is found. */
export function classFinder(label, offer, id) {
  const results = h(".results");
  async function oninput({ target }) {
    const q = target.value.trim();
    const found = q ? await get("classes", { q }).catch((error) => ({ error })) : { classes: [] };
    if (q !== target.value.trim()) return;
    const none = q && !found.classes?.length && h("span.muted", t("Nothing was found."));
    fill(results, found.error ? failure(found.error) : [found.classes.map(offer), none]);
  }
  async function onkeydown(event) {
    if (event.key === "Escape") fill(results);
    if (event.key !== "Enter") return;
    event.preventDefault();
    await oninput(event);
    results.querySelector("a, button")?.click();
  }
  const input = h("input", {
    id,
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput,
    onkeydown,
  });
  return h(".finder", input, results);
}

function propertyRow({ label, key, takes, targets, many, required, one_of, description }) {
  const plain = takes.filter((name) => !/langString$|#Thing$/.test(name));
  return h(
    "li",
    h(
      ".line",
      h("strong", { title: key }, label),
      required && h("span.tag.unknown", t("required")),
      many && h("span.tag", t("many")),
      h("span.muted", (one_of ?? plain.map((name) => name.replace(/^(xsd|rdf):/, ""))).join(" | ")),
      targets.slice(0, 8).map(classLink),
    ),
    description && h(".muted.clamped", description),
  );
}

function ruleRow({ rule, kind, text, source }) {
  return h(
    "li",
    h(".line", h("code", rule), h("span.tag", t(kind))),
    text,
    source && h(".muted", source),
  );
}

function classPanel(about, found, session) {
  const { name } = about;
  const properties = (inherited) => about.properties.filter((each) => each.inherited === inherited);
  const code = (text) => h("li", h("code", text));
  const action = (view, parameters, label) =>
    h("a.button", { href: address(view, parameters) }, label);
  return [
    h("h1", about.label),
    h("p.id", about.iri),
    about.description && h("p", about.description),
    h(
      ".actions",
      action("entities", { class: name }, t("Show entities")),
      session.writes && action("edit", { class: name }, t("New entity")),
      session.role === "admin" && [
        action("ontology", { tab: "class", name }, t("Change class")),
        action("ontology", { tab: "rule", class: name }, t("Add rule")),
      ],
    ),
    section(t("Parents"), about.parents.map(classLink), { list: ".chips" }),
    section(t("The same as"), about.equivalents.map(classLink), { list: ".chips" }),
    section(t("Subclasses"), about.subclasses.map(classLink), {
      list: ".chips",
      open: about.subclasses.length < 25,
    }),
    section(t("Rules"), about.rules.map(ruleRow), { open: about.rules.length < 6 }),
    section(t("Properties"), properties(false).map(propertyRow)),
    section(t("Inherited properties"), properties(true).map(propertyRow), { open: false }),
    section(t("Constraints"), about.constraints.map(code), { open: !about.rules.length }),
    section(t("Never also a"), about.disjoint.map(classLink), { list: ".chips", open: false }),
    section(t("Tools"), about.tools.map(code), { open: false }),
    section(t("Entities"), entityRows(found.entities)),
  ];
}

function overview(session, graph) {
  const links = graph.nodes
    .filter(({ id }) => id)
    .map(({ id, label }) => classLink({ name: id, label }));
  return [
    h("h1", session.title),
    h("p.id", `${session.package} ${session.version}`),
    h(
      "p",
      t("{n} classes. Choose one to see its properties, rules and entities.", {
        n: session.classes,
      }),
    ),
    h("p.muted", t("A solid arrow is a relation, and a dashed one leads to a parent class.")),
    h("p.muted", t("A dashed box repeats one that is drawn elsewhere.")),
    h("p.muted", t("A badge counts the subclasses that are not drawn.")),
    section(t("Classes"), links, { list: ".chips" }),
  ];
}

function caption({ entities }) {
  if (entities === 1) return t("1 entity");
  return (
    entities > 0 && t("{n} entities", { n: entities + (entities === MOST_COUNTED ? "+" : "") })
  );
}

export async function classesView(parameters, asked) {
  const [name, show] = [parameters.get("class"), parameters.get("show")];
  const [session, graph, about, found] = await Promise.all([
    asked,
    get("class-graph", { class: name, show }),
    name && get("class", { class: name }),
    name && get("entities", { class: name }),
  ]);
  const nodes = graph.nodes.map((node) => ({
    ...node,
    caption: caption(node),
    group: node.id,
    badge: node.hidden > 0 && `+${node.hidden}`,
    marks: name && node.id === graph.root ? ["selected"] : [],
    href: address("classes", { class: node.id }),
  }));
  const mode = (value, label) => {
    const current = !name && (show ?? "") === value;
    return h(
      "a.button",
      { href: address("classes", { show: value }), "aria-current": current && "true" },
      label,
    );
  };
  const tools = [
    session.classes <= SMALL
      ? [mode("", t("Relations")), mode("hierarchy", t("Hierarchy"))]
      : mode("", t("Overview")),
    classFinder(t("Find a class"), classLink),
    graph.omitted > 0 && h("span.muted", t("Classes not drawn: {n}", { n: graph.omitted })),
  ];
  const panel = name ? classPanel(about, found, session) : overview(session, graph);
  return mapPage(tools, graphMap({ ...graph, nodes }, t("The ontology has no classes.")), panel);
}
