"""The changes that take an entity or a transaction away, and what must follow any change."""

from ..values import iris
from ..values.forms import listed
from ..values.terms import Triple
from ..vocabulary import vocabulary
from .access import Actor
from .edits import Edit, Written
from .states import exact, triples_about
from .views import fault

_SHOWN = 20


def delete(edit: Edit, name: str, *, detach: bool) -> Written:
    """Remove an entity. With `detach`, the links to it go too; without, they refuse the change."""
    node = edit.resolve(name)
    if not edit.stated(node) and edit.store.records(node):
        return Written(node, False)
    if edit.subject(name, "delete") is None:
        return Written(node, False)
    edit.deleted += edit.aliases.names(node)
    for triple in edit.stated(node):
        edit.draft.remove(triple)
    for triple in edit.references(node) if detach else ():
        if triple[0] not in vocabulary().known:
            edit.draft.remove(triple)
    edit.created.pop(node, None)
    if node in edit.aliases.groups:
        edit.rejoin()
    return Written(node, True)


def merge(edit: Edit, keep: str, duplicate: str) -> Written:
    """Move a duplicate's facts and links to the entity that stays. Its id goes on resolving."""
    node, other = edit.subject(keep, "merge"), edit.subject(duplicate, "merge")
    if node is None or other is None or node == other:
        return Written(edit.resolve(keep), False)
    if iris.is_blank(node) and not iris.is_blank(other):
        hint = "keep the one that has an id"
        edit.faults.append(fault("id", node, "a nested entity cannot take over an id", hint))
        return Written(node, False)
    edit.redirect(other, node)
    for triple in edit.stated(other):
        if triple[1] != iris.SAME_AS:
            edit.draft.remove(triple)
            edit.put(node, triple[1], [triple[2]])
    if not iris.is_blank(other):
        edit.draft.add((other, iris.SAME_AS, node))
        edit.rejoin()
    return Written(node, True)


def revert(edit: Edit, number: int, actor: Actor) -> Written:
    """Undo a transaction. Only an admin may undo another's."""
    store, draft = edit.store, edit.draft
    entry = next(store.entries(number - 1, 1), None)
    edit.mark(None, str(number))
    if entry is None or entry.number != number or not entry.accepted:
        hint = "take its number from a write's result, or from the history"
        edit.faults.append(fault("not-found", "", f"there is no transaction {number}", hint))
        return Written("", False)
    if entry.actor != actor.name:
        actor.require("admin", "revert another's transaction")
    if "subjects" in entry.details:
        subjects = map(str, listed(entry.details["subjects"]))
        records = [record for node in subjects for record in store.records(node)]
        added = [record.triple for record in records if record.added == number]
    else:
        since = store.removed(number, store.last_number())
        added = [*store.triples(number), *(each.triple for each in since if each.added == number)]
    removed = [record.triple for record in store.removed(number - 1, number)]
    nodes = dict.fromkeys(subject for subject, _, _ in (*added, *removed))
    present = {exact(t) for node in nodes for t in triples_about(node, draft.outgoing(node))}
    overtaken = [t for t in added if exact(t) not in present]
    overtaken += [t for t in removed if exact(t) in present]
    if len(overtaken) == len(added) + len(removed):
        return Written("", False)
    for subject, path, _ in overtaken[:_SHOWN]:
        message = f"a later transaction changed {vocabulary().key(path)} again"
        edit.faults.append(fault("conflict", subject, message, "revert that one first", path=path))
    if not overtaken:
        _swap(edit, added, removed)
        for node in nodes:
            if not edit.stated(node):
                edit.deleted.append(node)
            elif iris.TYPE in edit.before.outgoing(node).keys() - edit.facts().outgoing(node):
                message = "later transactions added to it, and it would have no type"
                edit.faults.append(fault("conflict", node, message, "revert those first"))
    return Written("", not overtaken)


def _swap(edit: Edit, added: list[Triple], removed: list[Triple]) -> None:
    edit.collects = False
    for triple in added:
        edit.draft.remove(triple)
    for triple in removed:
        edit.draft.add(triple)
    edit.rejoin()


def settle(edit: Edit) -> None:
    """Drop the nested entities that nothing holds, and refuse links to what is not there."""
    draft, before = edit.draft, edit.before
    loose = [value for was_added, (_, _, value) in draft.journal if not was_added]
    for node in loose if edit.collects else ():
        if isinstance(node, str) and iris.is_blank(node) and not edit.references(node):
            for triple in triples_about(node, draft.outgoing(node)):
                draft.remove(triple)
                loose.append(triple[2])
    for node in edit.deleted:
        references = [] if draft.outgoing(node) else edit.references(node)
        for subject, path, _ in references[:_SHOWN]:
            message = f"{vocabulary().key(path)} still refers to {node}"
            message += f", as do {len(references) - 1:,} more" * (len(references) > _SHOWN)
            hint = "unlink it first, or delete with `detach`"
            edit.faults.append(fault("referenced", subject, message, hint, path=path, value=node))
    labels = {node: label for label, node in edit.labels.items()}
    for subject, path, value in draft.added.values() if edit.collects else ():
        if not isinstance(value, str) or not iris.is_blank(value):
            continue
        if value in labels and not draft.outgoing(value):
            message = f"{vocabulary().key(path)} is {labels[value]}, which is described nowhere"
            code, hint = "dangling-reference", "create it with that id in the same batch"
        elif before.outgoing(value) and not before.referring(value):
            # Once held, it would be dropped with its holder.
            message = f"{value} stands alone and has no id, so nothing can refer to it"
            code, hint = "id", "create an entity, and merge this one into it"
        else:
            continue
        edit.faults.append(fault(code, subject, message, hint, path=path, value=value))
