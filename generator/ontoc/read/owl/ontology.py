"""An ontology's triples as a schema."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ...runtime.hierarchy import components
from ...runtime.values import iris
from ...runtime.values.datatypes import space_of
from ...runtime.values.iris import OWL
from ...runtime.values.terms import spelling
from ...schema import expressions as ex
from ...schema import terms
from ...schema.hierarchy import ClassHierarchy, path_hierarchy
from ...schema.implied import implied_constraints
from ...schema.manchester import Manchester, term_namer
from ...schema.prefixes import Curies, allocate_prefixes
from ...schema.slots import attach_slots, simplify_counts
from ...schema.terms import Axiom, Constraint, Definition, Schema, digest
from ..implications.swrl import swrl_rules
from ..implications.triples import triple_rules
from ..shacl.constraints import read_shapes, targets_of, with_queried_facts
from ..shacl.precedence import defer_to_shapes
from . import existentials
from . import vocabulary as words
from .axioms import AxiomReader
from .expressions import ExpressionReader
from .findings import Findings, PathWord, Statement, Word
from .graph import OntologyGraph
from .individuals import IndividualReader
from .units import with_unit_classes

_VANN = "http://purl.org/vocab/vann/preferredNamespace"
_UNION = "No named class satisfies all of these statements, so they are read as a union."


def read_ontology(
    graph: OntologyGraph, roots: Sequence[str], prefixes: Mapping[str, str]
) -> Schema:
    """Read the triples of the ontologies in `roots` and of their imports, keeping `prefixes`."""
    people = IndividualReader(graph)
    expressions = ExpressionReader(graph, people.name)
    axioms = Findings(graph, expressions)
    AxiomReader(axioms).read()
    targets = targets_of(graph, people.name) if iris.SH + "rule" in graph.having else {}
    for rule in (*swrl_rules(graph, expressions), *triple_rules(graph, expressions, targets)):
        axioms.imply(rule)
    shapes = read_shapes(graph, people.name)
    expressions.classes |= {iri for iri in shapes.classes - graph.datatypes if iri != iris.THING}
    expressions.classes |= graph.undeclared_types()
    expressions.properties |= shapes.properties - {iris.TYPE}
    individuals = people.read(
        expressions.classes, expressions.properties, axioms.types, axioms.values
    )
    individuals = with_queried_facts(individuals, graph, shapes)
    datatypes = {
        iri: terms.NamedDatatype(**graph.describe(iri), definition=definition)
        for iri, definition in sorted(expressions.definitions.items())
        if definition
    }
    own = _own_namespaces(graph, roots, {*expressions.classes, *expressions.properties})
    classes = _classes(graph, expressions.classes, axioms.superclasses, own)
    properties = {
        iri: terms.Property(
            **graph.describe(iri),
            kind=graph.kind(iri),
            parents=tuple(sorted(axioms.superpaths.get(iri, ()))),
            chains=tuple(sorted(axioms.chains.get(iri, ()))),
            transitive=iri in axioms.transitive,
            reflexive=iri in axioms.reflexive,
            given=tuple(sorted(axioms.given.get(iri, ()), key=lambda g: (g[0], spelling(g[1])))),
            ruled=iri in axioms.ruled,
        )
        for iri in sorted(expressions.properties)
    }
    hierarchy, paths = ClassHierarchy(classes), path_hierarchy(properties)
    individuals = with_unit_classes(individuals, axioms.statements, hierarchy)
    for statements in (*axioms.domains.values(), *axioms.ranges.values()):
        _read_as_union(statements, hierarchy)
    everything = {**individuals, **datatypes, **properties, **classes}
    prefixes = _prefixes(graph, own, everything, prefixes)
    manchester = Manchester(term_namer(everything, Curies(prefixes)))
    ledger, constraints, definitions = _number([*axioms.statements, *shapes.statements], manchester)
    constraints = simplify_counts(constraints, properties, hierarchy, paths)
    root = roots[0] if roots else ""
    stated = (iri for iri in (*graph.annotations, *graph.having) if iri not in properties)
    # SHACL lets data use any term, unless a shape is closed.
    free = {iri for iri in stated if iris.split(iri)[0] in own}
    licenses = (spelling(value)[1] for value in graph.values(root, words.DCTERMS + "license"))
    schema = Schema(
        iri=root or (own[0] if own else terms.UNNAMED_ONTOLOGY),
        name="",
        version=next(iter(graph.texts(root, [OWL + "versionInfo"])), ""),
        title=next(iter(graph.texts(root, words.TITLES)), ""),
        description="\n\n".join(graph.texts(root, words.DESCRIPTIONS)),
        license=min((text for text in licenses if not iris.is_blank(text)), default=""),
        prefixes=prefixes,
        namespaces=own,
        annotations=(iris.ANY_TERM,) if shapes.statements else tuple(sorted(free)),
        classes=classes,
        properties=properties,
        datatypes=datatypes,
        individuals=individuals,
        axioms=ledger,
        constraints=tuple(constraints),
        definitions=tuple(definitions),
    )
    schema = existentials.warn_of_endless(defer_to_shapes(schema), hierarchy, paths)
    implied = implied_constraints(schema.constraints, {**properties, **classes}, paths)
    schema = replace(schema, constraints=(*schema.constraints, *implied))
    return attach_slots(schema, hierarchy, paths)


def _own_namespaces(graph: OntologyGraph, roots: Sequence[str], used: set[str]) -> tuple[str, ...]:
    """The namespaces under the ontology's own IRI, or else the one with most of its terms."""
    declared = used & (graph.declared_classes | graph.declared_properties) or used
    sizes = Counter(iris.split(iri)[0] for iri in declared if not words.is_reserved(iri))
    ranked = sorted(
        filter(iris.is_iri, sizes), key=lambda namespace: (-sizes[namespace], namespace)
    )
    stems = {root.rstrip("/#") for root in roots}
    own = [namespace for namespace in ranked if namespace.rstrip("/#") in stems]
    return tuple(own or ranked[:1])


