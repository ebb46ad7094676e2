// The forms for a rule, a class and a property.
// Each is `{element, patch}`, and `patch()` gives JSON merge patches for `overlay` and `rules`.

import { go, h, select } from "./dom.js";
import { objectEditor } from "./forms.js";
import { t } from "./words.js";

const DATATYPES = ["string", "integer", "decimal", "double", "boolean", "date", "datetime", "uri"];

const text = (title, more) => ({ type: "string", title, ...more });
const code = (title, example, description) =>
  text(title, { code: true, examples: [example], description });
const list = (title, items) => ({ type: "array", title, items });
/** A term by its name, with its label where that says something else. */
export function called({ name, label }) {
  const letters = (text) => text.toLowerCase().replace(/[\s_]/g, "");
  return label && letters(label) !== letters(name) ? `${name} (${label})` : name;
}

function oneOf(title, terms) {
  const names = new Map(terms.map((each) => [each.name ?? each, each.name ? called(each) : each]));
  return { title, enum: [...names.keys()], naming: (name) => names.get(name) ?? name };
}

export const listed = (value) => (value === undefined ? undefined : [value].flat());

/** The key under which a file has a term: its name, its former name, its CURIE or its IRI. */
export function keyFor(entries, { name, iri }) {
  const matches = (key) =>
    key === name || key === iri || key.endsWith(`:${name}`) || entries[key]?.rename === name;
  return Object.keys(entries ?? {}).find(matches) ?? name;
}

const named = (terms, name) => terms.find((each) => each.name === name);

function chooser(label, tab, terms, parameters, first) {
  const onchange = ({ target }) => go("ontology", { tab, ...parameters, name: target.value });
  const options = [["", first], ...terms.map((each) => [each.name, called(each)])];
  return h(
    ".field",
    h("label", { for: "term" }, label),
    select({ id: "term", onchange }, options, parameters.name),
  );
}

function demand(value, message) {
  if (!value) throw new Error(message);
  return value;
}

/** The name for a new term, which must not change another by accident. */
function newName(name, taken) {
  demand(!taken.includes(name), t("This name is taken."));
  return demand(name?.trim(), t("Give it a name."));
}

const wording = (isNew) => ({
  ...(isNew ? { name: text(t("Name")) } : { rename: text(t("New name")) }),
  title: text(t("Label")),
  aliases: list(t("Other labels"), { type: "string" }),
  description: text(t("Description"), { multiline: true }),
});

function ruleSchema(project, isNew) {
  const where = {
    type: "object",
    properties: { test: code(t("Test"), "it.available"), reason: text(t("Reason, if it fails")) },
  };
  const properties = {
    ...(isNew && { class: oneOf(t("Class"), project.classes), name: text(t("Name")) }),
    text: text(t("In words"), { multiline: true }),
    source: text(t("Source")),
    when: code(t("When"), "self.count > 0", t("The rule applies only if this holds.")),
    require: code(t("Require"), "self.start < self.end", t("A write that breaks this is refused.")),
    hint: text(t("Hint"), { description: t("How to repair a refused write.") }),
    severity: { title: t("Severity"), enum: ["error", "warning"] },
    advise: text(t("Advise"), { description: t("Advice that an investigation shows.") }),
    select: code(t("Select"), "self.candidates", t("The candidates to choose among.")),
    where: list(t("Where"), where),
    order_by: list(t("Order by"), code("", "it.minutes")),
    descending: { type: "boolean", title: t("Greatest first") },
    keep: { type: "integer", title: t("How many to keep"), examples: ["1"] },
  };
  return { properties, required: ["class", "name", "text"] };
}

