"""Importable objects for the terms that are not classes: datatypes, properties, individuals."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from ...runtime.values import iris
from ...schema.terms import ANONYMOUS, Described, Individual, Property
from ..languages import python as py
from ..phrases import clipped, summary
from .annotations import Annotations, Symbols, deprecation_text
from .packages import lazy_package, shards

T = TypeVar("T", bound=Described)


def term_files(symbols: Symbols) -> dict[str, str]:
    model = symbols.model

    def of_property(term: Property, write: Annotations) -> str:
        typed = write.static(model.anywhere[term.iri].type)
        made = write.runtime("models.properties", "Deprecated" * bool(term.deprecated) + "Property")
        why = [deprecation_text(term, term.names.snake)] * bool(term.deprecated)
        return py.call(f"{term.names.snake}: {made}[{typed}] = {made}", [py.string(term.iri), *why])

    def of_individual(term: Individual, write: Annotations) -> str:
        classes = [str(iri) for iri in term.facts.get(iris.TYPE, ()) if iri in model.classes]
        deepest = max(classes, key=model.logic.classes.depth.__getitem__, default=iris.THING)
        made = write.runtime("values.refs", "Ref")
        name, typed, iri = term.names.snake, write.reference((deepest,)), py.string(term.iri)
        if not term.deprecated:
            return py.call(f"{name}: {typed} = {made}", [iri])
        constant = write.runtime("models.deprecation", "constant")
        body = py.call(f"return {made}", [iri], py.INDENT)
        return f"@{constant}\n{write.mark(term, name)}\ndef {name}() -> {typed}:\n{body}"

    # One with no class only carries facts that some constraint reads.
    classed = {iri: t for iri, t in model.schema.individuals.items() if iris.TYPE in t.facts}
    named = {iri: term for iri, term in classed.items() if not iri.startswith(ANONYMOUS)}
    return {
        "datatypes.py": _datatypes(symbols),
        **_package(
            symbols,
            "properties",
            "Typed access to each property, on any entity.",
            model.schema.properties,
            of_property,
        ),
        **_package(
            symbols,
            "individuals",
            "References to the ontology's own individuals.",
            named,
            of_individual,
        ),
    }


def _datatypes(symbols: Symbols) -> str:
    terms = symbols.model.schema.datatypes
    module = py.Module(
        "The ontology's named datatypes and enumerations.", [t.names.json for t in terms.values()]
    )
    write = Annotations(symbols, module, "")
    for iri, term in terms.items():
        declared = f"{term.names.json}: {module.use('typing', 'TypeAlias')}"
        alias = f"{declared} = {write.validated(*symbols.datatypes[iri])}"
        module.blocks.append(_documented(alias, term))
    return module.text()


def _package(
    symbols: Symbols,
    folder: str,
    about: str,
    terms: Mapping[str, T],
    line: Callable[[T, Annotations], str],
) -> dict[str, str]:
    by_name = {term.names.snake: term for term in terms.values()}
    homes = shards(by_name, folder)
    grouped: dict[str, list[str]] = {}
    for name in sorted(homes):
        grouped.setdefault(homes[name], []).append(name)
    files = lazy_package(f"{folder}/", about, homes)
    for home, names in grouped.items():
        module = py.Module(about, names)
        write = Annotations(symbols, module, folder)
        module.blocks += [_documented(line(by_name[name], write), by_name[name]) for name in names]
        files[f"{folder}/{home}.py"] = module.text()
    return files


def _documented(line: str, term: Described) -> str:
    text = clipped(summary(term), 400)
    return f"{line}\n{py.docstring(text, '')}" if text and line[0] != "@" else line
