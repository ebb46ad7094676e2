"""A `DLSafeRule` of the functional syntax or OWL/XML, in SWRL's RDF form."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...runtime.values import iris
from ...runtime.values.terms import Literal, Term
from .structure import Form, Malformed, Part

SWRL = "http://www.w3.org/2003/11/swrl#"

_ATOMS = {
    "ClassAtom": ("ClassAtom", "classPredicate", "C"),
    "DataRangeAtom": ("DataRangeAtom", "dataRange", "D"),
    "ObjectPropertyAtom": ("IndividualPropertyAtom", "propertyPredicate", "O"),
    "DataPropertyAtom": ("DatavaluedPropertyAtom", "propertyPredicate", "P"),
    "BuiltInAtom": ("BuiltinAtom", "builtin", "R"),
    "SameIndividualAtom": ("SameIndividualAtom", "", ""),
    "DifferentIndividualsAtom": ("DifferentIndividualsAtom", "", ""),
}
"""Each atom's type in RDF, the word for its predicate, and the sort of that."""


class RuleMapper(NamedTuple):
    """Works through a `Mapper`'s ways to add a blank node, a list and a term of some sort."""

    node: Callable[[dict[str, Term]], str]
    listed: Callable[[Sequence[Term]], str]
    term: Callable[[Part, str, Form], Term]
    declare: Callable[[tuple[str, str, Term]], None]

    def add(self, rule: Form) -> None:
        facts: dict[str, Term] = {iris.TYPE: SWRL + "Imp"}
        for part in rule.parts:
            if not isinstance(part, Form) or part.name not in ("Body", "Head"):
                raise Malformed(rule.at, "a rule has a Body and a Head")
            facts[SWRL + part.name.lower()] = self.listed([self._atom(a, part) for a in part.parts])
        self.node(facts)

    def _atom(self, atom: Part, within: Form) -> Term:
        if not isinstance(atom, Form) or atom.name not in _ATOMS or not atom.parts:
            raise Malformed(within.at, "expected an atom", f"use {', '.join(_ATOMS)}")
        kind, word, sort = _ATOMS[atom.name]
        facts: dict[str, Term] = {iris.TYPE: SWRL + kind}
        if word:
            facts[SWRL + word] = self.term(atom.parts[0], sort, atom)
        arguments = [self._argument(each, atom) for each in atom.parts[bool(word) :]]
        return self.node(facts | {SWRL + "arguments": self.listed(arguments)})

    def _argument(self, part: Part, atom: Form) -> Term:
        match part:
            case Form("Variable", [str(name)]):
                self.declare((name, iris.TYPE, SWRL + "Variable"))
                return name
            case _:
                return part if isinstance(part, Literal) else self.term(part, "I", atom)
