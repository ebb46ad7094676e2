// Each rule's outcome for one entity, beside the evidence that it read.

import { get, post } from "./api.js";
import { address, entityLink, h, section, working } from "./dom.js";
import { entityNode } from "./entities.js";
import { graphMap, mapPage } from "./map.js";
import { t } from "./words.js";

const ORDER = ["fails", "unknown", "holds", "not_applicable", "prose"];

function plain(value) {
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  return String(value?._value ?? value?.rawJSON ?? value?.id ?? value);
}

const hasAnswer = (rule) => Boolean(rule.advice || rule.selected.length || rule.excluded.length);

function ruleCard(rule, { root, labels }, current) {
  const link = (id) => entityLink(id, labels[id]);
  const candidate = (id, style, word, reason) =>
    h(`li.${style}`, h("span.tag", word), " ", link(id), reason && h("span.hint", reason));
  const fact = ({ entity, label, values }) => {
    const shown = values
      .map(plain)
      .map((each) => (Object.hasOwn(labels, each) ? labels[each] : each));
    return h(
      "li",
      entity !== root && [link(entity), " · "],
      `${label}: `,
      h("strong", shown.join(", ") || "—"),
    );
  };
  const href = address("investigate", { id: root, rule: !current && rule.rule });
  return h(
    "article.rule",
    { "aria-label": rule.rule, "aria-current": current && "true" },
    h(
      "h2",
      h(`span.tag.${rule.outcome}`, t(rule.outcome)),
      " ",
      h("a", { id: `rule-${rule.rule}`, href }, rule.text),
    ),
    rule.advice && h("p.advice", rule.advice),
    h(
      "ul.candidates",
      rule.selected.map((id) => candidate(id, "chosen", t("chosen"))),
      rule.excluded.map(({ id, reason }) => candidate(id, "excluded", t("excluded"), reason)),
      rule.causes.map((cause) => h("li", cause)),
    ),
    current && section(t("Facts read"), rule.facts.map(fact)),
    h(".source", [rule.rule, rule.source].filter(Boolean).join(" · ")),
  );
}

function question(id) {
  const input = h("input", {
    required: true,
    placeholder: t("Ask a question"),
    "aria-label": t("Ask a question"),
  });
  const [submit, output] = [h("button", t("Ask")), h(".answer", { "aria-live": "polite" })];
  const citation = ({ kind, id, label, text }) =>
    h("li", kind === "entity" ? entityLink(id, label ?? id) : (text ?? label ?? id));
  function onsubmit(event) {
    event.preventDefault();
    working(submit, output, async () => {
      const { answer, citations } = await post("ask", { question: input.value, id });
      return [h("p", answer), section(t("Citations"), citations.map(citation))];
    });
  }
  return [h("form.line", { onsubmit }, input, submit), output];
}

/** Of all rules together, what one of them chooses counts as chosen. */
function marked(found, rules) {
  const chosen = new Set(rules.flatMap((rule) => rule.selected));
  const reasons = new Map(
    rules.flatMap((rule) => rule.excluded.map(({ id, reason }) => [id, reason])),
  );
  const read = new Set([
    found.root,
    ...rules.flatMap((rule) => rule.facts.map((fact) => fact.entity)),
  ]);
  function mark({ id }) {
    if (id === found.root) return { marks: ["selected"] };
    if (!rules.length) return {};
    if (chosen.has(id)) return { marks: ["chosen"], badge: `✓ ${t("chosen")}` };
    if (reasons.has(id)) return { marks: ["excluded"], badge: `✕ ${t("excluded")}` };
    return { marks: [read.has(id) ? "evidence" : "faint"] };
  }
  const counts = (id) => read.has(id) || chosen.has(id) || reasons.has(id);
  const href = ({ id }) => address("entities", { id: found.root, hops: 2, select: id });
  return {
    root: found.root,
    nodes: found.nodes.map((node) => ({ ...entityNode(node), ...mark(node), href: href(node) })),
    edges: found.edges.map((edge) => {
      const strong = counts(edge.from) && counts(edge.to);
      return { ...edge, strong, faint: !strong && rules.length > 0 };
    }),
  };
}

export async function investigateView(parameters, asked) {
  const [session, found] = await Promise.all([
    asked,
    get("investigation", { id: parameters.get("id") }),
  ]);
  const { root } = found;
  const current = found.rules.find((rule) => rule.rule === parameters.get("rule"));
  // What went wrong comes first, then the answers, and then the checks that merely pass.
  const rank = (rule) =>
    ORDER.indexOf(rule.outcome) + (rule.outcome === "holds" && !hasAnswer(rule) ? 1.5 : 0);
  const rules = found.rules.toSorted((a, b) => rank(a) - rank(b));
  const tools = [
    h("a.button", { href: address("entities", { id: root }) }, t("Back to the entity")),
    current && h("a.button", { href: address("investigate", { id: root }) }, t("All rules")),
    rules.length > 0 &&
      h("span.muted", current ? current.text : t("Choose a rule to see only its evidence.")),
    found.truncated && h("span.muted", t("Some neighbours are not drawn.")),
  ];
  const panel = [
    h("h1", found.labels[root]),
    session.asks && question(root),
    rules.length
      ? rules.map((rule) => ruleCard(rule, found, rule === current))
      : h("p", t("Its classes have no rules.")),
  ];
  return mapPage(tools, graphMap(marked(found, current ? [current] : rules)), panel);
}
