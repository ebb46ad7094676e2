"""The SPARQL of a source's shapes, run over a copy of the graph in memory."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import pyoxigraph as ox

from ..values import iris
from ..values.iris import SH
from ..values.terms import Literal, Term, Triple, spelling

if TYPE_CHECKING:
    from .checker import Checker
    from .shapes import Shape


QUOTED = (
    r'"""(?:[^\\]|\\[\s\S])*?"""|"(?:[^"\\\n]|\\.)*"|'
    r"'''(?:[^\\]|\\[\s\S])*?'''|'(?:[^'\\\n]|\\.)*'|"
    r'<[^<>"{}|^`\\\s]*>|#[^\n]*'
)
"""The strings, IRIs and comments of a query, within which no word is a keyword."""

_Row: TypeAlias = dict[str, Term]
_TRIPLES_A_RUN = 500
"""About how many triples a query gets through in the time that it takes to start."""
_AGGREGATES = ("COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT")
_OVER_ROWS = frozenset((*_AGGREGATES, "GROUP", "HAVING", "LIMIT", "OFFSET", "REDUCED", "VALUES"))


class Query(NamedTuple):
    text: str
    component: str = SH + "SPARQLConstraintComponent"
    messages: tuple[Literal, ...] = ()
    bindings: tuple[tuple[str, Term], ...] = ()
    asks: bool = False
    name: str = ""


class Dataset:
    """The data is copied at once. Of the ontology's own facts, only those that a query names."""

    def __init__(self, graph: "Checker") -> None:
        self._graph = graph
        self._store = ox.Store()
        self._prepared: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        self._waiting: dict[str, list[Triple]] = {}
        classes = graph.vocabulary.classes.items()
        self._waiting[iris.SUBCLASS] = [
            (c, iris.SUBCLASS, p) for c, entry in classes for p in entry.get("parents", ())
        ]
        own: list[Triple] = []
        for triple in graph.facts.triples():
            (self._waiting.setdefault(triple[1], []) if graph.is_known(triple[0]) else own).append(
                triple
            )
        self._size = 0
        self._add([*own, *self._waiting.pop(iris.TYPE, ())])
        self._runs: Counter[object] = Counter()
        self._patience = 10 + self._size // _TRIPLES_A_RUN
        self._solved: dict[object, dict[str, list[_Row]]] = {}

    def _add(self, triples: Collection[Triple]) -> None:
        node = cache(_node)
        self._size += len(triples)
        self._store.bulk_extend(
            ox.Quad(
                node(s),
                cast("ox.NamedNode", node(p)),
                node(o) if isinstance(o, str) else to_oxigraph(o),
            )
            for s, p, o in triples
        )

    def _rows(
        self, text: str, bound: Mapping[str, Term], free: Iterable[str] = ()
    ) -> Iterator[_Row]:
        """The solutions of a query. Each also holds the variables `free`."""
        key = text, tuple(bound)
        if key not in self._prepared:
            for predicate in [each for each in self._waiting if iris.split(each)[1] in text]:
                self._add(self._waiting.pop(predicate))
            self._prepared[key] = _groups(selecting(text, [*bound, *free]))
        terms = {ox.Variable(name): to_oxigraph(term) for name, term in bound.items()}
        # SHACL binds a variable in every group, where the engine's own way reaches only patterns.
        named = {name: term for name, term in terms.items() if _can_be_written(term)}
        values = "".join(f" VALUES {name} {{ {term} }}" for name, term in named.items())
        rows = self._store.query(values.join(self._prepared[key]), substitutions=dict(terms))
        assert isinstance(rows, ox.QuerySolutions)
        names = [variable.value for variable in rows.variables]
        return (
            {n: _term(v) for n, v in zip(names, row, strict=True) if v is not None} for row in rows
        )

    def _rows_of(self, text: str, node: Term, bound: Mapping[str, Term]) -> Iterable[_Row]:
        """The solutions for a focus node.

        A query runs for one node after another until that has taken about as long as one run for
        all nodes would, and then it has that one run, if the outcome is sure to be the same.
        """
        key = text, *(spelling(term) for name, term in bound.items() if name != "this")
        self._runs[key] += 1
        if self._runs[key] == self._patience and binds_its_focus(text):
            others = {name: term for name, term in bound.items() if name != "this"}
            rows = list(islice(self._rows(text, others, ["this"]), self._size))
            if len(rows) < self._size:
                by_node = self._solved[key] = dict[str, list[_Row]]()
                for row in rows:
                    if isinstance(focus := row["this"], str):
                        by_node.setdefault(focus, []).append(row)
        graph = self._graph
        if (
            key in self._solved
            and isinstance(node, str)
            and graph.is_described(node)
            and not graph.is_known(node)
        ):
            return self._solved[key].get(node, ())
        return self._rows(text, bound)

    def faults(
        self, query: Query, shape: "Shape", node: Term, values: Sequence[Term]
    ) -> Iterator[tuple[Term | None, str | None, tuple[Literal, ...]]]:
        """The value, the path and the messages of each result for a focus node."""
        offered = {
            **dict(query.bindings),
            "this": node,
            **({"currentShape": shape.name} if shape.name else {}),
        }
        bound = {name: term for name, term in offered.items() if _uses(query.text, name)}
        if query.asks:
            tests = (
                {**bound, "value": value} if _uses(query.text, "value") else bound
                for value in values
            )
            rows = [
                {"value": v}
                for v, test in zip(values, tests, strict=True)
                if next(self._rows(query.text, test), None) is None
            ]
        else:
            rows = sorted(
                self._rows_of(query.text, node, bound),
                key=lambda row: [*map(spelling, row.values())],
            )
        for row in rows:
            known, path = {**offered, **row}, row.get("path")
            said = row.get("message")
            templates = (said,) if isinstance(said, Literal) else query.messages or shape.messages
            messages = tuple(_filled(template, known) for template in templates)
            yield (
                row.get("value", None if shape.path else node),
                path if isinstance(path, str) else None,
                messages,
            )


