"""The frames of OWL 2's Manchester syntax."""

from collections.abc import Callable, Iterator
from functools import partial

from ...runtime.errors import suggestion
from ...runtime.values.terms import Literal, Triple
from .descriptions import Descriptions
from .mapping import CHARACTERISTICS, Mapper
from .structure import Form, Part, check_nesting
from .tokens import END, Tokens

# The axiom that each item of a section makes of the frame's subject, and how an item is read.
_FRAMES = {
    "Class:": {
        "SubClassOf:": ("SubClassOf", "class"),
        "SuperClassOf:": ("SubClassOf", "class"),
        "EquivalentTo:": ("EquivalentClasses", "class"),
        "DisjointWith:": ("DisjointClasses", "class"),
        "DisjointUnionOf:": ("DisjointUnion", "classes"),
        "HasKey:": ("HasKey", "keys"),
    },
    "ObjectProperty:": {
        "Domain:": ("ObjectPropertyDomain", "class"),
        "Range:": ("ObjectPropertyRange", "class"),
        "Characteristics:": ("ObjectProperty", "characteristic"),
        "SubPropertyOf:": ("SubObjectPropertyOf", "path"),
        "SuperPropertyOf:": ("SubObjectPropertyOf", "path"),
        "EquivalentTo:": ("EquivalentObjectProperties", "path"),
        "DisjointWith:": ("DisjointObjectProperties", "path"),
        "InverseOf:": ("InverseObjectProperties", "path"),
        "SubPropertyChain:": ("SubObjectPropertyOf", "chain"),
    },
    "DataProperty:": {
        "Domain:": ("DataPropertyDomain", "class"),
        "Range:": ("DataPropertyRange", "range"),
        "Characteristics:": ("DataProperty", "characteristic"),
        "SubPropertyOf:": ("SubDataPropertyOf", "name"),
        "EquivalentTo:": ("EquivalentDataProperties", "name"),
        "DisjointWith:": ("DisjointDataProperties", "name"),
    },
    "AnnotationProperty:": {
        "Domain:": ("AnnotationPropertyDomain", "name"),
        "Range:": ("AnnotationPropertyRange", "name"),
        "SubPropertyOf:": ("SubAnnotationPropertyOf", "name"),
    },
    "Datatype:": {"EquivalentTo:": ("DatatypeDefinition", "range")},
    "Individual:": {
        "Types:": ("ClassAssertion", "class"),
        "Facts:": ("PropertyAssertion", "fact"),
        "SameAs:": ("SameIndividual", "name"),
        "DifferentFrom:": ("DifferentIndividuals", "name"),
    },
}
_SUBJECT_LAST = ("SuperClassOf:", "SuperPropertyOf:", "SubPropertyChain:", "Types:")
_GROUPS = {
    "EquivalentClasses:": ("EquivalentClasses", "class"),
    "DisjointClasses:": ("DisjointClasses", "class"),
    "EquivalentProperties:": ("EquivalentObjectProperties", "path"),
    "DisjointProperties:": ("DisjointObjectProperties", "path"),
    "SameIndividual:": ("SameIndividual", "name"),
    "DifferentIndividuals:": ("DifferentIndividuals", "name"),
}
_STARTS = frozenset((*_FRAMES, *_GROUPS, "Rule:", "Import:", END))
_NOTES = "Annotations:"


def read_manchester(text: str, place: object, base: str, blank: Callable[[], str]) -> list[Triple]:
    tokens = Tokens(text, base)
    with tokens.placing(place):
        while tokens.accept("Prefix:"):
            tokens.prefix()
        iri = version = None
        if tokens.accept("Ontology:"):
            iri, version = (
                tokens.name() if tokens.is_name() and not tokens.peek().endswith(":") else None
                for _ in range(2)
            )
        if iri:
            tokens.prefixes.setdefault("", iri if iri.endswith(("#", "/")) else iri + "#")
        # Frames alone declare: the kind of a property that an import defines cannot be told here.
        mapper = Mapper(blank, iri, version, typed=False)
        for axiom in _Frames(tokens).axioms():
            mapper.add(axiom)
    return mapper.triples


