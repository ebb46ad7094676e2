// Controls made from a JSON Schema. An editor is `{element, read}`; an empty one reads undefined.

import { exactNumber, get, parse } from "./api.js";
import { button, fill, h, select, violationText } from "./dom.js";
import { t } from "./words.js";

const LINK = { type: "object", properties: { id: { type: "string" } } };
const ANYTHING = [{ type: "string" }, { type: "number" }, { type: "boolean" }, LINK];
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const NAMING = /^(name|label|title)$/i;

let serial = 0;

const isNumber = (value) => typeof value === "number" || Boolean(JSON.isRawJSON?.(value));
const isObject = (value) => typeof value === "object" && !Array.isArray(value) && !isNumber(value);
const keysOf = (schema) => Object.keys(schema.properties ?? {}).join();
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function variants(schema) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices && !schema.properties) return choices.flatMap(variants);
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return schema.type || schema.enum || schema.properties ? [schema] : ANYTHING;
}

function variantName(schema) {
  const names = {
    id: t("link"),
    "_value,_language": t("text in a language"),
    "_value,_datatype": t("typed value"),
  };
  const types = {
    string: t("text"),
    number: t("number"),
    integer: t("whole number"),
    boolean: t("yes or no"),
  };
  return (
    names[keysOf(schema)] ??
    schema.properties?.type?.enum?.[0] ??
    schema.format ??
    types[schema.type] ??
    schema.type
  );
}

function fits(schema, value) {
  if (schema.enum) return schema.enum.includes(value);
  if (isNumber(value)) return ["number", "integer"].includes(schema.type);
  if (Array.isArray(value)) return schema.type === "array";
  if (!isObject(value)) return schema.type === typeof value;
  const types = schema.properties?.type?.enum;
  if (types && value.type) return [value.type].flat().some((each) => types.includes(each));
  return (
    schema.type === "object" &&
    Object.keys(value).every((key) => key in (schema.properties ?? value))
  );
}

function textEditor(schema, value, attributes, convert = (text) => text) {
  const text = String(value?.rawJSON ?? value ?? "");
  const long = schema.multiline || text.length > 80 || /[\r\n]/.test(text);
  const placeholder =
    schema.examples?.[0] ??
    { date: "2027-01-31", "date-time": "2027-01-31T09:30:00Z" }[schema.format];
  const element = h((long ? "textarea" : "input") + (schema.code ? ".code" : ""), {
    ...attributes,
    ...(placeholder && { placeholder }),
  });
  element.value = text;
  return { element, read: () => (element.value === "" ? undefined : convert(element.value)) };
}

/** What is not a number goes to the server as text, which then says what is wrong with it. */
const toNumber = (text) => (NUMBER.test(text.trim()) ? exactNumber(text.trim()) : text.trim());

function toJson(text) {
  try {
    return parse(text);
  } catch {
    return text;
  }
}

function choiceEditor(choices, value, attributes, name = String) {
  const all = value === undefined || choices.includes(value) ? choices : [...choices, value];
  const options = [["", "—"], ...all.map((each, n) => [String(n), name(each)])];
  const element = select(attributes, options, String(all.indexOf(value)));
  return { element, read: () => all[element.value] };
}

/** Offers the entities that match what is typed, by name. An id can also be typed in whole. */
export function referenceEditor(value, attributes, { targets = [], labels = {} }) {
  const list = h("datalist", { id: `choices-${++serial}` });
  const ids = new Map();
  function named({ id, label }) {
    const name = (ids.get(label) ?? id) === id ? label.trim() : `${label} (${id})`;
    ids.set(name, id);
    return name;
  }
  const first = Object.hasOwn(labels, value) ? named({ id: value, label: labels[value] }) : value;
  const kinds = targets.slice(0, 3).map((each) => each.label);
  const input = h("input", {
    ...attributes,
    value: first,
    list: list.id,
    autocomplete: "off",
    placeholder: kinds.length
      ? t("Search {n}, or give an id", { n: kinds.join(", ") })
      : t("Search, or give an id"),
  });
  const read = () => ids.get(input.value.trim()) ?? (input.value.trim() || undefined);
  const shown = h("span.id", ids.get(first));
  async function offer() {
    const q = input.value;
    shown.textContent = ids.get(q.trim()) ?? "";
    const among = targets.length > 0 && targets.length <= 3 ? targets : [{}];
    const search = ({ name }) => get("entities", { q: !ids.has(q) && q, class: name });
    const found = await Promise.all(among.map(search)).catch(() => []);
    if (q !== input.value) return;
    const option = (each) => h("option", { value: named(each) }, each.classes[0]?.label);
    fill(
      list,
      found.map(({ entities }) => entities.map(option)),
    );
    shown.textContent = ids.get(q.trim()) ?? "";
  }
  input.addEventListener("focus", offer);
  input.addEventListener("input", offer);
  return { element: h(".reference", input, shown, list), read };
}