@lru_cache(4_096)
def _uses(text: str, name: str) -> bool:
    return re.search(rf"[?$]{re.escape(name)}\b", text) is not None


def binds_its_focus(text: str) -> bool:
    """Whether a query's solutions for a focus node are those of its unbound ones with that node.

    So they are if its first pattern binds `$this`, each inner group sees that binding, and
    nothing is worked out over several solutions.
    """
    found = re.finditer(rf"{QUOTED}|([{{}}]|[?$]\w+|(?:\w[\w.-]*)?:[\w:%-]*|\w+)", text)
    tokens = [token[1] or "<>" for token in found if token[0][0] != "#"]
    words = [token.upper() for token in tokens]
    if words.count("SELECT") != 1 or not _OVER_ROWS.isdisjoint(words):
        return False
    depth = 0
    for before, word, after in zip(words, words[1:], tokens[2:], strict=False):
        if word == "{":
            opens = after[1:] == "this" and after[0] in "?$"
            if not (
                opens if depth == 0 else before == "EXISTS" or (before, depth) == ("OPTIONAL", 1)
            ):
                return False
        elif word == "BIND" and depth > 1:
            return False
        depth += (word == "{") - (word == "}")
    return True


def selecting(text: str, names: Collection[str]) -> str:
    """The query as a SELECT of its bound variables too, which is where the engine takes them."""
    words = re.finditer(rf"{QUOTED}|(?i:\b(ASK|SELECT)\b(?:\s+(?:DISTINCT|REDUCED)\b)?)", text)
    head = next((word for word in words if word[1]), None)
    if head is None:
        return text
    rest = text[head.end() :]
    # A bound variable has one value, so a query need not group by it. The engine wants it to.
    body, brace, tail = rest.rpartition("}")
    keys = "".join(
        f" ?{name}"
        for name in names
        if not _uses(tail.upper().partition("HAVING")[0], name.upper())
    )
    rest = body + brace + re.sub(r"(?i)\bGROUP\s+BY\b", lambda word: word[0] + keys, tail)
    if head[1].upper() == "ASK":
        return f"{text[: head.start()]}SELECT {' '.join(f'?{n}' for n in names) or '*'} {rest}"
    selected = rest.partition("{")[0]
    added = "".join(f" ?{name}" for name in names if not _uses(selected, name))
    return text[: head.end()] + ("" if selected.lstrip().startswith("*") else added) + rest


def _groups(text: str) -> list[str]:
    """A query, cut after the brace that opens each group of patterns."""
    braces = re.finditer(rf"{QUOTED}|(\{{)(?!\s*(?i:SELECT)\b)", text)
    cuts = [0, *(brace.end() for brace in braces if brace[1]), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _filled(template: Literal, values: Mapping[str, Term]) -> Literal:
    def value(match: re.Match[str]) -> str:
        return spelling(values[match[1]])[1] if match[1] in values else match[0]

    return Literal(re.sub(r"\{[?$](\w+)\}", value, template.lexical), language=template.language)


def _can_be_written(term: ox.NamedNode | ox.BlankNode | ox.Literal) -> bool:
    return isinstance(term, ox.Literal) or (
        isinstance(term, ox.NamedNode) and is_strict_iri(term.value)
    )


def is_strict_iri(text: str) -> bool:
    """Whether an IRI meets RFC 3987, which one with a second `#` does not."""
    try:
        return bool(ox.NamedNode(text))
    except ValueError:
        return False


def named_node(iri: str) -> ox.NamedNode:
    try:
        return ox.NamedNode(iri)
    except ValueError:
        # Only the parser takes an IRI that is not strict.
        [quad] = ox.parse(f"[] <{iri}> [] .", ox.RdfFormat.TURTLE, lenient=True)
        return cast("ox.NamedNode", quad.predicate)


def _node(node: str) -> ox.NamedNode | ox.BlankNode:
    return ox.BlankNode("b" + node[2:].encode().hex()) if iris.is_blank(node) else named_node(node)


def to_oxigraph(term: Term) -> ox.NamedNode | ox.BlankNode | ox.Literal:
    if isinstance(term, str):
        return _node(term)
    if term.datatype == iris.LANG_STRING and term.language:
        return ox.Literal(term.lexical, language=term.language)
    return ox.Literal(term.lexical, datatype=named_node(term.datatype))


def _term(term: object) -> Term:
    if isinstance(term, ox.Literal):
        return Literal(term.value, term.datatype.value, term.language)
    if isinstance(term, ox.BlankNode):
        own = re.fullmatch("b((?:[0-9a-f]{2})+)", term.value)
        return "_:" + (bytes.fromhex(own[1]).decode(errors="replace") if own else term.value)
    assert isinstance(term, ox.NamedNode)
    return term.value
