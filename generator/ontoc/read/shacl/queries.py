"""SPARQL in shapes: constraints and constraint components."""

import re
from collections.abc import Iterator
from itertools import product

from pyoxigraph import Store

from ...runtime.checking.sparql import QUOTED, selecting
from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...runtime.values.iris import OWL, SH
from ...runtime.values.paths import PropertyPath, as_sparql
from ...runtime.values.terms import Literal, Term, spelling
from ...schema.facets import Unreadable
from ...schema.prefixes import STANDARD
from ...schema.shapes import Query
from ..owl.graph import OntologyGraph

_KEYWORD = r"(?<![\w?$:-]){}(?![\w:-])"


class Declined(Exception):
    """A legal constraint that is not enforced. The message says why."""


class QueryReader:
    def __init__(self, graph: OntologyGraph) -> None:
        self._graph = graph
        self._components = sorted(graph.having.get(SH + "parameter", ()))

    def messages(self, node: str) -> tuple[Literal, ...]:
        values = sorted(self._graph.values(node, SH + "message"), key=spelling)
        return tuple(value for value in values if isinstance(value, Literal))

    def constraints(self, shape: str, path: "PropertyPath | None") -> list[Query]:
        graph = self._graph
        found = [
            Query(
                self._text(node, "select", path, ("this",)),
                messages=self.messages(node),
                name="" if iris.is_blank(node) else node,
            )
            for node in map(str, graph.values(shape, SH + "sparql"))
            if "true" not in [spelling(flag)[1] for flag in graph.values(node, SH + "deactivated")]
        ]
        found += [query for each in self._components for query in self._uses(each, shape, path)]
        return sorted(found, key=repr)

    def _uses(self, component: str, shape: str, path: "PropertyPath | None") -> Iterator[Query]:
        """A query for each way in which a shape gives a constraint component its parameters."""
        graph = self._graph
        own = SH + ("nodeValidator" if path is None else "propertyValidator")
        validators = graph.values(component, own) or graph.values(component, SH + "validator")
        choices: dict[str, list[Term]] = {}
        for parameter in map(str, graph.values(component, SH + "parameter") if validators else ()):
            predicate = str(graph.one(parameter, SH + "path"))
            if values := graph.values(shape, predicate):
                choices[iris.split(predicate)[1]] = sorted(values, key=spelling)
            elif "true" not in [
                spelling(flag)[1] for flag in graph.values(parameter, SH + "optional")
            ]:
                return
        if not choices or component.startswith(SH):
            return
        if any(
            isinstance(v, str) and iris.is_blank(v) for values in choices.values() for v in values
        ):
            raise Declined(
                f"A parameter of <{component}> is a blank node, which no query can be given."
            )
        validator, names = str(validators[0]), sorted(choices)
        asks = bool(graph.values(validator, SH + "ask"))
        bound = ("this", *["value"] * asks, *names)
        text = self._text(validator, "ask" if asks else "select", path, bound)
        messages = self.messages(validator) or self.messages(component)
        for values in product(*(choices[name] for name in names)):
            yield Query(text, component, messages, tuple(zip(names, values, strict=True)), asks)

    def _text(
        self, node: str, kind: str, path: "PropertyPath | None", bound: tuple[str, ...]
    ) -> str:
        """A whole query, with its prefixes and its path, that SHACL allows and that parses."""
        query = spelling(self._graph.one(node, SH + kind))[1].strip()
        bare = re.sub(QUOTED, " ", query)
        for word in ("SERVICE", "MINUS", "VALUES"):
            if re.search(_KEYWORD.format(word), bare, re.IGNORECASE):
                raise Unreadable(f"SHACL allows no {word} in a query")
        for name in bound:
            if re.search(rf"\bAS\s+[?$]{re.escape(name)}\b", bare, re.IGNORECASE):
                raise Unreadable(f"its query binds ${name}, which is bound already")
        inner = re.findall(r"\{\s*SELECT\b([^{]*)", bare, re.IGNORECASE)
        if any(not re.search(r"[?$]this\b", projection) for projection in inner):
            raise Unreadable("a subquery has to select $this by name")
        if re.search(r"[?$]shapesGraph\b", bare):
            raise Declined("Its query reads $shapesGraph, which a package does not hold.")
        if path is not None:
            spelt = as_sparql(path, lambda iri: f"<{iri}>")
            query = re.sub(r"[?$]PATH\b", lambda _: f"({spelt})", query)
        used = set(re.findall(r"([\w.-]*):", bare))
        prefixes = sorted(item for item in self._prefixes(node).items() if item[0] in used)
        text = (
            "".join(f"PREFIX {prefix}: <{namespace}>\n" for prefix, namespace in prefixes) + query
        )
        try:
            result = Store().query(text if kind == "ask" else selecting(text, bound[:1]))
        except (SyntaxError, RuntimeError) as error:
            if isinstance(error, RuntimeError):
                raise Declined(f"Its query cannot be run: {error}") from None
            raise Unreadable(
                f"its query is malformed: {str(error).partition(': expected')[0][:200]}"
            ) from None
        if type(result).__name__ != ("QueryBoolean" if kind == "ask" else "QuerySolutions"):
            raise Unreadable(f"sh:{kind} takes a query of that kind")
        return text

    def _prefixes(self, node: str) -> dict[str, str]:
        graph = self._graph

        def imported(ontology: str) -> Iterator[str]:
            return map(str, graph.values(ontology, OWL + "imports"))

        def declared(holders: list[str]) -> dict[str, str]:
            declarations = (
                str(d) for holder in holders for d in graph.values(holder, SH + "declare")
            )
            pairs = (
                (spelling(prefix)[1], spelling(namespace)[1])
                for each in declarations
                for prefix in graph.values(each, SH + "prefix")
                for namespace in graph.values(each, SH + "namespace")
            )
            return {
                prefix: namespace for prefix, namespace in sorted(pairs) if iris.is_iri(namespace)
            }

        named = reachable(map(str, graph.values(node, SH + "prefixes")), imported)
        # Engines are lenient, and published shapes lean on prefixes that they declare elsewhere.
        return {
            **STANDARD,
            "sh": SH,
            **declared(graph.having.get(SH + "declare", [])),
            **declared(named),
        }