function listEditor(schema, values, attributes, context) {
  const [items, rows] = [new Set(), h(".items")];
  function add(value) {
    const item = editor(schema.items ?? {}, value, { "aria-label": context.label }, context);
    const drop = button("✕", () => {
      items.delete(item);
      row.remove();
      more.focus();
    });
    drop.ariaLabel = t("Remove from {label}", context);
    const row = h(".item", item.element, drop);
    items.add(item);
    rows.append(row);
    return row;
  }
  const more = button(
    `+ ${t("Add")}`,
    () => add().querySelector("input, select, textarea")?.focus(),
    ".quiet",
  );
  more.id = attributes.id ?? "";
  more.ariaLabel = t("Add to {label}", context);
  for (const value of values === undefined
    ? Array(schema.minItems || context.names ? 1 : 0)
    : [values].flat())
    add(value);
  function read() {
    const found = [...items].map((item) => item.read()).filter((each) => each !== undefined);
    return found.length ? found : undefined;
  }
  return { element: h("", rows, more), read };
}

function field(key, schema, value, required, context) {
  const term = context.terms?.[key] ?? {};
  const label =
    term.label ??
    schema.title ??
    { _value: t("text"), _language: t("language"), _datatype: t("datatype") }[key] ??
    key;
  const id = `field-${++serial}`;
  const attributes = {
    id,
    "aria-required": required && "true",
    placeholder: key.startsWith("_") && label,
    "aria-describedby": `${id}-faults`,
  };
  const names = NAMING.test(key);
  const inner = { ...context, reference: term.reference, targets: term.targets, label, names };
  const { element, read, changed } = editor(schema, value, attributes, inner);
  const row = h(
    ".field",
    { "data-key": key, "data-iri": term.iri },
    h(`label${required ? ".required" : ""}`, { for: id, title: key }, label),
    h(
      "",
      element,
      schema.description && h(".muted.clamped", schema.description),
      h(".faults", { id: `${id}-faults` }),
    ),
  );
  return {
    key,
    element: row,
    read,
    changed,
    wanted: required || names || value !== undefined,
    label,
  };
}

/** The fields of an object. `changes` gives those that were edited, with null for one cleared. */
export function objectEditor(schema, value = {}, context = {}, hidden = []) {
  const required = schema.required ?? [];
  const entries = Object.entries(schema.properties).filter(([key]) => !hidden.includes(key));
  const own = (key) => (Object.hasOwn(value, key) ? value[key] : undefined);
  const fields = entries.map(([key, each]) =>
    field(key, each, own(key), required.includes(key), context),
  );
  const pairs = (chosen) =>
    Object.fromEntries(chosen.map((each) => [each.key, each.read() ?? null]));
  function read() {
    if (fields.every((each) => each.read() === undefined)) return undefined;
    const whole = Object.entries({ ...value, ...pairs(fields) });
    return Object.fromEntries(whole.filter(([, each]) => each !== null));
  }
  const changes = () => pairs(fields.filter((each) => each.changed()));
  return {
    fields,
    element: h(
      ".fields",
      fields.map((each) => each.element),
    ),
    read,
    changes,
  };
}

function nestedEditor(schema, value, context) {
  if (context.documents) {
    const { element, read } = objectEditor(schema, value, context);
    return { element: h(".nested", element), read };
  }
  const types = schema.properties.type?.enum;
  const { element, read } = objectEditor(
    schema,
    value,
    context,
    types?.length === 1 ? ["id", "type"] : ["id"],
  );
  element.classList.add("nested");
  // A text with its language, or with its datatype, is short enough for one line.
  element.classList.toggle("pair", "_value" in schema.properties);
  return {
    element,
    read: () => read() && { ...(types?.length === 1 && { type: types[0] }), ...read() },
  };
}

