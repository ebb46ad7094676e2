"""The `rules` package: the checkers, compiled to functions, and the tables that find them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from ...model.triggers import is_implied, triggers
from ...runtime.checking.plans import OF_VALUES
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.terms import Constraint, Definition, Described
from ..languages import python as py
from ..rules.modules import RuleModules
from .annotations import RUNTIME, Annotations, Symbols
from .checks import Checks, indented
from .conditions import TRUE
from .packages import lazy_package, shards
from .shapes import ShapeFunctions

_ABOUT = "The checkers. `check_<class>` gives the violations of an entity of that class."
_PER_FUNCTION = 20
"""How many constraints one function checks. Pyright gives up on a much longer one."""


@dataclass
class Rules:
    files: dict[str, str] = field(default_factory=dict)
    separable: set[str] = field(default_factory=set)
    """The modules that end in functions, none of which calls another."""
    class_checks: dict[str, list[str]] = field(default_factory=dict)
    path_checks: dict[str, list[str]] = field(default_factory=dict)
    class_typing: dict[str, str] = field(default_factory=dict)
    path_typing: dict[str, str] = field(default_factory=dict)
    node_checks: dict[str, list[str]] = field(default_factory=dict)
    definitions: dict[str, list[tuple[str, str]]] = field(default_factory=dict)


def rule_files(symbols: Symbols, business: RuleModules) -> Rules:
    rules = _Writer(symbols).rules(business.public)
    rules.files |= business.files
    for iri, functions in business.checks.items():
        rules.class_checks.setdefault(iri, []).extend(functions)
    return rules


class _Writer:
    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._model = symbols.model
        self._rules = Rules()
        self._modules: dict[str, tuple[py.Module, Checks]] = {}
        self._on: defaultdict[ex.Expression, list[Constraint]] = defaultdict(list)
        for constraint in self._model.logic.constraints:
            if constraint.axiom not in self._model.logic.of_shapes:
                self._on[constraint.on].append(constraint)

    def rules(self, exported: dict[str, str]) -> Rules:
        schema, rules = self._model.schema, self._rules
        names = {
            term.names.snake for term in (*schema.classes.values(), *schema.properties.values())
        }
        homes = shards(sorted(names), "terms")
        defined: defaultdict[str, list[Definition]] = defaultdict(list)
        for definition in self._model.logic.definitions:
            defined[definition.iri].append(definition)
        for term in sorted(schema.classes.values(), key=lambda term: term.names.snake):
            home = homes[term.names.snake]
            self._of_class(term, home)
            if term.iri in defined:
                self._definition(term, defined[term.iri], home)
        for slot in sorted(schema.properties.values(), key=lambda term: term.names.snake):
            for path in (slot.iri, iris.inverse(slot.iri)):
                self._of_path(path, slot, homes[slot.names.snake])
        for on, constraints in self._on.items():
            self._general(on, constraints)
        rules.files |= {
            f"rules/{home}.py": module.text() for home, (module, _) in self._modules.items()
        }
        rules.separable.update(self._modules)
        shapes = ShapeFunctions(self._model)
        for on, function in shapes.checks:
            self._register(on, function)
        rules.files |= shapes.files | self._entry_points(exported)
        return rules

    def _entry_points(self, exported: dict[str, str]) -> dict[str, str]:
        """The public functions, which load no model and no constraint until they are called."""
        classes = {
            f"check_{term.names.snake}": term for term in self._model.schema.classes.values()
        }
        homes = shards(classes, "check")
        modules: dict[str, tuple[py.Module, Annotations]] = {}
        for name in sorted(classes):
            term, home = classes[name], "_public" + homes[name].removeprefix("_check")
            homes[name] = home
            if home not in modules:
                module = py.Module(_ABOUT, ["entity", "graph"])
                modules[home] = module, Annotations(self._symbols, module, "rules")
            module, write = modules[home]
            entity = f"{write.runtime('checking.entities', 'Candidate')}"
            parameters = [
                f"entity: {entity}",
                f"graph: {write.runtime('checking.entities', 'Surroundings')} = None",
            ]
            returns = f" -> list[{write.runtime('checking.violations', 'Violation')}]:"
            check = write.runtime("checking.entities", "check")
            lines = [
                py.call(f"def {name}", parameters, tail=returns),
                py.docstring(f"The violations of an entity as an instance of {term.names.json}."),
                py.call(f"return {check}", ["entity", py.string(term.iri), "graph"], py.INDENT),
            ]
            module.blocks.append("\n".join(lines))
        files = {f"rules/{home}.py": module.text() for home, (module, _) in modules.items()}
        return files | lazy_package("rules/", _ABOUT, homes | exported)

    def _checks(self, home: str) -> Checks:
        if home not in self._modules:
            module = py.Module("The ontology's constraints, as code.")
            self._modules[home] = module, Checks(self._model, module)
        return self._modules[home][1]

    def _function(
        self, home: str, name: str, body: list[str], *, more: str = "", returns: str = "None"
    ) -> str:
        module = self._modules[home][0]
        graph = module.use(f"{RUNTIME}.checking.checker", "Checker")
        name = module.fresh(name)
        if more:
            term, sequence = (
                module.use(f"{RUNTIME}.values.terms", "Term"),
                module.use("collections.abc", "Sequence"),
            )
            more = more.format(f"{sequence}[{term}]")
        head = py.call(
            f"def {name}",
            [f"graph: {graph}", "node: str", *[more] * bool(more)],
            tail=f" -> {returns}:",
        )
        module.blocks.append("\n".join([head, *indented(body)]))
        return f"{home}:{name}"

    def _bodies(
        self, term: Described, constraints: list[Constraint], home: str, given: str = ""
    ) -> list[list[str]]:
        """The statements for a class or a path, in as many functions as keep each one small."""
        each = [self._checks(home).statements(c, given=given) for c in constraints]
        if term.deprecated and not given.startswith("^"):
            each.append(self._deprecation(term, home, of_property=bool(given)))
        each = list(filter(None, each))
        starts = range(0, len(each), _PER_FUNCTION)
        return [[line for lines in each[n : n + _PER_FUNCTION] for line in lines] for n in starts]

    def _deprecation(self, term: Described, home: str, *, of_property: bool) -> list[str]:
        # Its subclasses and sub-properties may be in good use, so only its own name counts.
        name = self._checks(home).conditions.name(term.iri)
        arguments = ['"deprecated"', "node", *[name] * of_property]
        arguments.append(f"expected={py.string(term.names.json)}")
        arguments.append(
            f"source={py.string(f'{term.names.json} is deprecated. {term.deprecated}')}"
        )
        report = py.call("graph.report", [*arguments, 'severity="warning"'])
        return [f"if graph.states(node, {name}):", *indented([report])]

    def _split_off_outline(self, term: Described, home: str, given: str = "") -> list[Constraint]:
        """Give a function of their own to the constraints that look only at a node's outline.

        It need pass just once for each outline. The other constraints on the term come back.
        """
        constraints = self._on.pop(ex.AtLeast(given) if given else ex.IsA(term.iri), [])
        if not constraints or (given and self._model.logic.paths.is_composite(given)):
            return constraints
        counts = [] if given else [each for each in constraints if self._is_count(each.check)]
        own = [each for each in constraints if _is_of_types(each.check)] + counts[:_PER_FUNCTION]
        if body := [line for each in own for line in self._checks(home).statements(each)]:
            stem = "outline" if not given else "range" if iris.is_inverse(given) else "domain"
            name = self._function(home, f"{stem}_of_{term.names.snake}", body)
            table = self._rules.path_typing if given else self._rules.class_typing
            table[given or term.iri] = name
        return [each for each in constraints if each not in own] if own else constraints

    def _is_count(self, check: ex.Check) -> bool:
        """Whether it only counts the values that a node states of one property."""
        if not isinstance(check, ex.AtLeast | ex.AtMost):
            return False
        return check.of == ex.ANYTHING and self._model.logic.paths.is_plain(check.path)

    def _of_class(self, term: Described, home: str) -> None:
        for body in self._bodies(term, self._split_off_outline(term, home), home):
            function = self._function(home, f"class_{term.names.snake}", body)
            self._rules.class_checks.setdefault(term.iri, []).append(function)

    def _of_path(self, path: str, term: Described, home: str) -> None:
        constraints = self._split_off_outline(term, home, path)
        by_value = all(_is_of_values(each.check, path) for each in constraints)
        stem = "inverse_" if iris.is_inverse(path) else OF_VALUES if by_value else "property_"
        for body in self._bodies(term, constraints, home, given=path):
            function = self._function(home, stem + term.names.snake, body, more="values: {}")
            self._rules.path_checks.setdefault(path, []).append(function)

    def _definition(self, term: Described, definitions: list[Definition], home: str) -> None:
        when = ex.any_of(each.when for each in definitions)
        holds = self._checks(home).conditions.test(when, "node", True)
        function = self._function(
            home, f"is_{term.names.snake}", [holds.after("return")], returns="bool"
        )
        classes = (each.iri if isinstance(each, ex.IsA) else iris.THING for each in triggers(when))
        for iri in dict.fromkeys(classes):
            self._rules.definitions.setdefault(iri, []).append((term.iri, function))
        # A link alone can give the class to a node that is described nowhere, so it is watched.
        for each in triggers(when):
            if isinstance(each, ex.AtLeast):
                self._rules.path_checks.setdefault(each.path, [])

    def _general(self, on: ex.Expression, constraints: list[Constraint]) -> None:
        """The constraints that are on neither one class nor one path."""
        home = "_general_axioms"
        checks = self._checks(home)
        guard = TRUE if is_implied(on) else checks.conditions.test(on, "node", True)
        body = [line for each in constraints for line in checks.statements(each, guard=guard)]
        if not body:
            return
        function = self._function(home, f"axiom_{constraints[0].axiom}", body, more="_: {} = ()")
        self._register(on, function)

    def _register(self, on: ex.Expression, function: str) -> None:
        rules = self._rules
        for trigger in triggers(on):
            match trigger:
                case ex.IsA(iri):
                    rules.class_checks.setdefault(iri, []).append(function)
                case ex.AtLeast(path):
                    rules.path_checks.setdefault(path, []).append(function)
                case ex.OneOf(terms):
                    for node in terms:
                        rules.node_checks.setdefault(str(node), []).append(function)


@cache
def _is_of_types(check: ex.Check) -> bool:
    logical = (ex.IsA, ex.AllOf, ex.AnyOf, ex.ExactlyOne, ex.Not)
    return all(isinstance(part, logical) for part in ex.walk(check))


def _is_of_values(check: ex.Check, path: str) -> bool:
    """Whether it judges each value of a path by itself, or else limits how many there are."""
    if isinstance(check, ex.AtMost):
        return check.path == path and check.of == ex.ANYTHING
    return isinstance(check, ex.Only) and check.path == path
