// Creating, changing and deleting an entity.

import { get, patch, post, remove } from "./api.js";
import { address, button, classLink, go, h, notify, problems, select, working } from "./dom.js";
import { objectEditor, showViolations } from "./forms.js";
import { t } from "./words.js";

const FEW_FIELDS = 20;

/** In a wide class, the fields that are optional and empty are folded away. */
function arranged(fields) {
  const first = fields.filter((each) => each.wanted);
  const rest = fields.filter((each) => !each.wanted).map((each) => each.element);
  const folded = fields.length > FEW_FIELDS && first.length > 0;
  const more = folded
    ? h("details", h("summary", t("More fields"), " ", h("span.count", rest.length)), rest)
    : rest;
  return h(
    ".fields",
    first.map((each) => each.element),
    more,
  );
}

function deletion({ id, version }) {
  const detach = h("input", { type: "checkbox" });
  const output = h("");
  async function confirmed() {
    await remove("entity", { id, version, detach: detach.checked });
    notify(t("Deleted."));
    go("entities");
  }
  const confirm = button(
    t("Delete this entity"),
    () => working(confirm, output, confirmed),
    ".danger",
  );
  return h(
    "details",
    h("summary", t("Delete")),
    h(".actions", confirm, h("label", detach, t("Also remove the links to it"))),
    output,
  );
}

/** `carried` are edits from an earlier copy of the form, and `asked` is what fetched this one. */
function entityForm(form, session, asked, carried = {}) {
  const values = Object.fromEntries(
    Object.entries({ ...form.values, ...carried }).filter(([, each]) => each !== null),
  );
  const editor = objectEditor(form.schema, values, form);
  const changes = () => ({ ...carried, ...editor.changes() });
  const source = h("input", { id: "source", maxlength: 2000 });
  const [submit, output] = [h("button.primary", t("Save")), h("")];

  async function reload(more = {}, version = null) {
    const again = { ...asked, ...more };
    const latest = await get("form", again);
    // Only the user's own decision may move the form on to someone else's version.
    const next = entityForm(version ? { ...latest, version } : latest, session, again, changes());
    const differs = (key) =>
      JSON.stringify(latest.values[key]) !== JSON.stringify(form.values[key]);
    element.replaceWith(next);
    next.querySelector("#source").value = source.value;
    const message = (key) =>
      t("Someone else has set this to {n}", { n: JSON.stringify(latest.values[key] ?? null) });
    showViolations(
      next,
      Object.keys(changes())
        .filter(differs)
        .map((key) => ({ path: key, message: message(key) })),
    );
  }

  async function save() {
    const provenance = source.value || undefined;
    if (form.id)
      return patch("entity", { id: form.id, version: form.version, values: changes(), provenance });
    return post(`tools/${form.create_tool}`, {
      ...editor.read(),
      [session.provenance_argument]: provenance,
    });
  }

  async function attempt() {
    try {
      const { id, warnings = [] } = await save();
      notify([t("Saved."), ...warnings.map((each) => each.message)].join(" "));
      return go("entities", { id });
    } catch (error) {
      if (!error.violations) throw error;
      const violations = error.violations.filter((each) => each.severity !== "warning");
      const left = showViolations(element, violations, Object.keys(changes()));
      const latest = () => working(submit, output, reload);
      const redo = error.status === 409 && button(t("Load the latest, and keep my edits"), latest);
      return [problems([{ message: t("Nothing was saved.") }, ...left]), redo];
    }
  }

  function onsubmit(event) {
    event.preventDefault();
    working(submit, output, attempt);
  }
  const add = ({ target }) =>
    working(submit, output, () => reload({ add: [...asked.add, target.value] }, form.version));
  const others = [["", "—"], ...form.others.map((key) => [key, key])];
  const back = form.id
    ? address("entities", { id: form.id })
    : address("classes", { class: asked.class });
  const element = h(
    "form.page.narrow",
    { onsubmit, novalidate: true },
    h("h1", form.id ? t("Edit {label}", form) : t("New entity")),
    form.id && h("p.id", form.id),
    h(".chips", form.classes.map(classLink)),
    arranged(editor.fields),
    others.length > 1 &&
      h(
        ".field",
        h("label", { for: "other" }, t("Another property")),
        select({ id: "other", onchange: add }, others),
      ),
    h(".field", h("label", { for: "source" }, t("Source of these facts")), source),
    h(".footer", output, h(".actions", submit, h("a.button", { href: back }, t("Cancel")))),
    form.id && deletion(form),
  );
  return element;
}

export async function editView(parameters, session) {
  const asked = { id: parameters.get("id"), class: parameters.get("class"), add: [] };
  return entityForm(await get("form", asked), await session, asked);
}
