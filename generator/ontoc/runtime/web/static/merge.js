// Merging a duplicate into an entity, with a choice wherever the two disagree.

import { get, post } from "./api.js";
import { address, classLink, go, h, notify, table, working } from "./dom.js";
import { entityRows } from "./entities.js";
import { referenceEditor, same } from "./forms.js";
import { t } from "./words.js";

/** A form's value in words. */
function worded(value, form) {
  if (Array.isArray(value)) return value.map((each) => worded(each, form)).join(", ");
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  const plain = value?.rawJSON ?? value?._value ?? value;
  if (typeof plain !== "object")
    return Object.hasOwn(form.labels, plain) ? form.labels[plain] : String(plain ?? "—");
  const own = Object.entries(plain).filter(([key]) => key !== "id" && key !== "type");
  return worded(own.length ? own.map(([, each]) => each) : plain.id, form);
}

async function chooser(kept) {
  const targets = kept.classes.slice(0, 1);
  const { element, read } = referenceEditor(undefined, { id: "duplicate" }, { targets });
  const { entities: alike } = await get("duplicates", { id: kept.id });
  function onsubmit(event) {
    event.preventDefault();
    go("merge", { id: kept.id, duplicate: read() });
  }
  return h(
    "form",
    { onsubmit },
    h(".field", h("label", { for: "duplicate" }, t("Duplicate")), element),
    h(".actions", h("button.primary", t("Compare"))),
    alike.length > 0 && h("h2", t("Likely duplicates")),
    h(
      "ul.rows",
      entityRows(alike, (duplicate) => address("merge", { id: kept.id, duplicate })),
    ),
  );
}

function comparison(kept, other) {
  const fields = { ...other.schema.properties, ...kept.schema.properties };
  const values = {};
  function row(key) {
    const label = (kept.terms[key] ?? other.terms[key])?.label ?? key;
    const [one, two] = [kept.values[key], other.values[key]];
    const texts = [worded(one, kept), worded(two, other)];
    if (one === undefined || two === undefined || same(one, two)) return [label, ...texts, ""];
    const many = fields[key].type === "array";
    if (!many) values[key] = one;
    const choice = (text, value, checked) => {
      const onchange = () => (values[key] = value);
      const about = { name: key, checked, onchange, "aria-label": `${label}: ${text}` };
      return h("label.choice", h("input", { type: "radio", ...about }), text);
    };
    const both = many && choice(t("Both"), undefined, true);
    return [label, choice(texts[0], one, !many), choice(texts[1], two, false), both];
  }
  const keys = Object.keys(fields).filter((key) => key in kept.values || key in other.values);
  const [submit, output] = [h("button.primary", t("Merge")), h("")];
  async function merged() {
    const duplicate = { duplicate: other.id, duplicate_version: other.version };
    await post("merge", { id: kept.id, version: kept.version, ...duplicate, values });
    notify(t("Merged."));
    go("entities", { id: kept.id });
  }
  function onsubmit(event) {
    event.preventDefault();
    working(submit, output, merged);
  }
  const classes = (form) => h(".chips", form.classes.map(classLink));
  const swapped = address("merge", { id: other.id, duplicate: kept.id });
  return h(
    "form",
    { onsubmit },
    table(
      ["", t("Stays: {label}", kept), t("Duplicate: {label}", other), ""],
      [[t("Classes"), classes(kept), classes(other), ""], ...keys.map(row)],
    ),
    h(
      ".footer",
      output,
      h(
        ".actions",
        submit,
        h("a.button", { href: swapped }, t("Keep the other id")),
        h("a.button", { href: address("entities", { id: kept.id }) }, t("Cancel")),
      ),
    ),
  );
}

export async function mergeView(parameters) {
  const [id, duplicate] = [parameters.get("id"), parameters.get("duplicate")];
  const [kept, other] = await Promise.all([
    get("form", { id }),
    duplicate && get("form", { id: duplicate }),
  ]);
  return h(
    ".page",
    h("h1", t("Merge into {label}", kept)),
    h("p.id", kept.id),
    h("p.muted", t("It takes over the duplicate's facts and links. Both ids go on working.")),
    other && other.id !== kept.id ? comparison(kept, other) : await chooser(kept),
  );
}
