// What a transaction changed, and the way to undo it.

import { get, post } from "./api.js";
import { button, entityLink, go, h, notify, time, working } from "./dom.js";
import { changeRow } from "./entities.js";
import { t } from "./words.js";

export async function revertView(parameters, asked) {
  const [session, found] = await Promise.all([
    asked,
    get("transaction", { number: parameters.get("transaction") }),
  ]);
  const { transaction, actor, action, source } = found;
  const output = h("");
  async function reverted() {
    const { changed } = await post("tools/revert", { transaction });
    if (!changed) return h("p", { role: "status" }, t("There is nothing left to undo."));
    notify(t("Reverted."));
    const back = parameters.get("id");
    const isThere = back && (await get("entity", { id: back }).catch(() => false));
    return isThere ? go("entities", { id: back }) : go("status");
  }
  const confirm = button(t("Revert"), () => working(confirm, output, reverted), ".danger");
  const entity = ({ id, label, changes }) =>
    h("section", h("h2", entityLink(id, label)), changes.map(changeRow));
  return h(
    ".page.narrow",
    h("h1", t("Transaction {n}", { n: String(transaction) })),
    h(".line", time(found.time), actor, h("span.tag", t(action)), source),
    h("p", t("Facts added: {added}. Facts removed: {removed}.", found)),
    found.entities.map(entity),
    found.truncated && h("p.muted", t("Only some of them are listed.")),
    session.writes &&
      h(
        ".footer",
        output,
        h(".actions", confirm, h("span.muted", t("This undoes them all, as a new transaction."))),
      ),
  );
}
