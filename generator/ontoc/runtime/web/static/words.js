// The page's own words. The English text is the key.

import { CHINESE } from "./chinese.js";

const ENGLISH = { not_applicable: "does not apply", prose: "needs judgment" };

export let language;

export function setLanguage(chosen, remember = true) {
  language = chosen;
  document.documentElement.lang = chosen;
  if (remember) localStorage.setItem("language", chosen);
}

/** A text in the page's language, with each `{name}` filled in from `values`. */
export function t(text, values) {
  const words = language === "zh" ? CHINESE : ENGLISH;
  const found = Object.hasOwn(words, text) ? words[text] : text;
  return values
    ? found.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language))
    : found;
}

setLanguage(
  localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  false,
);
