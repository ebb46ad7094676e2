// Health, indexes, sources and the audit.

import { get } from "./api.js";
import { entityLink, h, table, time, violationText } from "./dom.js";
import { language, t } from "./words.js";

const number = (n) => (n ?? 0).toLocaleString(language);
const figure = (label, n) => h(".figure", h("strong", number(n)), label);
const part = (title, headings, rows) =>
  rows.length > 0 && h("section", h("h2", title), table(headings, rows));

/** A table of whatever the server reports of each item. */
function records(title, found = []) {
  const items = Array.isArray(found)
    ? found
    : Object.entries(found).map(([name, each]) => ({ name, ...each }));
  const keys = [...new Set(items.flatMap(Object.keys))];
  const rows = items.map((item) => keys.map((key) => t(String(item[key] ?? "—"))));
  return part(
    title,
    keys.map((key) => t(key)),
    rows,
  );
}

function logRow({
  transaction,
  time: when,
  actor,
  action,
  source,
  accepted,
  added,
  removed,
  codes,
}) {
  const result = accepted
    ? `+${number(added)} −${number(removed)}`
    : h("span.tag.fails", `${t("refused")}: ${Object.keys(codes ?? {}).join(", ")}`);
  return [`#${transaction}`, time(when), actor, action, source, result];
}

export async function statusView() {
  const { health, audit, sources, databases, documents, log } = await get("status");
  const verdict = health.ok
    ? h("span.tag.holds", t("healthy"))
    : h("span.tag.fails", t("not healthy"));
  const violation = (each) => [entityLink(each.entity, each.entity), violationText(each)];
  const failure = (each) => [
    `#${each.transaction}`,
    each.actor,
    each.action,
    each.violations[0]?.message,
  ];
  return h(
    ".page",
    h("h1", t("Status"), " ", verdict),
    h("p.id", [`${health.package} ${health.version}`, health.store].filter(Boolean).join(" · ")),
    h(
      ".figures",
      figure(t("facts"), health.facts),
      figure(t("transactions"), audit.transactions),
      figure(t("entities created"), audit.entities_created),
      figure(t("refusals"), audit.refusals),
      figure(t("refusals repaired"), audit.refusals_repaired),
    ),
    !health.conforms &&
      h(
        "p",
        t(
          "Some stored entities break this version of the ontology. The health command lists them all.",
        ),
      ),
    part(t("Violations"), [t("Entity"), t("Violation")], health.violations.map(violation)),
    records(t("Indexes"), health.indexes),
    records(t("Databases"), databases),
    records(t("Documents"), documents),
    records(t("SPARQL endpoints"), health.endpoints),
    part(
      t("Sources"),
      [t("Source"), t("Facts"), t("Time")],
      sources.map((each) => [each.source, number(each.facts), time(each.time)]),
    ),
    part(
      t("Refusals not repaired"),
      ["#", t("Actor"), t("Action"), t("Violation")],
      audit.failures.map(failure),
    ),
    part(
      t("Audit"),
      ["#", t("Time"), t("Actor"), t("Action"), t("Source"), t("Facts")],
      log.map(logRow),
    ),
  );
}
