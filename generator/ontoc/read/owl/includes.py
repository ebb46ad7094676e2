"""schema.org's `domainIncludes` and `rangeIncludes`, each read as a union."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...runtime.values.terms import Term, spelling
from ...schema import expressions as ex
from . import vocabulary as words
from .findings import ANNOTATION, Findings, PathWord

WIDENED = "It also allows what its sub-properties and equivalent properties include."


def read_includes(found: Findings) -> None:
    graph = found.graph
    below: defaultdict[str, list[str]] = defaultdict(list)
    for path, above in found.superpaths.items():
        for each in above:
            below[each].append(path)
    for predicates in (words.DOMAIN_INCLUDES, words.RANGE_INCLUDES):
        subjects = {node for each in predicates for node in graph.having.get(each, ())}
        for subject in subjects:
            with found.axiom(subject, predicates[0]):
                if found.is_annotation(subject):
                    found.current.note = ANNOTATION
                else:
                    path = found.path(subject)
                    _includes(found, path, reachable([path], below.__getitem__), predicates)


def _includes(found: Findings, path: str, subs: Iterable[str], predicates: Sequence[str]) -> None:
    """The values of sub-properties count for a path, so it includes all that they include."""
    read, of_domain = found.expressions, predicates is words.DOMAIN_INCLUDES

    def named(*paths: str) -> list[Term]:
        values = found.graph.values
        return sorted((v for p in paths for w in predicates for v in values(p, w)), key=spelling)

    def options(terms: list[Term]) -> Sequence[ex.Expression]:
        each = (read.read(t) if of_domain else read.read_values(t, path) for t in terms)
        return ex.disjuncts(ex.any_of(each))

    keyword = "DomainIncludes" if of_domain else "RangeIncludes"
    stated, below = named(path), [sub for sub in subs if sub != path]
    own = options(stated)
    found.say(PathWord(path), keyword, ex.any_of(own if of_domain else map(read.read, stated)))
    further = [e for e in (options(named(*below)) if below else ()) if not _is_among(found, e, own)]
    union = ex.any_of([*own, *further])
    if further:
        found.current.note = WIDENED
    if union != ex.ANYTHING and not (of_domain and ex.ENTITY in ex.disjuncts(union)):
        found.constrain(ex.AtLeast(path), union if of_domain else ex.Only(path, union))


def _is_among(found: Findings, option: ex.Expression, options: Sequence[ex.Expression]) -> bool:
    if not isinstance(option, ex.IsA):
        return option in options
    above = reachable([option.iri], lambda iri: found.superclasses.get(iri, ()))
    return any(ex.IsA(iri) in options for iri in (*above, iris.THING))