class _Frames:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._read = read = Descriptions(tokens)
        self._items: dict[str, Callable[[], Part]] = {
            "class": read.description,
            "range": partial(read.description, data=True),
            "path": read.path,
            "name": read.name,
        }
        for at, token in enumerate(tokens.all):
            if token in _FRAMES and not tokens.all[at + 1].endswith(":"):
                tokens.at, start = at + 1, tokens.at
                if tokens.is_name():
                    read.frames.setdefault(tokens.name(), set()).add(token[:-1])
                tokens.at = start

    def axioms(self) -> Iterator[Form]:
        tokens = self._tokens
        known: tuple[str, ...] = ()
        while (keyword := tokens.peek()) != END:
            at = tokens.at
            if keyword not in _STARTS and keyword != _NOTES:
                fix = suggestion(keyword, {*_STARTS, *known, _NOTES} - {END})
                raise tokens.unexpected("a frame, or a section of this one", fix)
            tokens.take()
            if keyword in _FRAMES:
                known = tuple(_FRAMES[keyword])
                yield from self._frame(keyword)
            elif keyword in _GROUPS:
                self._skip_annotations()
                name, item = _GROUPS[keyword]
                yield Form(name, self._read.separated(self._items[item], ","), at)
            elif keyword == _NOTES:
                yield from self._annotations(1)
            elif keyword == "Import:":
                yield Form("Import", [self._read.name()], at)
            else:
                while tokens.peek() not in _STARTS:
                    tokens.take()
                yield Form("DLSafeRule", [], at)

    def _frame(self, kind: str) -> Iterator[Form]:
        tokens, sections = self._tokens, _FRAMES[kind]
        at = tokens.at
        # Tools write a general class axiom as a frame whose subject is an expression.
        subject = self._items[{"Class:": "class", "ObjectProperty:": "path"}.get(kind, "name")]()
        if isinstance(subject, str) and not subject.startswith("_:"):
            entity = "NamedIndividual" if kind == "Individual:" else kind[:-1]
            yield Form("Declaration", [Form(entity, [subject], at)], at)
        while (keyword := tokens.peek()) in sections or keyword == _NOTES:
            tokens.take()
            if keyword == _NOTES:
                for _, (predicate, value), at in self._annotations(1):
                    yield Form("AnnotationAssertion", [predicate, subject, value], at)
                continue
            while True:
                self._skip_annotations()
                axiom = self._axiom(subject, *sections[keyword])
                yield axiom._replace(parts=axiom.parts[::-1]) if keyword in _SUBJECT_LAST else axiom
                if not tokens.accept(","):
                    break

    def _axiom(self, subject: Part, name: str, item: str) -> Form:
        tokens, read = self._tokens, self._read
        at = tokens.at
        match item:
            case "characteristic":
                if tokens.peek() not in CHARACTERISTICS:
                    fix = suggestion(tokens.peek(), CHARACTERISTICS)
                    raise tokens.unexpected("a characteristic", fix)
                return Form(tokens.take() + name, [subject], at)
            case "fact":
                negative = "Negative" * tokens.accept("not")
                path, value = read.path(), read.value()
                kind = "Data" if isinstance(value, Literal) else "Object"
                return Form(negative + kind + name, [path, subject, value], at)
            case "chain":
                parts: list[Part] = [
                    Form("ObjectPropertyChain", read.separated(read.path, "o"), at)
                ]
            case "classes":
                parts = read.separated(read.description, ",")
            case "keys":
                parts = [read.path()]
                while tokens.accept(",") or (tokens.is_name() and not read.is_keyword()):
                    parts.append(read.path())
            case _:
                parts = [self._items[item]()]
        return Form(name, [subject, *parts], at)

    def _annotations(self, depth: int) -> list[Form]:
        tokens, found = self._tokens, list[Form]()
        check_nesting(depth, tokens.at)
        while not found or tokens.accept(","):
            self._skip_annotations(depth)
            at = tokens.at
            found.append(Form("Annotation", [self._read.name(), self._read.value()], at))
        return found

    def _skip_annotations(self, depth: int = 0) -> None:
        while self._tokens.accept(_NOTES):
            self._annotations(depth + 1)
