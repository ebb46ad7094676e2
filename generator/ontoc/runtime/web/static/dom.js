// Builds elements. Text only ever becomes a text node, so markup in data stays text.

import { language, t } from "./words.js";

/** `h("a.chip", {href}, "text")`. Attributes and children that are false or null are left out. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, parts);
}

export function fill(element, ...children) {
  const kept = children.flat(Infinity).filter((each) => each || each === 0);
  element.replaceChildren(...kept);
  return element;
}

/** Parameters as a query. A list repeats its key, and what is empty is left out. */
export function query(parameters) {
  const pairs = Object.entries(parameters).flatMap(([key, values]) =>
    [values]
      .flat()
      .filter(Boolean)
      .map((value) => [key, value]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const address = (view, parameters = {}) => `#/${view}${query(parameters)}`;

export function go(view, parameters) {
  location.hash = address(view, parameters);
}

/** Draws the present view again. */
export const refresh = () => dispatchEvent(new Event("hashchange"));

export const classLink = ({ name, label }) =>
  h("a.chip", { href: address("classes", { class: name }) }, label);

export const entityLink = (id, label) => h("a", { href: address("entities", { id }) }, label);

export const button = (label, onclick, style = "") =>
  h(`button${style}`, { type: "button", onclick }, label);

/** A titled part of a panel, or nothing if it has no items. */
export function section(title, items, { open = true, list = "ul.rows" } = {}) {
  if (!items.length) return null;
  const summary = h("summary", title, " ", h("span.count", items.length));
  return h("details", { open }, summary, h(list, items));
}

export function select(attributes, options, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(option));
}

export function table(headings, rows) {
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((each) => h("th", { scope: "col" }, each)),
    ),
  );
  return h(
    "table",
    head,
    h(
      "tbody",
      rows.map((row) =>
        h(
          "tr",
          row.map((cell) => h("td", [cell])),
        ),
      ),
    ),
  );
}

export function time(text) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  return h("time", { datetime: text }, new Date(text).toLocaleString(language, style));
}

export const violationText = ({ message, hint }) => [message, hint && h("span.hint", hint)];

export function problems(violations) {
  const items = violations.map((each) => h("li", violationText(each)));
  return h("ul.problems", { role: "alert" }, items);
}

/** What went wrong, whether the server refused or could not be reached. */
export const failure = (error) => problems(error.violations ?? [{ message: error.message }]);

let noticeTimer;

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 6000);
}

/** Runs a slow action, and shows its result or its failure. Its control waits, and keeps the focus. */
export async function working(control, output, action) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  fill(output, h("p.muted", t("Working…")));
  try {
    fill(output, await action());
  } catch (error) {
    fill(output, failure(error));
  } finally {
    control.ariaDisabled = null;
  }
}
