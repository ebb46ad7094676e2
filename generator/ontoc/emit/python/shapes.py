"""SHACL shapes, compiled to functions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeGuard, assert_never, get_args

from ...model.resolve import Model
from ...model.sight import is_local
from ...runtime.checking.plans import WHOLE_GRAPH
from ...runtime.values import iris
from ...runtime.values.facets import with_flags
from ...runtime.values.iris import SH
from ...runtime.values.paths import PropertyPath
from ...runtime.values.terms import Term, spelling
from ...schema import expressions as ex
from ...schema.shapes import VIOLATION, Component, OfValue, OfValues, Query, Shape, number
from ...schema.spelling import snake
from ...schema.terms import Constraint, digest
from ..languages import python as py
from ..phrases import Phrases
from .annotations import RUNTIME
from .checks import indented, source_of
from .conditions import FALSE, TRUE, Code, Conditions, joined
from .packages import shards

_SHAPES = f"{RUNTIME}.checking.shapes"
_OF_ABSENCE = ("minCount", "qualifiedMinCount", "hasValue", "equals")
"""The components that a path with no value can fail."""


class ShapeFunctions:
    """The modules for a model's shapes, and the checks that their targets trigger."""

    def __init__(self, model: Model) -> None:
        self.checks: list[tuple[ex.Expression, str]] = []
        """Each function, with the class, the path or the individuals that trigger it."""
        groups: defaultdict[object, list[Constraint]] = defaultdict(list)
        for constraint in model.logic.shapes:
            assert isinstance(constraint.check, Shape)
            groups[constraint.check.name or constraint.on].append(constraint)
        names = {key: _function_name(key, group[0]) for key, group in groups.items()}
        homes = {name: "_shapes" + home for name, home in shards(names.values(), "all").items()}
        where = {
            key: f"{homes[name]}:shape_{name}"
            for key, name in names.items()
            if isinstance(key, str)
        }
        needs = {name: _needed(model, [each.check for each in groups[name]]) for name in where}
        writers = {home: _Writer(model, where, needs) for home in sorted(set(homes.values()))}
        for key, name in sorted(names.items(), key=lambda item: item[1]):
            for on, function in writers[homes[name]].shape(name, groups[key]):
                self.checks.append((on, f"{homes[name]}:{function}"))
        self.files = {f"rules/{home}.py": writer.module.text() for home, writer in writers.items()}


def _function_name(key: object, first: Constraint) -> str:
    if isinstance(key, str):
        return f"{snake(iris.split(key)[1])[:60].rstrip('_')}_{digest(key, 3)}"
    return f"blank_{first.axiom}"


def _needed(model: Model, parts: Iterable[ex.Check]) -> str | None:
    """The predicate without which a node passes a shape, if there is one."""
    paths: set[object] = set()
    for part in parts:
        assert isinstance(part, Shape)
        if any(isinstance(each, Query) or each.name in _OF_ABSENCE for each in part.components):
            return None
        paths.add(part.path)
    path = paths.pop()
    if paths or not isinstance(path, str):
        return None
    term = model.schema.properties.get(path)
    return None if term and term.ruled else path


def _is_of_value(name: OfValue | OfValues) -> TypeGuard[OfValue]:
    return name in get_args(OfValue)


