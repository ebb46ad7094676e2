// Calls the server. The token lives as long as the tab, and is never put in a URL or a cookie.

import { query } from "./dom.js";
import { language } from "./words.js";

export class Refusal extends Error {
  constructor(status, violations) {
    super(violations[0].message);
    Object.assign(this, { status, violations });
  }
}

/** A number that JavaScript would respell, such as a long integer, keeps its digits. */
export const exactNumber = (text) =>
  String(Number(text)) === text || !JSON.rawJSON ? Number(text) : JSON.rawJSON(text);

const keepDigits = (_, value, context) =>
  typeof value === "number" && context ? exactNumber(context.source) : value;

export const parse = (text) => JSON.parse(text, keepDigits);

async function request(method, path, body) {
  const token = sessionStorage.getItem("token");
  const headers = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(body && { "content-type": "application/json" }),
  };
  const response = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) });
  const isJson = response.headers.get("content-type")?.startsWith("application/json");
  const content = isJson ? parse(await response.text()) : {};
  if (response.ok) return content;
  throw new Refusal(response.status, content.violations ?? [{ message: response.statusText }]);
}

export const get = (path, parameters) =>
  request("GET", path + query(parameters ? { ...parameters, lang: language } : {}));
export const post = (path, body) => request("POST", path, body);
export const patch = (path, body) => request("PATCH", path, body);
export const remove = (path, parameters) => request("DELETE", path + query(parameters));
