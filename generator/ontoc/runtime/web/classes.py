"""The class graph, a part at a time, and all that is known of one class."""

import re
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from itertools import islice
from typing import Any

from ..rules.entries import rule_entries
from ..server.catalogue import Catalogue
from ..service.pipeline import Result
from ..service.tables import graph_tables
from ..service.views import View, class_named, subclasses
from ..tools.definitions import for_people, property_of
from ..values import iris
from ..values.forms import Json
from ..vocabulary import vocabulary
from .calls import LANGUAGE, Call, Endpoint, text
from .fields import targets_of
from .labels import class_brief, class_label, ontology_title, property_label, spellings

MAX_CLASSES = 26
"""More boxes than this cannot be read on one screen."""
MAX_COUNTED = 1_000

_A_SIDE = 16
_DEEPEST = 4
_FOUND = 20
_DISJOINT = re.compile(r"(\S+) DisjointWith (\S+)")


class _Drawing:
    def __init__(self, view: View, language: str) -> None:
        self._stating = cache(view.facts.stated.subjects)
        self._language = language
        self.nodes: dict[str, Result] = {}
        self._edges: dict[tuple[str, str, bool], list[str]] = {}

    def add(self, iri: str, side: str | None = None) -> None:
        if iri not in self.nodes:
            brief = class_brief(iri, self._language)
            self.nodes[iri] = {"id": brief["name"], "label": brief["label"], "side": side}

    def is_a(self, below: str, above: str) -> None:
        self._edges[below, above, True] = []

    def relate(self, subject: str, paths: list[str], target: str) -> None:
        self._edges[subject, target, False] = [property_label(p, self._language) for p in paths]

    def _count(self, iri: str) -> int:
        found: set[str] = set()
        for each in subclasses(iri):
            found.update(self._stating(each, iris.TYPE, MAX_COUNTED))
            if len(found) >= MAX_COUNTED:
                return MAX_COUNTED
        return len(found)

    def to_json(self, root: str | None, omitted: int) -> Result:
        nodes = self.nodes
        for iri, node in nodes.items():
            below = _subclasses(iri)
            node["entities"] = self._count(iri)
            node["hidden"] = sum(each not in nodes for each in below)
        edges: list[Json] = [
            {
                "from": nodes[a]["id"],
                "to": nodes[b]["id"],
                "is_a": is_a,
                "labels": [*dict.fromkeys(labels)],
            }
            for (a, b, is_a), labels in self._edges.items()
        ]
        start = nodes[root]["id"] if root else None
        return {"root": start, "nodes": [*nodes.values()], "edges": edges, "omitted": omitted}


def _is_same(one: str, other: str) -> bool:
    return one in _above(other) and other in _above(one)


def _parents(iri: str) -> list[str]:
    """Equivalent classes lie above each other, and are neither parents nor subclasses here."""
    return [
        each for each in vocabulary().classes[iri].get("parents", []) if not _is_same(iri, each)
    ]


def _subclasses(iri: str) -> list[str]:
    return [each for each in vocabulary().children.get(iri, ()) if not _is_same(iri, each)]


def _relations(iri: str, *, inherited: bool = False) -> dict[str, list[str]]:
    """The properties that lead from a class to each other one, its own first."""
    terms, found = vocabulary(), dict[str, list[str]]()
    own = terms.classes[iri].get("fields", {})
    for path in {**own, **(terms.fields(iri) if inherited else {})}:
        for target in targets_of(iri, path):
            found.setdefault(target, []).append(path)
    return found


def _by_size(classes: list[str]) -> list[str]:
    return sorted(classes, key=lambda iri: (-len(subclasses(iri)), vocabulary().class_name(iri)))


def _whole(drawing: _Drawing) -> None:
    """A small ontology by its relations. A class that has none hangs from its parents."""
    classes, related = vocabulary().classes, set[str]()
    for iri in classes:
        drawing.add(iri)
        for target, paths in _relations(iri).items():
            drawing.relate(iri, paths, target)
            related.update({iri, target} if iri != target else ())
    for iri in (each for each in classes if each not in related):
        for parent in _parents(iri):
            drawing.is_a(iri, parent)