def _prefixes(
    graph: OntologyGraph, own: Sequence[str], used: Iterable[str], chosen: Mapping[str, str]
) -> dict[str, str]:
    preferred = {
        spelling(prefix)[1]: spelling(namespace)[1]
        for node, prefix in sorted(graph.pairs(_VANN + "Prefix"), key=lambda p: spelling(p[1]))
        for namespace in sorted(graph.values(node, _VANN + "Uri"), key=spelling)
    }
    sizes = Counter(iris.split(iri)[0] for iri in used)
    ranked = sorted(sizes, key=lambda namespace: (-sizes[namespace], namespace))
    usable = {
        prefix: namespace
        for prefix, namespace in sorted(preferred.items())
        if namespace in sizes and prefix not in chosen
    }
    return allocate_prefixes([*own, *ranked], {**chosen, **usable})


def _classes(
    graph: OntologyGraph, used: set[str], above: Mapping[str, set[str]], own: Sequence[str]
) -> dict[str, terms.Class]:
    """The classes, with each cycle of subclasses led by one of its members."""
    described = {iri: graph.describe(iri) for iri in sorted(used)}

    def claim(iri: str) -> tuple[bool, bool, bool, str]:
        foreign = iris.split(iri)[0] not in own
        return bool(described[iri]["deprecated"]), foreign, iri not in graph.declared_classes, iri

    classes: dict[str, terms.Class] = {}
    for component in components(described, lambda iri: above.get(iri, ())):
        leader, *others = sorted(component, key=claim) if len(component) > 1 else component
        parents = {parent for iri in component for parent in above.get(iri, ())} - {*component}
        classes[leader] = terms.Class(
            **described[leader], parents=tuple(sorted(parents)), equivalents=tuple(sorted(others))
        )
        classes |= {iri: terms.Class(**described[iri], parents=(leader,)) for iri in others}
    return dict(sorted(classes.items()))


def _read_as_union(statements: list[Statement], hierarchy: ClassHierarchy) -> None:
    """Where a property's domains, or its ranges, cannot all hold, their author meant any."""
    if len(statements) < 2:
        return
    on, check = statements[0].constraints[0]
    stated = [word for each in statements if not isinstance(word := each.words[2], str | PathWord)]
    options = sorted((each for each in stated if isinstance(each, ex.Expression)), key=repr)
    spaces = [found for option in options if (found := _spaces(option)) is not None]
    if hierarchy.hosts(ex.all_of(options)) != frozenset() and (
        not spaces or frozenset.intersection(*spaces)
    ):
        return
    union = ex.any_of(options)
    for each in statements:
        each.words[2], each.note = union, _UNION
        each.constraints = [
            (on, ex.Only(check.path, union) if isinstance(check, ex.Only) else union)
        ]


def _spaces(expression: ex.Expression) -> frozenset[str] | None:
    """The value spaces that an expression allows, with entities as one. `None` if unsure."""
    match expression:
        case ex.IsA():
            return frozenset([iris.THING])
        case ex.Datatype(iri) if words.is_reserved(iri) and iri != iris.ANY_LITERAL:
            return frozenset([space_of(iri)])
        case ex.AnyOf(parts) if None not in (each := [_spaces(part) for part in parts]):
            return frozenset(space for spaces in each for space in spaces or ())
        case _:
            return None


def _number(
    statements: list[Statement], manchester: Manchester
) -> tuple[dict[str, Axiom], list[Constraint], list[Definition]]:
    """Give each distinct statement its text and its id, in an order that is theirs alone."""

    def text(word: Word) -> str:
        if isinstance(word, str):
            return word
        return manchester.path(word.path) if isinstance(word, PathWord) else manchester.text(word)

    def sentence(statement: Statement) -> str:
        parts = statement.words
        if parts[0] in ("Shape", "SWRL", "TripleRule"):
            return " ".join(map(text, parts)).replace(" : ", ": ", 1)
        listing = len(parts) > 3 and "o" not in parts
        keyword = next((index for index, word in enumerate(parts) if isinstance(word, str)), 0)
        head, tail = map(text, parts[: keyword + 1]), map(text, parts[keyword + 1 :])
        return " ".join([*head, (", " if listing or not keyword else " ").join(tail)]).rstrip()

    alike: defaultdict[str, list[Statement]] = defaultdict(list)
    for statement in statements:
        alike[sentence(statement)].append(statement)
    axioms: dict[str, Axiom] = {}
    constraints: list[Constraint] = []
    definitions: list[Definition] = []
    for line in sorted(alike):
        (statement, *twins), number = alike[line], digest(line)
        about, declined = {*statement.about}, statement.declined
        if twins:
            about.update(*(twin.about for twin in twins))
            declined = " ".join(sorted({declined, *(twin.declined for twin in twins)})).strip()
            statement = min(
                statement, *twins, key=lambda s: repr((s.constraints, s.definitions, s.note))
            )
        about.discard(iris.THING)
        axioms[number] = Axiom(line, tuple(sorted(about)), declined, statement.note)
        constraints += [Constraint(on, check, number) for on, check in statement.constraints]
        definitions += [Definition(when, iri, number) for when, iri in statement.definitions]
    return axioms, constraints, definitions