function variantEditor(choices, value, attributes, context) {
  const start =
    value === undefined
      ? 0
      : Math.max(
          choices.findIndex((each) => fits(each, value)),
          0,
        );
  let current = plainEditor(choices[start], value, attributes, context);
  const slot = h("", current.element);
  function onchange({ target }) {
    current = plainEditor(choices[target.value], undefined, attributes, context);
    fill(slot, current.element);
  }
  const options = choices.map((each, n) => [String(n), variantName(each)]);
  const kind = select({ onchange, "aria-label": t("Kind of value") }, options, String(start));
  return { element: h(".variant", slot, kind), read: () => current.read() };
}

function plainEditor(schema, value, attributes, context) {
  const numeric = { ...attributes, inputmode: "decimal" };
  if (schema.type === "array") return listEditor(schema, value, attributes, context);
  if (schema.enum) return choiceEditor(schema.enum, value, attributes, schema.naming);
  if (schema.type === "boolean")
    return choiceEditor([true, false], value, attributes, (yes) => (yes ? t("yes") : t("no")));
  if (schema.type === "number" || schema.type === "integer")
    return textEditor(schema, value, numeric, toNumber);
  if (keysOf(schema) === "id") {
    const { element, read } = referenceEditor(value?.id, attributes, context);
    return { element, read: () => read() && { id: read() } };
  }
  const holdsObject = value !== undefined && isObject(value);
  if (schema.properties && (value === undefined || holdsObject))
    return nestedEditor(schema, value, context);
  if (schema.type === "object" || holdsObject)
    return textEditor({ code: true }, JSON.stringify(value), attributes, toJson);
  return context.reference
    ? referenceEditor(value, attributes, context)
    : textEditor(schema, value, attributes);
}

const isNested = (value) => value?.constructor === Object && "type" in value;

function schemaOf(entity) {
  function field(value) {
    if (Array.isArray(value))
      return {
        type: "array",
        items: new Set(value.map((each) => typeof each)).size > 1 ? {} : field(value[0]),
      };
    return typeof value === "string" ? { type: "string" } : {};
  }
  const fields = Object.entries(entity).map(([key, value]) => [key, field(value)]);
  const type = { enum: [[entity.type].flat()[0]] };
  return { type: "object", properties: { ...Object.fromEntries(fields), type } };
}

/** What is not touched reads as the very value that it was given, whatever the control shows. */
function editor(schema, value, attributes, context) {
  const choices = [...variants(schema)];
  // A nested entity that the schema takes only by its id is edited by the fields that it has.
  if (isNested(value) && !context.documents && !choices.some((each) => fits(each, value)))
    choices.unshift(schemaOf(value));
  // A decimal may be a number or a string, and only the string keeps every digit.
  const isDecimal = choices.length === 2 && choices[0].type === "number" && choices[1].pattern;
  const { element, read } = isDecimal
    ? textEditor(schema, value, { ...attributes, inputmode: "decimal" }, (text) => text.trim())
    : choices.length > 1
      ? variantEditor(choices, value, attributes, context)
      : plainEditor(choices[0], value, attributes, context);
  const first = read();
  const changed = () => !same(read(), first);
  return { element, changed, read: () => (changed() ? read() : value) };
}

/** Puts each violation beside its field, and returns those that belong to none. */
export function showViolations(form, violations, edited = []) {
  const fields = [...form.querySelectorAll(".field[data-key]")];
  const controlOf = (each) => each.querySelector("input, select, textarea, button");
  for (const each of form.querySelectorAll(".faults")) each.replaceChildren();
  for (const each of form.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
  const left = violations.filter((violation) => {
    const { path, value, message } = violation;
    let found = fields.filter(({ dataset }) => path && [dataset.iri, dataset.key].includes(path));
    if (found.length > 1) found = found.filter((each) => controlOf(each).value === (value ?? ""));
    // A rule reads several fields, and the one that was just edited is the likely cause.
    const named = fields.filter(
      ({ dataset }) => edited.includes(dataset.key) && message.includes(dataset.key),
    );
    const [place] = violation.code === "rule" && named.length ? named : found;
    if (!place) return true;
    place.closest("details")?.setAttribute("open", "");
    place.hidden = false;
    place
      .querySelector(":scope > div > .faults")
      .append(h("p", { role: "alert" }, violationText(violation)));
    controlOf(place).setAttribute("aria-invalid", "true");
    return false;
  });
  form.querySelector("[aria-invalid]")?.focus();
  return left;
}
