"""Terms that came, went, or changed their names, their words or their place in a hierarchy."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace

from ...emit.phrases import Phrases, clipped
from ...model.resolve import Model
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.terms import ANONYMOUS, Described, Individual, NamedDatatype, Property, Schema
from .changes import Change, Kind, Party
from .implication import Prover

_WORDS = ("label", "aliases", "description", "deprecated")
_ABOUT = ("iri", "title", "description", "license")
_JUDGED = frozenset(
    (
        *(*_WORDS, *_ABOUT, "names", "name", "version", "prefixes", "namespaces", "annotations"),
        *("classes", "properties", "datatypes", "individuals", "axioms", "constraints"),
        *("definitions", "parents", "equivalents", "slots", "kind", "chains", "transitive"),
        *("reflexive", "inlined", "definition", "facts", "documents", "rules"),
    )
)
"""The parts of a schema and of its terms that some rule judges. A change to any other breaks."""


def term_changes(old: Model, new: Model) -> Iterator[Change]:
    before, after = old.schema, new.schema
    sections: list[tuple[Mapping[str, Described], Mapping[str, Described], Kind, Kind]] = [
        (before.classes, after.classes, Kind.CLASS_REMOVED, Kind.CLASS_ADDED),
        (before.properties, after.properties, Kind.PROPERTY_REMOVED, Kind.PROPERTY_ADDED),
        (before.datatypes, after.datatypes, Kind.DATATYPE_REMOVED, Kind.DATATYPE_ADDED),
        (before.individuals, after.individuals, Kind.INDIVIDUAL_REMOVED, Kind.INDIVIDUAL_ADDED),
    ]
    for earlier, later, removed, added in sections:
        for iri in earlier.keys() - later.keys():
            yield Change(removed, name_of(old, earlier[iri]), term=iri)
        for iri in later.keys() - earlier.keys():
            yield Change(added, name_of(new, later[iri]), _place(new, later[iri]), iri)
        for iri in earlier.keys() & later.keys():
            if earlier[iri] != later[iri]:
                yield from _reworded(earlier[iri], later[iri], name_of(old, earlier[iri]))
    yield from _of_schema(before, after)
    yield from _of_documents(old, new)
    yield from _of_ancestry(old, new)
    yield from _of_inference(old, new)
    yield from _of_datatypes(old, new)


def name_of(model: Model, term: Described) -> str:
    if isinstance(term, Individual) and term.iri.startswith(ANONYMOUS):
        return f"a blank {model.name(str(term.facts.get(iris.TYPE, [iris.THING])[0]))}"
    return model.curies.compact(term.iri) if isinstance(term, Individual) else term.names.json


def _names(model: Model, terms: Iterable[str]) -> str:
    return clipped(", ".join(sorted(map(model.name, terms))), 200)


def _place(model: Model, term: Described) -> str:
    """Where a new term is."""
    if isinstance(term, Property):
        hosts = model.properties[term.iri].hosts
        return f"on {_names(model, hosts)}" if hosts else ""
    if isinstance(term, Individual):
        return ""
    parents = model.classes[term.iri].term.parents if term.iri in model.classes else ()
    return f"under {_names(model, parents)}" if parents else ""


def _reworded(old: Described, new: Described, name: str) -> Iterator[Change]:
    uses = (tuple(Party), (Party.PYTHON, Party.READERS), (Party.PYTHON, Party.TOOLS))
    for earlier, later, parties in zip(old.names, new.names, uses, strict=True):
        if earlier != later:
            only = parties if _is_in_data(old) else (Party.PYTHON,)
            yield Change(Kind.TERM_RENAMED, name, f"{earlier} is now {later}", old.iri, only)
    if new.deprecated and not old.deprecated:
        yield Change(Kind.TERM_DEPRECATED, name, clipped(new.deprecated, 200), old.iri)
    elif any(getattr(old, part) != getattr(new, part) for part in _WORDS):
        revived = "no longer deprecated" if old.deprecated and not new.deprecated else ""
        yield Change(Kind.WORDING_CHANGED, name, revived, old.iri)
    yield from _unjudged(old, new, name)


def _is_in_data(term: Described) -> bool:
    """Whether documents and tools spell a term by its name, and not by its IRI."""
    return not isinstance(term, Individual | NamedDatatype)


def _unjudged(old: Described | Schema, new: Described | Schema, name: str) -> Iterator[Change]:
    for part in fields(old):
        if part.name not in _JUDGED and getattr(old, part.name) != getattr(new, part.name):
            yield Change(Kind.TERM_CHANGED, name, f"its `{part.name}` changed", old.iri)


def _of_schema(old: Schema, new: Schema) -> Iterator[Change]:
    for prefix, namespace in old.prefixes.items():
        if new.prefixes.get(prefix) != namespace:
            now = f"now <{new.prefixes[prefix]}>" if prefix in new.prefixes else "is gone"
            yield Change(Kind.PREFIX_CHANGED, f"{prefix}:", f"was <{namespace}>, and {now}")
    declared = {*new.annotations, *new.classes, *new.properties}
    for iri in set(old.annotations) - declared:
        yield Change(
            Kind.PROPERTY_REMOVED, f"<{iri}>", "data could use it freely", iri, (Party.DATA,)
        )
    if parts := [part for part in _ABOUT if getattr(old, part) != getattr(new, part)]:
        yield Change(Kind.WORDING_CHANGED, "the ontology", f"its {', '.join(parts)}", new.iri)
    yield from _unjudged(old, new, "the ontology")
    excused = {axiom.text for axiom in old.axioms.values() if axiom.declined or axiom.excluded}
    for number, axiom in new.axioms.items():
        if axiom.declined and not axiom.excluded and axiom.text not in excused:
            subject = f"{clipped(axiom.text, 200)} [{number}]"
            yield Change(Kind.UNENFORCED_ADDED, subject, axiom.declined)


def _of_documents(old: Model, new: Model) -> Iterator[Change]:
    """How the documents of a JSON Schema or a LinkML source are written."""
    before, after = old.schema.documents, new.schema.documents
    if not before or not after or (before.language, before.root) != (after.language, after.root):
        if before != after:
            yield Change(Kind.TERM_CHANGED, "the schema", "its language or its root changed")
        return
    for prefix, _ in before.prefixes.items() - after.prefixes.items():
        yield Change(Kind.PREFIX_CHANGED, f"{prefix}:")
    for iri, key in before.keys.items():
        if after.keys.get(iri, key) != key:
            yield Change(Kind.TERM_RENAMED, old.name(iri), f"{key} is now {after.keys[iri]}", iri)
    for iri in before.layouts.keys() & after.layouts.keys():
        earlier, later = before.layouts[iri], after.layouts[iri]
        if replace(earlier, descriptions=later.descriptions) != later:
            yield Change(Kind.TERM_CHANGED, old.name(iri), "it is written in another way", iri)
        elif earlier != later:
            yield Change(Kind.WORDING_CHANGED, old.name(iri), term=iri)


def _of_ancestry(old: Model, new: Model) -> Iterator[Change]:
    """Each ancestor that a class lost or gained, at the topmost class and the nearest ancestor."""
    kept = old.classes.keys() & new.classes.keys()
    for has, lacks, kind, word in (
        (old, new, Kind.PARENT_REMOVED, "no longer"),
        (new, old, Kind.PARENT_ADDED, "now"),
    ):
        ancestors = has.logic.classes.ancestors
        only = {iri: ancestors(iri) - lacks.logic.classes.ancestors(iri) for iri in kept}
        for iri in filter(only.__getitem__, kept):
            own = only[iri].difference(*(only.get(p, ()) for p in has.classes[iri].term.parents))
            own = own & kept if has is old else own
            nearest = own.difference(*(ancestors(each) - {each} for each in own)) or own
            if nearest:
                yield Change(kind, has.name(iri), f"{word} under {_names(has, nearest)}", iri)


def _of_inference(old: Model, new: Model) -> Iterator[Change]:
    for has, lacks, kind in ((old, new, Kind.INFERENCE_REMOVED), (new, old, Kind.INFERENCE_ADDED)):
        manchester, prover = Phrases(has).manchester, Prover(lacks.logic)
        for iri in has.properties.keys() & lacks.properties.keys():
            term, other = has.schema.properties[iri], lacks.schema.properties[iri]
            paths = lacks.logic.paths
            facts = [
                *(
                    f"counts for {manchester.path(p)}"
                    for p in term.parents
                    if p not in paths.supers(iri)
                ),
                *(
                    f"follows from {' then '.join(map(manchester.path, chain))}"
                    for chain in term.chains
                    if chain not in paths.chains(iri)
                ),
                *["is transitive"] * (term.transitive and not other.transitive),
                *["is reflexive"] * (term.reflexive and not other.reflexive),
            ]
            yield from (Change(kind, term.names.json, _said(kind, fact), iri) for fact in facts)
        defined: dict[str, list[ex.Expression]] = {}
        for definition in lacks.logic.definitions:
            defined.setdefault(definition.iri, [ex.IsA(definition.iri)]).append(definition.when)
        for definition in has.logic.definitions:
            iri, when = definition.iri, definition.when
            if iri in lacks.classes and not prover.implies(when, ex.any_of(defined.get(iri, ()))):
                fact = f"takes in {clipped(manchester.text(when), 200)}"
                yield Change(kind, has.name(iri), _said(kind, fact), iri)


def _said(kind: Kind, fact: str) -> str:
    return f"{'now' if kind == Kind.INFERENCE_ADDED else 'no longer'} {fact}"


def _of_datatypes(old: Model, new: Model) -> Iterator[Change]:
    """A named datatype is an importable type, whether or not a field uses it."""
    prover, phrases = Prover(new.logic), Phrases(new)
    for iri in old.schema.datatypes.keys() & new.schema.datatypes.keys():
        before, after = (each.logic.expand(ex.Datatype(iri)) for each in (old, new))
        name, detail = new.name(iri), clipped(f"now {phrases.of(after)}", 240)
        if not prover.implies(before, after):
            yield Change(Kind.RANGE_NARROWED, name, detail, iri, (Party.PYTHON,))
        elif not prover.implies(after, before):
            yield Change(Kind.CONSTRAINT_LOOSENED, name, detail, iri)
