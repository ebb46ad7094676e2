// Health, indexes, sources and the audit.

import { get, post } from "./api.js";
import {
  address,
  button,
  classLink,
  entityLink,
  h,
  table,
  time,
  violationText,
  working,
} from "./dom.js";
import { language, t } from "./words.js";

const number = (n) => (n ?? 0).toLocaleString(language);
const figure = (label, n) => h(".figure", h("strong", number(n)), label);
const part = (title, headings, rows) =>
  rows.length > 0 && h("section", h("h2", title), table(headings, rows));

const verdict = (ok) =>
  ok ? h("span.tag.holds", t("healthy")) : h("span.tag.fails", t("not healthy"));

function logRow({ transaction, time: when, actor, action, source, accepted, ...counts }) {
  const { added, removed, codes } = counts;
  const href = address("revert", { transaction });
  return [
    added || removed ? h("a", { href }, `#${transaction}`) : `#${transaction}`,
    time(when),
    actor,
    t(action),
    source,
    accepted
      ? `+${number(added)} −${number(removed)}`
      : h("span.tag.fails", `${t("refused")}: ${Object.keys(codes ?? {}).join(", ")}`),
  ];
}

/** The whole store is checked only when someone asks. That also finds out that it is repaired. */
function checker(badge, warning) {
  const output = h("", { "aria-live": "polite" });
  async function checked() {
    const { total, violations } = await post("check", { lang: language });
    const { health } = await get("status");
    badge.replaceChildren(verdict(health.ok && !total));
    if (!total) warning?.remove();
    if (!total) return h("p.advice", t("Every stored entity conforms."));
    const row = (each) => [entityLink(each.entity, each.label), violationText(each)];
    const title = `${t("Violations")} ${number(total)}`;
    return part(title, [t("Entity"), t("Violation")], violations.map(row));
  }
  const check = button(t("Check every entity"), () => working(check, output, checked));
  return [h(".actions", check), output];
}

function indexes(found) {
  const row = ([name, { state, entries, reason, model }]) => [
    t(name),
    h(`span.tag.${{ ready: "holds", off: "plain" }[state] ?? "fails"}`, t(state)),
    number(entries),
    reason ?? model,
  ];
  const headings = [t("Name"), t("Status"), t("Entries"), ""];
  return part(t("Indexes"), headings, Object.entries(found).map(row));
}

function endpoints(found = []) {
  const keys = Object.keys(found[0] ?? {});
  const rows = found.map((each) => keys.map((key) => String(each[key] ?? "—")));
  return part(t("SPARQL endpoints"), keys, rows);
}

export async function statusView(_, asked) {
  const [session, status] = await Promise.all([asked, get("status", {})]);
  const { health, audit, audit_since: since, sources, databases, documents, log } = status;
  const badge = h("span", verdict(health.ok));
  const warning = health.conforms
    ? null
    : h("p.problems", t("Some stored entities break this version of the ontology."));
  return h(
    ".page",
    h("h1", t("Status"), " ", badge),
    h("p.id", [`${health.package} ${health.version}`, health.store].filter(Boolean).join(" · ")),
    h(
      ".figures",
      figure(t("facts"), health.facts),
      figure(t("transactions"), audit.transactions),
      figure(t("entities created"), audit.entities_created),
      figure(t("refusals"), audit.refusals),
      figure(t("refusals repaired"), audit.refusals_repaired),
    ),
    since > 0 && h("p.muted", t("The log is counted from transaction {n}.", { n: since + 1 })),
    warning,
    session.writes && checker(badge, warning),
    indexes(health.indexes),
    part(
      t("Databases"),
      [t("Database"), t("Table"), t("Class")],
      databases.map((each) => [each.name, each.table, each.class && classLink(each.class)]),
    ),
    part(
      t("Documents"),
      [t("Name"), t("Passages"), t("Time"), t("Actor"), ""],
      documents.map(({ name, passages, added, actor, current }) => [
        name,
        number(passages),
        time(added),
        actor,
        !current && h("span.tag.unknown", t("since replaced")),
      ]),
    ),
    endpoints(health.endpoints),
    part(
      t("Sources"),
      [t("Source"), t("Facts"), t("Time")],
      sources.map((each) => [each.source, number(each.facts), time(each.time)]),
    ),
    part(
      t("Refusals not repaired"),
      ["#", t("Actor"), t("Action"), t("Violation")],
      audit.failures.map((each) => [
        `#${each.transaction}`,
        each.actor,
        t(each.action),
        each.violations[0]?.message,
      ]),
    ),
    part(
      t("Audit"),
      ["#", t("Time"), t("Actor"), t("Action"), t("Source"), t("Facts")],
      log.map(logRow),
    ),
  );
}
