"""The data that a package's runtime reads: its vocabulary, its individuals, its JSON-LD context."""

from ..model.resolve import ClassModel, Model
from ..runtime.values import iris
from ..runtime.values.forms import DATATYPE, LANGUAGE, LIST, VALUE, Json
from ..runtime.values.terms import Term
from ..runtime.vocabulary import ClassEntry, KnownFacts, KnownTerm, PropertyEntry, Tables
from ..schema import expressions as ex
from .python.rules import Rules


def vocabulary_tables(model: Model, rules: Rules) -> Tables:
    schema = model.schema
    names = [term.names for term in schema.properties.values()]
    tables = Tables(
        name=schema.name,
        prefixes=dict(schema.prefixes),
        namespaces=list(schema.namespaces),
        annotations=list(schema.annotations),
        argument_keys={each.portable: each.json for each in names if each.portable != each.json},
        class_checks=rules.class_checks,
        path_checks=rules.path_checks,
        class_typing=rules.class_typing,
        path_typing=rules.path_typing,
        node_checks=rules.node_checks,
        definitions=rules.definitions,
        properties={iri: _property(model, iri) for iri in schema.properties},
        classes={iri: _class(model, model.classes[iri]) for iri in schema.classes},
    )
    if schema.context:
        tables["context"] = schema.context
    if model.units.fields:
        tables["units"] = model.units.tables
    return tables


def _class(model: Model, of: ClassModel) -> ClassEntry:
    term, entry = of.term, ClassEntry(name=of.term.names.json)
    if above := [*term.parents, *term.equivalents]:
        entry["parents"] = above
    if term.slots:
        entry["fields"] = {path: "many" if of.fields[path].plural else "one" for path in term.slots}
    leading = ((path, of.fields[path].type.classes) for path in of.declared)
    if narrowed := {p: [*to] for p, to in leading if to != model.anywhere[p].type.classes}:
        entry["targets"] = narrowed
    if term.iri in model.logic.members:
        entry["members"] = list(model.logic.members[term.iri])
    if term.iri in model.logic.gaining:
        entry["gained"] = True
    return entry


def _property(model: Model, iri: str) -> PropertyEntry:
    logic, field = model.logic, model.anywhere[iri]
    term, form = field.property.term, field.property.form
    entry = PropertyEntry(key=term.names.json)
    if form.datatypes:
        entry["datatypes"] = list(form.datatypes)
    if form.references:
        entry["references"] = True
    if targets := [each for each in field.property.values.classes if each != iris.THING]:
        entry["targets"] = targets
    if not field.plural:
        entry["single"] = True
    if term.inlined:
        entry["inlined"] = True
    if term.parents:
        entry["parents"] = list(term.parents)
    if term.chains:
        entry["chains"] = [list(chain) for chain in term.chains]
    if term.transitive:
        entry["transitive"] = True
    for holder, value in term.given:
        entry.setdefault("given", {}).setdefault(holder, []).append(_known(value))
    if term.ruled:
        entry["ruled"] = True
    if term.reflexive:
        hosts = logic.classes.hosts(
            ex.all_of([logic.signatures.domain(iri), logic.signatures.range(iri)])
        )
        entry["reflexive_on"] = [iris.THING] if hosts is None else sorted(hosts)
    return entry


def known_facts(model: Model) -> KnownFacts:
    return {
        iri: {
            predicate: [_known(value) for value in values]
            for predicate, values in term.facts.items()
        }
        for iri, term in model.schema.individuals.items()
    }


def _known(term: Term) -> KnownTerm:
    if isinstance(term, str):
        return term
    if term.datatype == iris.LANG_STRING and term.language:
        return [term.lexical, "", term.language]
    return [term.lexical] if term.datatype == iris.STRING else [term.lexical, term.datatype]


def jsonld_context(model: Model) -> dict[str, Json]:
    """The context under which a model's JSON is its RDF."""
    terms: dict[str, Json] = {each.term.names.json: iri for iri, each in model.classes.items()}
    for iri, each in model.properties.items():
        kind = "@id" if each.form.only_references else each.form.coerced
        coerced = kind and kind != iris.STRING
        terms[each.term.names.json] = {"@id": iri, "@type": kind} if coerced else {"@id": iri}
    keywords = {
        "id": "@id",
        "type": "@type",
        VALUE: "@value",
        LANGUAGE: "@language",
        DATATYPE: "@type",
        LIST: "@list",
    }
    prefixes = {prefix: iri for prefix, iri in model.schema.prefixes.items() if prefix not in terms}
    return {"@context": {"@version": 1.1, **keywords, **prefixes, **dict(sorted(terms.items()))}}
