// Creating, changing and deleting an entity.

import { get, patch, post, remove } from "./api.js";
import { classFinder } from "./classes.js";
import { address, button, classLink, go, h, notify, problems, select, working } from "./dom.js";
import { objectEditor, showViolations } from "./forms.js";
import { t } from "./words.js";

const FEW_FIELDS = 20;

/** In a wide class, the fields that are optional and empty are folded away, behind a filter. */
function arranged(fields) {
  const elements = (chosen) => chosen.map((each) => each.element);
  const [first, rest] = [true, false].map((is) => fields.filter((each) => each.wanted === is));
  if (fields.length <= FEW_FIELDS) return h(".fields", elements([...first, ...rest]));
  function oninput({ target }) {
    const wanted = target.value.trim().toLowerCase();
    for (const { key, label, element } of rest)
      element.hidden = !`${key} ${label}`.toLowerCase().includes(wanted);
  }
  const onkeydown = (event) => event.key === "Enter" && event.preventDefault();
  const about = { placeholder: t("Find a field"), "aria-label": t("Find a field") };
  const summary = h("summary", t("More fields"), " ", h("span.count", rest.length));
  const filter = h("p", h("input", { type: "search", oninput, onkeydown, ...about }));
  const more = h("details", { open: !first.length }, summary, filter, elements(rest));
  return h(".fields", elements(first), more);
}

/** An entity's classes. To change them is to get the form of the new ones. */
function classesField({ classes }, change) {
  const names = classes.map((each) => each.name);
  function chip({ name, label }) {
    const drop = button("✕", () => change(names.filter((each) => each !== name)), ".quiet");
    drop.ariaLabel = t("Remove the class {label}", { label });
    return h("span.line", classLink({ name, label }), classes.length > 1 && drop);
  }
  const offer = ({ name, label }) => button(label, () => change([...names, name]), ".chip");
  return h(
    ".field",
    h("label", { for: "classes" }, t("Classes")),
    h(".line", classes.map(chip), classFinder(t("Add a class"), offer, "classes")),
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
    // An edit of a field that the new form lacks could be neither seen nor taken back.
    const edits = Object.entries(changes()).filter(([key]) => key in latest.schema.properties);
    // Only the user's own decision may move the form on to someone else's version.
    const next = entityForm(
      version ? { ...latest, version } : latest,
      session,
      again,
      Object.fromEntries(edits),
    );
    const differs = (key) =>
      JSON.stringify(latest.values[key]) !== JSON.stringify(form.values[key]);
    element.replaceWith(next);
    next.querySelector("#source").value = source.value;
    const added = more.add && next.querySelector(`[data-key="${CSS.escape(more.add.at(-1))}"]`);
    added?.closest("details")?.setAttribute("open", "");
    const control = added?.querySelector("input, select, textarea, button");
    (control ?? next.querySelector(more.class ? "#classes" : "button.primary")).focus();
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
    if (form.id) {
      const [before, after] = [form.stated_classes, form.classes.map((each) => each.name)];
      const classes = {
        add_classes: after.filter((name) => !before.includes(name)),
        remove_classes: before.filter((name) => !after.includes(name)),
      };
      const { id, version } = form;
      return patch("entity", { id, version, values: changes(), ...classes, provenance });
    }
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
  const extend = (more) => working(submit, output, () => reload(more, form.version));
  const others = [["", "—"], ...form.others.map((key) => [key, key])];
  const other = select({ id: "other" }, others);
  const add = () => other.value && extend({ add: [...asked.add, other.value] });
  const back = form.id
    ? address("entities", { id: form.id })
    : address("classes", { class: asked.class });
  const element = h(
    "form.page.narrow",
    { onsubmit, novalidate: true },
    h("h1", form.id ? t("Edit {label}", form) : t("New entity")),
    form.id && h("p.id", form.id),
    form.id && !form.documents
      ? classesField(form, (names) => extend({ class: [...new Set(names)] }))
      : h(".chips", form.classes.map(classLink)),
    form.crowded.length > 0 &&
      h("p.muted", t("Too many values to edit here: {n}", { n: form.crowded.join(", ") })),
    arranged(editor.fields),
    others.length > 1 &&
      h(
        ".field",
        h("label", { for: "other" }, t("Another property")),
        h(".item", other, button(t("Add"), add)),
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