def _hierarchy(drawing: _Drawing) -> str:
    """The top of the hierarchy, where the largest branches are opened first. It gives the root."""
    classes = vocabulary().classes
    # Of equivalent classes, that with the most subclasses of its own stands for all.
    tops = [iri for iri in classes if not _parents(iri) and _stands_for_its_equals(iri)]
    tops = _by_size(tops)
    root = tops[0] if len(tops) == 1 else iris.THING
    if root == iris.THING:
        drawing.nodes[root] = {"id": "", "label": ontology_title(), "side": None}
    drawing.add(root)
    waiting = [(iri, root) for iri in (tops if root == iris.THING else _subclasses(root))]
    depth = {root: 0}
    for _ in range(MAX_CLASSES):
        if not (waiting := [each for each in waiting if each[0] not in drawing.nodes]):
            break
        # Nearness to the top counts as well as size, or one deep branch would take every box.
        iri, parent = max(
            waiting, key=lambda each: len(subclasses(each[0])) / 2 ** len(_above(each[0]))
        )
        drawing.add(iri)
        drawing.is_a(iri, parent)
        depth[iri] = depth[parent] + 1
        waiting += [(below, iri) for below in _subclasses(iri) if depth[iri] < _DEEPEST]
    return root


def _stands_for_its_equals(iri: str) -> bool:
    equals = (each for each in _above(iri) if _is_same(iri, each))
    return iri == max(equals, key=lambda e: (bool(_parents(e)), len(_subclasses(e)), e))


def _above(iri: str) -> frozenset[str]:
    return vocabulary().ancestors((iri,))


def _arriving(iri: str) -> dict[str, list[str]]:
    """The properties that lead to a class from each other one, short of those that it inherits."""
    terms, above = vocabulary(), _above(iri)
    possible = {
        path
        for path, entry in terms.properties.items()
        if "references" in entry and not above.isdisjoint(entry.get("targets", above))
    }

    def leads_here(other: str, path: str) -> bool:
        return path in terms.fields(other) and iri in targets_of(other, path)

    def own(other: str) -> list[str]:
        paths = (path for path in terms.classes[other].get("fields", ()) if path in possible)
        here = (path for path in paths if leads_here(other, path))
        return [path for path in here if not any(leads_here(up, path) for up in _parents(other))]

    return {other: paths for other in terms.classes if other != iri and (paths := own(other))}