export function ruleForm(project, parameters) {
  const { rules } = project;
  const all = Object.entries(rules).flatMap(([on, own]) =>
    Object.keys(own ?? {}).map((name) => [on, name]),
  );
  const [on, name] = all.find((pair) => pair.join(".") === parameters.name) ?? [];
  const given = name ? rules[on][name] : { class: parameters.class };
  const where = listed(given.where)?.map((each) =>
    typeof each === "string" ? { test: each } : each,
  );
  const editor = objectEditor(ruleSchema(project, !name), {
    ...given,
    where,
    order_by: listed(given.order_by),
  });
  const removed = h("input", { type: "checkbox" });
  function patch() {
    if (name) return { rules: { [on]: { [name]: removed.checked ? null : editor.changes() } } };
    const { class: owner, name: wanted, ...rule } = editor.read() ?? {};
    const key = keyFor(rules, demand(named(project.classes, owner), t("Choose a class.")));
    demand(rule.text, t("Say the rule in words."));
    return { rules: { [key]: { [newName(wanted, Object.keys(rules[key] ?? {}))]: rule } } };
  }
  const choice = chooser(
    t("Rule"),
    "rule",
    all.map((pair) => ({ name: pair.join(".") })),
    parameters,
    t("A new rule"),
  );
  return {
    patch,
    element: [choice, editor.element, name && h("label", removed, t("Remove this rule"))],
  };
}

/** What the forms for classes and for properties share. `entry()` gives a key and its patch. */
function termForm(project, terms, section, uriKey, parameters, properties, more = {}) {
  const term = named(terms, parameters.name);
  const key = term && keyFor(project.overlay[section], term);
  const given = (term && project.overlay[section]?.[key]) ?? {};
  const schema = { properties: { ...wording(!term), ...properties }, required: ["name"] };
  const editor = objectEditor(schema, { ...given, ...more });
  function entry() {
    if (term) return [key, editor.changes()];
    const { name: wanted, ...rest } = editor.read() ?? {};
    const name = newName(
      wanted,
      [...project.classes, ...project.properties].map((each) => each.name),
    );
    return [name, { [uriKey]: project.namespace + encodeURIComponent(name), ...rest }];
  }
  const present = term && [
    h("p.id", [term.iri, term.takes?.join(" | ")].filter(Boolean).join(" · ")),
    h("p.muted", t("What is left empty stays as the ontology's source has it.")),
  ];
  return { entry, element: [present, editor.element] };
}

export function classForm(project, parameters) {
  const { classes } = project;
  const { entry, element } = termForm(project, classes, "classes", "class_uri", parameters, {
    is_a: oneOf(t("Parent"), classes),
    disjoint_with: list(t("Never also a"), oneOf("", classes)),
    slots: list(t("Further properties"), oneOf("", project.properties)),
  });
  const choice = chooser(t("Class"), "class", classes, parameters, t("A new class"));
  return {
    element: [choice, element],
    patch: () => ({ overlay: { classes: Object.fromEntries([entry()]) } }),
  };
}

export function propertyForm(project, parameters) {
  const { classes, properties, overlay } = project;
  const term = named(properties, parameters.name);
  const usageOf = (owner) => overlay.classes?.[keyFor(overlay.classes, owner)]?.slot_usage;
  const before = classes.filter(
    (each) => term && usageOf(each)?.[keyFor(usageOf(each), term)]?.required,
  );
  const fields = {
    domain: oneOf(t("Of class"), classes),
    range: {
      ...oneOf(t("Takes"), [...DATATYPES, ...classes]),
      description: t("A class makes it a relation."),
    },
    multivalued: { type: "boolean", title: t("Several values") },
    required_on: list(t("Required on"), oneOf("", classes)),
    minimum_value: { type: "number", title: t("Least value") },
    maximum_value: { type: "number", title: t("Greatest value") },
    pattern: code(t("Pattern"), "^[A-Z]+$"),
  };
  const given = { required_on: before.length ? before.map((each) => each.name) : undefined };
  const { entry, element } = termForm(
    project,
    properties,
    "slots",
    "slot_uri",
    parameters,
    fields,
    given,
  );
  function patch() {
    const [key, { required_on: after, ...slot }] = entry();
    const usage = (owner) => {
      const own = term ? keyFor(usageOf(owner), term) : key;
      const required = after?.includes(owner.name) || null;
      return [keyFor(overlay.classes, owner), { slot_usage: { [own]: { required } } }];
    };
    const owners =
      after === undefined
        ? []
        : classes.filter((each) => before.includes(each) || after?.includes(each.name));
    return { overlay: { slots: { [key]: slot }, classes: Object.fromEntries(owners.map(usage)) } };
  }
  const choice = chooser(t("Property"), "property", properties, parameters, t("A new property"));
  return { patch, element: [choice, element] };
}
