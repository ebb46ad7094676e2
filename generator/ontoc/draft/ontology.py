"""A design as Turtle that a person can review and edit."""

from collections.abc import Callable, Iterator

from ..emit.languages.turtle import collection, node, string
from ..runtime.values import iris
from .design import Class, Design, Property


def subjects(design: Design, term: Callable[[str], str]) -> Iterator[tuple[str, list[str]]]:
    def of_class(each: Class) -> Iterator[str]:
        yield "a owl:Class"
        yield from _words(each)
        yield from (f"owl:hasKey {collection(map(term, key))}" for key in each.keys)
        limits = [
            (name, "owl:cardinality 1" if required else "owl:maxCardinality 1")
            for name, required in each.counts.items()
        ]
        limits += [(name, f"owl:allValuesFrom {_text(n)}") for name, n in each.lengths.items()]
        for name, limit in limits:
            restriction = node(("a owl:Restriction", f"owl:onProperty {term(name)}", limit))
            yield f"rdfs:subClassOf {restriction}"

    def of_property(each: Property) -> Iterator[str]:
        yield "a owl:ObjectProperty" if each.target else "a owl:DatatypeProperty"
        yield from _words(each)
        domains = [term(name) for name in each.domains]
        union = node(("a owl:Class", f"owl:unionOf {collection(domains)}"))
        yield f"rdfs:domain {union if domains[1:] else domains[0]}"
        if each.inverse_of:
            yield f"owl:inverseOf {term(each.inverse_of)}"
        if not (column := each.column):
            yield f"rdfs:range {term(each.target)}"
        elif column.choices:
            values = map(string if column.datatype == iris.STRING else str, column.choices)
            yield f"rdfs:range {node(('a rdfs:Datatype', f'owl:oneOf {collection(values)}'))}"
        else:
            yield f"rdfs:range xsd:{column.datatype.removeprefix(iris.XSD)}"

    owned: dict[str, list[Property]] = {}
    for each in design.properties.values():
        owned.setdefault(next(iter(each.domains)), []).append(each)
    for name, entry in design.classes.items():
        yield term(name), list(of_class(entry))
        yield from ((term(each.name), list(of_property(each))) for each in owned.get(name, ()))


def _words(term: Class | Property) -> Iterator[str]:
    yield f"rdfs:label {string(term.label)}"
    if term.comment:
        yield f"rdfs:comment {string(term.comment)}"


def _text(length: int) -> str:
    facets = collection([node([f"xsd:maxLength {length}"])])
    return node(("a rdfs:Datatype", "owl:onDatatype xsd:string", f"owl:withRestrictions {facets}"))
