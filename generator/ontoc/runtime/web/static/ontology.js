// Changing the ontology: a form, then its diff and what it would break, then the switch.

import { get, post } from "./api.js";
import {
  address,
  button,
  entityLink,
  fill,
  h,
  notify,
  refresh,
  section,
  violationText,
  working,
} from "./dom.js";
import { reviewForm } from "./review.js";
import { classForm, propertyForm, ruleForm } from "./terms.js";
import { language, t } from "./words.js";

const FORMS = { rule: ruleForm, class: classForm, property: propertyForm, review: reviewForm };

function diffLines(diff) {
  const tag = (line) =>
    /^(\+\+\+|---) [ab]\/|^@@/.test(line)
      ? "span.muted"
      : ({ "+": "ins", "-": "del" }[line[0]] ?? "span");
  return h(
    "pre.diff",
    { tabindex: 0 },
    diff.split("\n").map((line) => h(tag(line), line)),
  );
}

function verdict(preview, change) {
  if (!preview.diff) return h("p", t("This changes nothing."));
  const count = preview.broken_entities;
  const output = h("");
  async function applied() {
    const { saved } = await post("ontology/apply", { ...change, accept: preview.breaks_digest });
    notify(t("Applied, and saved to {n}.", { n: saved.join(", ") }));
    refresh();
  }
  const label = count ? t("Apply, and leave them to be repaired") : t("Apply");
  const apply = button(
    label,
    () => working(apply, output, applied),
    count ? ".danger" : ".primary",
  );
  const row = (each) => h("li", entityLink(each.entity, each.label), h("", violationText(each)));
  return [
    diffLines(preview.diff),
    ...preview.warnings.map((warning) => h("p.problems", warning)),
    h(
      count ? "p.problems" : "p.advice",
      count
        ? t("Stored entities that would break: {n}", { n: count })
        : t("No stored entity would break."),
    ),
    section(t("Violations"), preview.breaks.map(row)),
    h(".actions", apply),
    output,
  ];
}

export async function ontologyView(parameters) {
  const project = await get("ontology", {});
  const current = Object.hasOwn(FORMS, parameters.get("tab")) ? parameters.get("tab") : "rule";
  const { element, patch } = FORMS[current](project, Object.fromEntries(parameters));
  const tab = (name, label) =>
    h(
      "a.button",
      { href: address("ontology", { tab: name }), "aria-current": name === current && "true" },
      label,
    );
  const invitation = () =>
    h("p.muted", t("Preview a change to see its diff, and the stored entities that would break."));
  const [submit, output] = [
    h("button.primary", t("Preview")),
    h("", { "aria-live": "polite" }, invitation()),
  ];
  let edits = 0;
  function onsubmit(event) {
    event.preventDefault();
    working(submit, output, async () => {
      const [change, seen] = [{ version: project.version, ...patch() }, edits];
      const preview = await post("ontology/preview", { ...change, lang: language });
      return seen === edits ? verdict(preview, change) : invitation();
    });
  }
  // A preview speaks of the form as it was, so any edit withdraws it.
  function oninput() {
    edits++;
    if (output.querySelector(".diff")) fill(output, invitation());
  }
  const onclick = ({ target }) => target.matches(".item > button") && oninput();
  const tabs = [
    tab("rule", t("Rules")),
    tab("class", t("Classes")),
    tab("property", t("Properties and relations")),
    tab("review", t("Review")),
  ];
  return [
    h(
      ".stage",
      h(".tools", tabs),
      h(
        "form.page.narrow",
        { onsubmit, oninput, onclick },
        h("h1", t("Change the ontology")),
        element,
        h(".footer", h(".actions", submit)),
      ),
    ),
    h("aside.wide", h("h2", t("Preview")), output),
  ];
}