def _around(drawing: _Drawing, iri: str) -> int:
    """Parents and what refers to a class on the left; the rest on the right."""
    below, leaving = _by_size(_subclasses(iri)), _relations(iri, inherited=True)
    arriving = _arriving(iri)
    drawing.add(iri)
    for parent in _parents(iri):
        drawing.add(parent, "left")
        drawing.is_a(iri, parent)
    for each in below[: max(_A_SIDE // 2, _A_SIDE - len(leaving))]:
        drawing.add(each, "right")
        drawing.is_a(each, iri)
    for target in islice(leaving, max(_A_SIDE // 2, _A_SIDE - len(below))):
        drawing.add(target, "right")
        drawing.relate(iri, leaving[target], target)
    for subject in sorted(arriving, key=lambda each: -len(arriving[each]))[:_A_SIDE]:
        drawing.add(subject, "left")
        drawing.relate(subject, arriving[subject], iri)
    return len({*below, *leaving, *arriving} - drawing.nodes.keys())


def class_graph(call: Call) -> Result:
    classes = vocabulary().classes
    with call.service.reading() as view:
        drawing = _Drawing(view, call.language)
        if call.text("class"):
            iri = class_named(call.text("class"))
            return drawing.to_json(iri, _around(drawing, iri))
        if len(classes) <= MAX_CLASSES and call.text("show") != "hierarchy":
            _whole(drawing)
            return drawing.to_json(None, 0)
        root = _hierarchy(drawing)
        return drawing.to_json(root, len(classes.keys() - drawing.nodes.keys()))


def find_classes(call: Call) -> Result:
    wanted, terms = call.text("q").strip().casefold(), vocabulary()

    def matches() -> Iterator[tuple[int, str]]:
        for iri, entry in terms.classes.items():
            texts = (each.casefold() for each in (entry["name"], *spellings(iri)))
            if lengths := [len(each) for each in texts if each and wanted in each]:
                yield min(lengths), iri

    return {"classes": [class_brief(iri, call.language) for _, iri in nsmallest(_FOUND, matches())]}


def _constraints(iri: str, axioms: list[str], language: str) -> Result:
    """The classes that exclude this one, and the other axioms without the ontology's own prefix."""
    terms, above = vocabulary(), _above(iri)
    prefix = terms.compact(iri).partition(":")[0]
    own = re.compile(rf'("(?:[^"\\]|\\.)*"|<\S*>)|(?<![\w:]){re.escape(prefix)}:')
    disjoint, others = dict[str, None](), list[Json]()
    for axiom in axioms:
        found = _DISJOINT.fullmatch(axiom)
        pair = {terms.expand(each.strip("<>")) for each in found.groups()} if found else set[str]()
        if len(pair - above) == 1 and pair <= terms.classes.keys():
            disjoint.update(dict.fromkeys(pair - above))
        else:
            others.append(own.sub(lambda part: part[1] or "", axiom))
    return {"constraints": others, "disjoint": [class_brief(each, language) for each in disjoint]}


def class_page(call: Call) -> Result:
    terms, language = vocabulary(), call.language
    iri = class_named(call.text("class"))
    about = page = call.tool("describe_class", class_name=iri, limit=200)
    fields: list[Any] = list(page["fields"])
    own = terms.fields(iri)
    # Past the class's own fields come the properties that any entity may have.
    while "next_cursor" in page and property_of(fields[-1]["name"]) in own:
        page = call.tool("describe_class", class_name=iri, limit=200, cursor=page["next_cursor"])
        fields += page["fields"]
    name, above = terms.class_name(iri), _above(iri)
    return {
        "name": name,
        "label": class_label(iri, language),
        "iri": iri,
        "description": about["description"],
        "parents": [class_brief(each, language) for each in _parents(iri)],
        "subclasses": [class_brief(each, language) for each in _subclasses(iri)],
        "equivalents": [
            class_brief(e, language) for e in sorted(above) if e != iri and _is_same(iri, e)
        ],
        "properties": [
            {
                **field,
                "takes": [each for each in field["takes"] if each not in terms.class_named],
                "description": for_people(field.get("description", "")),
                "key": terms.key(path),
                "label": property_label(path, language),
                "inherited": path not in terms.classes[iri].get("fields", ()),
                "targets": [class_brief(each, language) for each in targets_of(iri, path)],
            }
            for field in fields
            if (path := property_of(field["name"])) in own
        ],
        "keys": about["keys"],
        **_constraints(iri, about["constraints"], language),
        "rules": [
            {key: rule[key] for key in ("rule", "kind", "text", "source")}
            for rule in rule_entries()
            if rule["on"] in above
        ],
        "tools": [each for each in Catalogue([name]).listed if each in graph_tables()["tools"]],
    }


ENDPOINTS = (
    Endpoint(
        "GET",
        "/api/class-graph",
        "Draw the classes and the relations between them",
        class_graph,
        {},
        {
            "class": text("The class at the centre. Omit it for an overview."),
            "show": {"type": "string", "enum": ["relations", "hierarchy"]},
            **LANGUAGE,
        },
    ),
    Endpoint(
        "GET",
        "/api/classes",
        "Find classes by name or label",
        find_classes,
        {},
        {"q": text("A part of one."), **LANGUAGE},
    ),
    Endpoint(
        "GET",
        "/api/class",
        "Show a class's properties, constraints, rules and tools",
        class_page,
        {"class": text("Its name.")},
        LANGUAGE,
    ),
)
