// For a draft: go through its terms, and keep, rename or drop each.

import { address, button, fill, h, table } from "./dom.js";
import { called, keyFor, listed } from "./terms.js";
import { t } from "./words.js";

const REVIEWED = 60;

/** Each class with the properties that it is the first to have, and then all the others. */
function inOrder({ classes, properties, overlay }) {
  const waiting = new Map(
    properties.map((each) => [each.name, { ...each, section: "slots", tab: "property" }]),
  );
  function take([name, shape]) {
    const found = waiting.get(name);
    return waiting.delete(name) ? { ...found, many: shape === "many" } : [];
  }
  return [
    ...classes.flatMap((each) => [
      { ...each, section: "classes", tab: "class" },
      ...Object.entries(each.fields).flatMap(take),
    ]),
    ...waiting.values(),
    ...(listed(overlay.exclude) ?? []).map((name) => ({ name, label: "" })),
  ];
}

function meaning({ tab, takes, many }) {
  if (tab !== "property") return h("span.tag", tab ? t("Class") : t("excluded"));
  return [h("span.muted", takes.slice(0, 4).join(" | ")), " ", many && h("span.tag", t("many"))];
}

export function reviewForm(project) {
  const terms = inOrder(project);
  const [dropped, renamed] = [new Set(terms.filter((each) => !each.section)), new Map()];
  function row(term) {
    const { name, tab, label } = term;
    const onchange = ({ target }) => (target.checked ? dropped.delete(term) : dropped.add(term));
    const oninput = ({ target }) => renamed.set(term, target.value.trim());
    const href = address("ontology", { tab, name });
    return [
      h("input", {
        type: "checkbox",
        checked: !dropped.has(term),
        onchange,
        "aria-label": t("Keep {name}", term),
      }),
      h(
        `.term.${tab ?? "gone"}`,
        tab ? h("a", { href }, name) : name,
        called(term) !== name && h("span.hint", label),
      ),
      meaning(term),
      tab &&
        h("input", { value: renamed.get(term), oninput, "aria-label": t("Rename {name}", term) }),
    ];
  }
  const rows = h(".review");
  const filter = h("input", {
    type: "search",
    placeholder: t("Filter"),
    "aria-label": t("Filter"),
    oninput: () => draw(REVIEWED),
  });
  function draw(most) {
    const found = terms.filter(({ name, label }) =>
      `${name} ${label}`.toLowerCase().includes(filter.value.toLowerCase()),
    );
    function more() {
      draw(2 * most);
      rows.querySelectorAll("[type=checkbox]")[most].focus();
    }
    fill(
      rows,
      table([t("Keep"), t("Name"), t("Takes"), t("New name")], found.slice(0, most).map(row)),
      found.length > most && button(t("Show more"), more),
    );
  }
  function patch() {
    const exclude = dropped.size ? [...dropped].map((each) => each.name) : null;
    const changes = { classes: {}, slots: {}, exclude };
    for (const [term, rename] of renamed) {
      if (rename && !dropped.has(term))
        changes[term.section][keyFor(project.overlay[term.section], term)] = { rename };
    }
    return { overlay: changes };
  }
  draw(REVIEWED);
  const about = t("Go through a draft's terms, and keep, rename or drop each.");
  return { patch, element: [h("p.muted", about), filter, rows] };
}
