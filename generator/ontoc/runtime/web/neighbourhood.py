"""Parts of the entity graph that are small enough to read."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from ..rules.investigation import NO_LINKS, investigate
from ..service.pipeline import Result
from ..service.views import View, class_named, property_named
from ..values import iris
from ..values.forms import Json
from ..vocabulary import vocabulary
from .calls import ID, LANGUAGE, Call, Endpoint, text, texts
from .glances import MANY
from .labels import (
    class_brief,
    entity_brief,
    entity_label,
    property_label,
    stated_classes,
)

MAX_ENTITIES = 30
"""What a view begins with. Each entity that is expanded may add as many again."""
MAX_HOPS = 4


class Link(NamedTuple):
    subject: str
    path: str
    value: str

    def other(self, node: str) -> str:
        return self.value if self.subject == node else self.subject


def links_of(view: View, node: str, most: int) -> Iterator[list[Link]]:
    """For each property in each direction, some of an entity's links."""
    facts = view.facts
    for path, values in facts.outgoing(node).items():
        others = sorted(islice((each for each in values if isinstance(each, str)), most))
        if others and path not in NO_LINKS:
            yield [Link(node, path, other) for other in others]
    for path in facts.referring(node):
        if path not in NO_LINKS:
            yield [Link(other, path, node) for other in sorted(facts.subjects(node, path, most))]


def drawn(view: View, nodes: Iterable[str], links: Iterable[Link], language: str) -> Result:
    """Links between the same two entities are one edge."""
    edges: dict[tuple[str, str], list[Json]] = {}
    for subject, path, value in dict.fromkeys(links):
        edges.setdefault((subject, value), []).append(property_label(path, language))
    return {
        "nodes": [entity_brief(view, node, language) for node in nodes],
        "edges": [{"from": a, "to": b, "labels": labels} for (a, b), labels in edges.items()],
    }


class _Walk:
    def __init__(self, view: View, call: Call) -> None:
        self._view = view
        self._language = call.language
        self._classes = [class_named(name) for name in call.texts("class")]
        self._paths = {property_named(name) for name in call.texts("relation")}
        self._links: dict[str, list[list[Link]]] = {}
        self._met: set[str] = set()
        self.nodes: dict[str, None] = {}

    def _followed(self, node: str) -> list[list[Link]]:
        if node not in self._links:
            groups = [group for group in links_of(self._view, node, MANY) if group]
            self._met.update(group[0].path for group in groups)
            self._links[node] = [g for g in groups if not self._paths or g[0].path in self._paths]
        return self._links[node]

    def spread(self, start: str, hops: int, limit: int) -> None:
        """Properties take turns, so that one with many values crowds out no other."""
        self.nodes[start], level = None, [start]
        for _ in range(hops):
            groups = [[k.other(n) for k in group] for n in level for group in self._followed(n)]
            level = list[str]()
            for other in (each for turn in zip_longest(*groups) for each in turn if each):
                if len(self.nodes) >= limit:
                    return
                if other not in self.nodes:
                    self.nodes[other] = None
                    # All that shares a unit or a code has nothing else in common.
                    level += [other] * (other not in vocabulary().known)

    def _wanted(self, kept: list[str]) -> list[str]:
        """The entities of the chosen classes, with those that lead to them."""
        is_a, parent = self._view.inferred.is_a, dict[str, str]()
        order = {node: index for index, node in enumerate(self.nodes)}
        for node in filter(self._links.__contains__, self.nodes):
            for link in (link for group in self._links[node] for link in group):
                if order.get(link.other(node), -1) > order[node]:
                    parent.setdefault(link.other(node), node)
        wanted = dict.fromkeys(kept)
        for node in self.nodes:
            if len(wanted) < MAX_ENTITIES and any(is_a(node, iri) for iri in self._classes):
                while node not in wanted:
                    wanted[node], node = None, parent.get(node, node)
        return [node for node in self.nodes if node in wanted]

    def to_json(self, kept: list[str]) -> Result:
        view, language = self._view, self._language
        classes = {iri for node in self.nodes for iri in stated_classes(view, node)}
        nodes = self._wanted(kept) if self._classes else list(self.nodes)
        shown = set(nodes)
        links = {n: [link for group in self._followed(n) for link in group] for n in nodes}
        inner = (k for n in nodes for k in links[n] if k.other(n) in shown)
        graph: dict[str, Any] = drawn(view, nodes, inner, language)
        for node in graph["nodes"]:
            node["hidden"] = len({link.other(node["id"]) for link in links[node["id"]]} - shown)
            node["hidden_at_least"] = any(len(g) == MANY for g in self._links[node["id"]])
        known = (classes | set(self._classes)) & vocabulary().classes.keys()
        return {
            **graph,
            "classes": [class_brief(iri, language) for iri in sorted(known)],
            "relations": [
                {"name": vocabulary().key(path), "label": property_label(path, language)}
                for path in sorted(self._met | self._paths)
            ],
        }


