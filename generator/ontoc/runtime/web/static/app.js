// The bar at the top, and the view that the address names.

import { get } from "./api.js";
import { classesView } from "./classes.js";
import { address, button, failure, fill, go, h, refresh } from "./dom.js";
import { entitiesView } from "./entities.js";
import { language, setLanguage, t } from "./words.js";

const lazy =
  (file, name) =>
  async (...given) =>
    (await import(file))[name](...given);

// Each view is given its parameters and a promise of the session, and returns its elements.
const VIEWS = {
  classes: classesView,
  entities: entitiesView,
  investigate: lazy("./investigate.js", "investigateView"),
  edit: lazy("./edit.js", "editView"),
  merge: lazy("./merge.js", "mergeView"),
  revert: lazy("./revert.js", "revertView"),
  ontology: lazy("./ontology.js", "ontologyView"),
  status: lazy("./status.js", "statusView"),
};

const main = document.getElementById("main");
const root = document.documentElement;
let latest = 0;

function setTheme(theme) {
  root.dataset.theme = theme;
  dispatchEvent(new Event("themechange"));
}

function switchTheme() {
  localStorage.setItem("theme", root.dataset.theme === "dark" ? "light" : "dark");
  setTheme(localStorage.getItem("theme"));
}

function switchLanguage() {
  setLanguage(language === "en" ? "zh" : "en");
  refresh();
}

function signOut() {
  sessionStorage.removeItem("token");
  refresh();
}

function bar(session, view, parameters) {
  const current = ["classes", "ontology", "status"].includes(view) ? view : "entities";
  const tab = (name, label) =>
    h("a", { href: address(name), "aria-current": name === current && "page" }, label);
  const words = h("input", {
    id: "search",
    type: "search",
    value: parameters.get("q"),
    placeholder: t("Search entities"),
    "aria-label": t("Search entities"),
    "aria-keyshortcuts": "/",
  });
  function search(event) {
    event.preventDefault();
    go("entities", { q: words.value });
  }
  const other = language === "en" ? "中文" : "English";
  return [
    h("strong.title", h("img", { src: "static/icon.svg", alt: "" }), h("span", session?.title)),
    session && [
      h(
        "nav",
        tab("classes", t("Classes")),
        tab("entities", t("Entities")),
        session.role === "admin" && tab("ontology", t("Ontology")),
        tab("status", t("Status")),
      ),
      h("form", { role: "search", onsubmit: search }, words),
      h("span.muted", `${session.actor} · ${t(session.role)}`),
      sessionStorage.getItem("token") && button(t("Sign out"), signOut),
    ],
    h("button", { id: "language", onclick: switchLanguage }, other),
    h("button", { id: "theme", onclick: switchTheme, "aria-label": t("Light or dark") }, "◐"),
  ];
}

function signIn() {
  const token = h("input", {
    type: "password",
    autofocus: true,
    autocomplete: "current-password",
    required: true,
    pattern: " *[!-~]+ *",
  });
  function onsubmit(event) {
    event.preventDefault();
    sessionStorage.setItem("token", token.value.trim());
    refresh();
  }
  return h(
    "form.page.narrow",
    { onsubmit },
    h("h1", t("Sign in")),
    sessionStorage.getItem("token") && failure(new Error(t("This token is not valid."))),
    h("label.field", t("Token"), token),
    h("button.primary", t("Sign in")),
  );
}

async function show() {
  const turn = ++latest;
  const [path, search] = location.hash.slice(2).split(/\?(.*)/s);
  const view = Object.hasOwn(VIEWS, path) ? path : "classes";
  const parameters = new URLSearchParams(search);
  main.setAttribute("aria-busy", "true");
  const asked = get("session");
  const [session, content] = await Promise.allSettled([asked, VIEWS[view](parameters, asked)]);
  if (turn !== latest) return;
  const focused = document.activeElement.id;
  fill(document.getElementById("bar"), bar(session.value, view, parameters));
  if (session.reason?.status === 401) fill(main, signIn());
  else fill(main, content.value ?? h(".page.narrow", failure(content.reason)));
  main.removeAttribute("aria-busy");
  const heading = main.querySelector("h1")?.textContent;
  document.title = [...new Set([heading, session.value?.title])].filter(Boolean).join(" · ");
  (document.getElementById(focused) ?? main.querySelector("[autofocus]") ?? main).focus({
    preventScroll: true,
  });
  main.querySelector("aside [aria-current]")?.scrollIntoView({ block: "nearest" });
}

addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.getElementById("search")?.focus();
  }
});
const dark = matchMedia("(prefers-color-scheme: dark)").matches;
setTheme(localStorage.getItem("theme") ?? (dark ? "dark" : "light"));
show();