class _Writer:
    def __init__(self, model: Model, where: dict[str, str], needs: dict[str, str | None]) -> None:
        self._model = model
        self._where = where
        self._needs = needs
        self._phrases = Phrases(model)
        self.module = py.Module("The ontology's SHACL shapes, as code.")
        self._conditions = Conditions(model, self.module)
        self._functions: dict[tuple[Shape, str, bool], str] = {}
        self._source = ""
        self._lowered = False

    def shape(self, name: str, parts: list[Constraint]) -> list[tuple[ex.Expression, str]]:
        """Write a shape, and for each kind of its targets a function that aims it."""
        calls: list[str] = []
        for part in parts:
            assert isinstance(part.check, Shape)
            self._source, self._lowered = (
                source_of(self._model, part.axiom),
                part.severity == "warning",
            )
            only = part.check.components[0] if len(part.check.components) == 1 else None
            wrapped = (
                isinstance(only, Component) and only.name == "property" and not part.check.path
            )
            for each in only.shapes if wrapped and isinstance(only, Component) else [part.check]:
                visits = self._visits([each], "node")
                path = (
                    self._needs.get(each) if isinstance(each, str) else _needed(self._model, [each])
                )
                # A class may have dozens of property shapes, of which an instance uses a few.
                if visits and path and wrapped:
                    visits = [f"if {self._conditions.name(path)} in used:", *indented(visits)]
                calls += visits
        if any(line.startswith("if ") for line in calls):
            calls.insert(0, "used = shapes.used(node)")
        self._define(f"shape_{name}", calls or ["pass"])
        return self._aims(name, parts[0].on)

    def _aims(self, name: str, on: ex.Expression) -> list[tuple[ex.Expression, str]]:
        aims: list[tuple[ex.Expression, str]] = []

        def aim(triggers: Iterable[ex.Expression], nodes: str, guard: str) -> None:
            function = self.module.fresh(f"aim_{name}")
            checker, term = (
                self.module.use(f"{RUNTIME}.checking.checker", "Checker"),
                self._term_type(),
            )
            values = f"_: {self.module.use('collections.abc', 'Sequence')}[{term}] = ()"
            head = py.call(
                f"def {function}", [f"graph: {checker}", "node: str", values], tail=" -> None:"
            )
            body = [
                f"if {guard}:",
                *indented([py.call("graph.shapes.aim", [f"shape_{name}", nodes])]),
            ]
            self.module.blocks.append("\n".join([head, *indented(body)]))
            aims.extend((trigger, function) for trigger in triggers)

        own, everywhere = "not graph.is_known(node)", ex.OneOf((WHOLE_GRAPH,))
        if classes := [each for each in ex.disjuncts(on) if isinstance(each, ex.IsA)]:
            stated = (
                " and graph.states(node, " + self._conditions.name(iris.THING) + ")"
                if classes == [ex.ENTITY]
                else ""
            )
            aim(classes, "[node]", own + stated)
        for target in ex.disjuncts(on):
            if isinstance(target, ex.AtLeast):
                predicate = iris.property_of(target.path)
                stated = f"graph.shapes.stated(node, {self._conditions.name(predicate)})"
                if iris.is_inverse(target.path):
                    aim([ex.AtLeast(predicate)], stated, f"graph.is_whole and {own}")
                else:
                    aim([target], "[node]", f"{own} and {stated}")
            elif isinstance(target, ex.OneOf):
                aim(
                    [everywhere],
                    py.call("", [self._conditions.term(t) for t in target.terms], ends="[]"),
                    "graph.is_whole",
                )
                aim([ex.OneOf(tuple(t for t in target.terms if isinstance(t, str)))], "[node]", own)
        return aims

    def _term_type(self) -> str:
        return self.module.use(f"{RUNTIME}.values.terms", "Term")

    def _define(self, name: str, body: list[str]) -> None:
        parameters = [f"shapes: {self.module.use(_SHAPES, 'Shapes')}", f"node: {self._term_type()}"]
        self.module.blocks.append(
            "\n".join([py.call(f"def {name}", parameters, tail=" -> None:"), *indented(body)])
        )

    def _function(self, shape: Shape | str) -> str | None:
        """What validates a node against a shape, unless the shape asks for nothing."""
        if isinstance(shape, str):
            return (
                f"shapes.named({py.string(self._where[shape])})" if shape in self._where else None
            )
        key = shape, self._source, self._lowered
        if key not in self._functions:
            body = self._body(shape)
            label = (
                snake(self._model.name(shape.path))[:40].rstrip("_")
                if isinstance(shape.path, str)
                else "node"
            )
            self._functions[key] = body and self.module.fresh(f"check_{label}") or ""
            if body:
                self._define(self._functions[key], body)
        return self._functions[key] or None

    def _visits(self, shapes: Iterable[Shape | str], node: str) -> list[str]:
        return [
            f"shapes.visit({function}, {node})"
            if isinstance(shape, str)
            else f"{function}(shapes, {node})"
            for shape in shapes
            if (function := self._function(shape))
        ]

    def _body(self, shape: Shape) -> list[str]:
        local: list[str] = []
        global_: list[str] = []
        for component in shape.components:
            alone = is_local(component, shape, self._model.logic)
            (local if alone else global_).extend(self._statements(component, shape))
        if not local and not global_:
            return []
        guard = ["if not shapes.whole:", *indented(["return"])] if global_ else []
        lines = [*local, *guard, *global_]
        if isinstance(shape.path, str):
            values = f"shapes.stated(node, {self._conditions.name(shape.path)})"
        else:
            values = f"shapes.follow(node, {self._path(shape.path)})" if shape.path else "[node]"
        return [f"values = {values}", *lines]

    def _path(self, path: "PropertyPath | None") -> str:
        if path is None or isinstance(path, str):
            return self._conditions.name(path) if path else "None"
        operands = ", ".join(map(self._path, path[1])) + "," * (len(path[1]) == 1)
        return f"({py.string(path[0])}, ({operands}))"

    def _tuple(self, terms: Iterable[Term]) -> str:
        items = [self._conditions.term(term) for term in terms]
        return f"({', '.join(items)}{',' * (len(items) == 1)})"

    def _described(self, shape: Shape) -> str:
        arguments = [py.string(shape.name), self._path(shape.path), py.string(self._source)]
        severity = SH + "Warning" if self._lowered else shape.severity
        arguments += [f"severity={py.string(severity)}"] * (severity != VIOLATION)
        arguments += [f"messages={self._tuple(shape.messages)}"] if shape.messages else []
        return self.module.constant("SHAPE", py.call(self.module.use(_SHAPES, "Shape"), arguments))

    def _statements(self, component: Component | Query, shape: Shape) -> list[str]:
        if isinstance(component, Query):
            return [
                f"shapes.query({self._described(shape)}, {self._query(component)}, node, values)"
            ]
        name, terms = component.name, component.terms

        def report(value: str = "", *more: str) -> list[str]:
            expected = f"expected={py.string(self._phrases.of_component(component))}"
            word = py.string(name[0].upper() + name[1:])
            arguments = [
                self._described(shape),
                word,
                "node",
                *[value] * bool(value),
                expected,
                *more,
            ]
            return indented([py.call("shapes.report", arguments)])

        def each(source: str, body: list[str], names: str = "value") -> list[str]:
            return [f"for {names} in {source}:", *body]

        def beside() -> str:
            return f"shapes.stated(node, {self._conditions.name(str(terms[0]))})"

        if _is_of_value(name):
            fails = self._test(name, component, "value", False)
            found = (
                [f"found={self.module.constant('ALLOWED', self._tuple(terms))}"]
                if name == "in"
                else []
            )
            if fails in (TRUE, FALSE):
                return each("values", report("value", *found)) if fails == TRUE else []
            return each("values", indented([f"if {fails.text}:", *report("value", *found)]))
        missing = "missing" if name in ("equals", "disjoint", "hasValue") else ""
        missing = missing and self.module.use(_SHAPES, missing)
        match name:
            case "minCount" | "maxCount":
                return [
                    f"if len(values) {'<' if name == 'minCount' else '>'} {number(component)}:",
                    *report("", "found=values"),
                ]
            case "qualifiedMinCount" | "qualifiedMaxCount":
                own, *siblings = component.shapes
                fits = joined(
                    [
                        self._conforms(own, "value", True),
                        *(self._conforms(s, "value", False) for s in siblings),
                    ],
                    every=True,
                )
                count = (
                    f"sum(1 for value in values if {fits.text})"
                    if fits not in (TRUE, FALSE)
                    else "len(values)"
                    if fits == TRUE
                    else "len(values[:0])"
                )
                return [
                    f"if {count} {'<' if 'Min' in name else '>'} {number(component)}:",
                    *report("", "found=values"),
                ]
            case "hasValue":
                return [f"if {missing}({self._tuple(terms)}, values):", *report()]
            case "uniqueLang":
                return each(
                    f"{self.module.use(_SHAPES, 'repeated_languages')}(values)", report(), "_"
                )
            case "equals":
                return each(
                    f"{missing}(values, {beside()}) + {missing}({beside()}, values)",
                    report("value"),
                )
            case "disjoint":
                return each(f"{missing}(values, {missing}(values, {beside()}))", report("value"))
            case "lessThan" | "lessThanOrEquals":
                less = self._less("value", "other", name != "lessThan")
                return each(
                    "values",
                    indented(
                        each(beside(), indented([f"if not {less}:", *report("value")]), "other")
                    ),
                )
            case "closed":
                allowed = self._conditions.terms(terms, "CLOSED") if terms else "frozenset()"
                others = each(
                    f"shapes.others(value, {allowed})",
                    report("other", "path=predicate"),
                    "predicate, other",
                )
                return each("values", indented(others))
            case "property":
                visits = self._visits(component.shapes, "value")
                return each("values", indented(visits)) if visits else []
            case _:
                raise AssertionError(name)

    def _query(self, query: Query) -> str:
        pairs = "".join(
            f"({py.string(name)}, {self._conditions.term(term)}), " for name, term in query.bindings
        )
        arguments = [
            py.string(query.text),
            py.string(query.component),
            self._tuple(query.messages),
            f"({pairs.rstrip()})",
        ]
        arguments += [f"asks={query.asks}", f"name={py.string(query.name)}"]
        return self.module.constant(
            "QUERY", py.call(self.module.use(f"{RUNTIME}.checking.sparql", "Query"), arguments)
        )

    def _less(self, first: str, second: str, or_equal: bool) -> str:
        is_less = self.module.use(_SHAPES, "is_less")
        return f"{is_less}({first}, {second}{', or_equal=True' * or_equal})"

    def _conforms(self, shape: Shape | str, node: str, holds: bool) -> Code:
        if isinstance(shape, Shape) and shape.path is None:
            tests = [
                (c.name, c)
                for c in shape.components
                if isinstance(c, Component) and _is_of_value(c.name)
            ]
            if len(tests) == len(shape.components):
                return joined(
                    [self._test(name, each, node, holds) for name, each in tests], every=holds
                )
        if function := self._function(shape):
            return Code(f"{'not ' * (not holds)}shapes.conforms({function}, {node})")
        return TRUE if holds else FALSE

    def _test(self, name: OfValue, component: Component, node: str, holds: bool) -> Code:
        """Whether a value passes a component, or if not `holds`, fails it."""
        terms, conditions = component.terms, self._conditions
        texts = [spelling(term)[1] for term in terms]
        negation = "" if holds else "not "

        def call(function: str, *arguments: str, module: str = _SHAPES) -> Code:
            called = self.module.use(module, function)
            return Code(f"{negation}{called}({', '.join((node, *arguments))})")

        match name:
            case "class":
                return Code(f"{negation}shapes.graph.may_be({node}, {conditions.name(texts[0])})")
            case "datatype":
                return call("is_typed", conditions.name(texts[0]))
            case "nodeKind":
                kinds = texts[0].removeprefix(SH).split("Or")
                allowed = ", ".join(map(py.string, kinds)) + "," * (len(kinds) == 1)
                node_kind = self.module.use(_SHAPES, "node_kind")
                return Code(f"{node_kind}({node}) {negation}in ({allowed})")
            case "minInclusive" | "minExclusive" | "maxInclusive" | "maxExclusive":
                limit = self.module.constant("BOUND", conditions.term(terms[0]))
                first, second = (limit, node) if name.startswith("min") else (node, limit)
                return Code(negation + self._less(first, second, name.endswith("Inclusive")))
            case "minLength" | "maxLength":
                return call(
                    "has_length",
                    f"{'at_least' if name == 'minLength' else 'at_most'}={number(component)}",
                )
            case "pattern":
                return call(
                    "has_pattern",
                    self.module.constant(
                        "PATTERN", py.string(with_flags(texts[0], "".join(texts[1:])))
                    ),
                )
            case "languageIn":
                facets = f"{RUNTIME}.values.facets"
                return joined(
                    [call("in_language", py.string(text), module=facets) for text in texts],
                    every=not holds,
                )
            case "in":
                allowed = self.module.constant("ALLOWED", self._tuple(terms))
                spelt = self.module.constant(
                    "SPELLINGS", f"{self.module.use(_SHAPES, 'spellings')}(*{allowed})"
                )
                spell = self.module.use(f"{RUNTIME}.values.terms", "spelling")
                return Code(f"{spell}({node}) {negation}in {spelt}")
            case "not":
                return self._conforms(component.shapes[0], node, not holds)
            case "and" | "or" | "node":
                return joined(
                    [self._conforms(each, node, holds) for each in component.shapes],
                    every=(name != "or") == holds,
                )
            case "xone":
                passed = ", ".join(
                    self._conforms(each, node, True).text for each in component.shapes
                )
                return (
                    Code(f"sum([{passed}]) {'==' if holds else '!='} 1")
                    if passed
                    else FALSE
                    if holds
                    else TRUE
                )
            case _:
                assert_never(name)