def neighbourhood(call: Call) -> Result:
    hops = int(call.text("hops") or 1)
    with call.reading() as view:
        walk, root = _Walk(view, call), view.find(call.text("id")) if call.text("id") else None
        # A filter by class has to look past the entities that it will drop.
        limit = MAX_ENTITIES * (10 if root and call.texts("class") else 1)
        if root:
            walk.spread(root, hops, limit)
        else:
            for seed in _seeds(call, view):
                if len(walk.nodes) >= limit:
                    break
                if seed not in walk.nodes:
                    walk.spread(seed, 0 if call.texts("class") else MAX_HOPS - 1, limit)
        expanded = [node for node in call.texts("expand") if view.facts.outgoing(node)]
        for node in expanded:
            walk.spread(node, 1, len(walk.nodes) + MAX_ENTITIES)
        return {"root": root, **walk.to_json([root, *expanded] if root else expanded)}


def _seeds(call: Call, view: View) -> Iterator[str]:
    for name in call.texts("class") or [""]:
        found = view.instances(class_named(name) if name else None)
        own = (node for node in found if name or node not in vocabulary().known)
        yield from islice(own, MAX_ENTITIES)


def investigation(call: Call) -> Result:
    language, terms = call.language, vocabulary()
    with call.reading() as view:
        found: dict[str, Any] = investigate(call.service, call.text("id"), size=200).to_json()
        links = [Link(e["subject"], e["property"], e["object"]) for e in found["edges"]]
        root, rules = found["nodes"][0]["id"], found["rules"]
        # What was chosen must be drawn, whatever else has to be left out.
        evidence = [
            root,
            *(node for rule in rules for node in rule["selected"]),
            *(each["id"] for rule in rules for each in rule["excluded"]),
            *(fact["entity"] for rule in rules for fact in rule["facts"]),
        ]
        nodes = _connected(root, [*evidence, *(node["id"] for node in found["nodes"])], links)
        inner = (link for link in links if link.subject in nodes and link.value in nodes)
        facts = [fact for rule in rules for fact in rule["facts"]]
        for fact in facts:
            path = iris.property_of(fact["path"])
            fact["label"] = "← " * (path != fact["path"]) + property_label(path, language)
            if path != fact["path"] or terms.form(path).only_references:
                evidence += (value for value in fact["values"] if isinstance(value, str))
        labels = {node: entity_label(view, node, language) for node in evidence}
        for rule in rules:
            # A loser's reason ends with the id of the winner, whom people know by name.
            winners = {terms.compact(node): labels[node] for node in rule["selected"]}
            for each in rule["excluded"]:
                start, space, last = each["reason"].rpartition(" ")
                each["reason"] = start + space + winners.get(last, last)
        return {
            "root": root,
            **drawn(view, nodes, inner, language),
            "rules": rules,
            "labels": {**labels},
            "truncated": found["truncated"] or len(nodes) < len(found["nodes"]),
        }


def _connected(root: str, wanted: list[str], links: list[Link]) -> dict[str, None]:
    """The first entities that fit a view, each with those that lead to it from the root."""
    parent, reached = {root: root}, [root]
    for node in reached:
        for other in (link.other(node) for link in links if node in (link.subject, link.value)):
            if other not in parent:
                parent[other] = node
                reached.append(other)
    nodes = {root: None}
    for node in wanted:
        if len(nodes) < MAX_ENTITIES:
            while node not in nodes:
                nodes[node], node = None, parent.get(node, node)
    return nodes


ENDPOINTS = (
    Endpoint(
        "GET",
        "/api/neighbourhood",
        "Draw the entities around one",
        neighbourhood,
        {},
        {
            "id": text("The entity at the centre. Omit it for the first of the graph."),
            "hops": {"type": "integer", "minimum": 1, "maximum": MAX_HOPS},
            "expand": texts("Further entities whose neighbours are drawn."),
            "class": texts("Only entities of these classes, and those that lead to them."),
            "relation": texts("Only links by these properties."),
            **LANGUAGE,
        },
    ),
    Endpoint(
        "GET",
        "/api/investigation",
        "Draw the evidence for each rule's outcome",
        investigation,
        ID,
        LANGUAGE,
    ),
)
