"""A constraint as the statements that report its violations."""

from functools import cache
from typing import assert_never

from ...model.resolve import Model
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.shapes import Shape
from ...schema.terms import Constraint, digest
from ..languages import python as py
from ..phrases import Phrases, clipped
from .conditions import FALSE, TRUE, Code, Conditions, facet_code, joined

MAX_SOURCE = 500
"""How much of an axiom's text a violation repeats."""


def source_of(model: Model, axiom: str) -> str:
    return clipped(model.logic.axioms[axiom].text, MAX_SOURCE)


def indented(lines: list[str]) -> list[str]:
    return [py.INDENT + line.replace("\n", "\n" + py.INDENT) for line in lines]


class Checks:
    """Writes statements about `node`. Where `given` names a path, `values` holds its values."""

    def __init__(self, model: Model, module: py.Module) -> None:
        self._model = model
        self._phrases = Phrases(model)
        self.conditions = Conditions(model, module)

    def statements(
        self, constraint: Constraint, *, given: str = "", guard: Code = TRUE
    ) -> list[str]:
        check, name, phrase = constraint.check, self.conditions.name, self._phrases.of

        def report(
            code: str, path: str = "", value: str = "", *, expected: str = "", found: str = ""
        ) -> list[str]:
            arguments = [
                py.string(code),
                "node",
                *([name(path) if path else "None"] if path or value else []),
            ]
            arguments += [value] * bool(value) + [f"expected={py.string(expected)}"] * bool(
                expected
            )
            arguments += [f"found={found}"] * bool(found)
            arguments.append(f"source={py.string(source_of(self._model, constraint.axiom))}")
            arguments += ['severity="warning"'] * (constraint.severity == "warning")
            return [py.call("graph.report", arguments)]

        def when(condition: Code, body: list[str]) -> list[str]:
            return _if(joined([guard, condition], every=True), body)

        def fails() -> Code:
            assert isinstance(check, ex.Expression)
            return self.conditions.test(check, "node", False)

        def values(path: str) -> str:
            at_hand = path == given and not self._model.logic.paths.is_composite(path)
            return "values" if at_hand else f"graph.values(node, {name(path)})"

        def to_judge(path: str) -> str:
            if path != given and self._model.logic.paths.is_transitive(path):
                return f"graph.suspects(node, {name(path)}, {py.string(digest(repr(check)))})"
            return "values" if path == given else values(path)

        def each(source: str, body: list[str]) -> list[str]:
            return _if(guard, body and [f"for value in {source}:", *indented(body)])

        match check:
            case ex.Only(path, ex.Datatype() as datatype):
                branches: list[str] = []
                for code, condition in self.conditions.stages(datatype, "value", False):
                    facets = tuple(facet for facet in datatype.facets if facet_code(facet) == code)
                    body = report(
                        code, path, "value", expected=phrase(ex.Datatype(datatype.iri, facets))
                    )
                    branches += [
                        condition.after("elif" if branches else "if") + ":",
                        *indented(body),
                    ]
                return each(to_judge(path), branches)
            case ex.Only(path, of):
                found = self.conditions.terms(of.terms) if isinstance(of, ex.OneOf) else ""
                body = report(_code_of_value(of), path, "value", expected=phrase(of), found=found)
                unfit = self.conditions.test(of, "value", False, depth=1)
                return each(to_judge(path), _if(unfit, body))
            case ex.AtLeast(path, 1, ex.OneOf((_,)) as of):
                return when(fails(), report("has-value", path, expected=phrase(of)))
            case ex.AtLeast(path):
                expected = self._phrases.count(check)
                return when(
                    fails(), report("min-count", path, expected=expected, found=values(path))
                )
            case ex.AtMost(path, 0, ex.OneOf() as of):
                unfit = self.conditions.test(of, "value", True)
                return each(values(path), _if(unfit, report("forbidden-value", path, "value")))
            case ex.AtMost(path, count, of):
                unique = (
                    iris.is_inverse(path)
                    and constraint.on == ex.AtLeast(path)
                    and check == ex.AtMost(path)
                )
                code = "inverse-functional" if unique else "max-count"
                many = Code(f"len({values(path)}) > {count}") if of == ex.ANYTHING else fails()
                return when(
                    many,
                    report(code, path, expected=self._phrases.count(check), found=values(path)),
                )
            case ex.Loop(path):
                return when(fails(), report("self", path))
            case ex.Not(ex.Loop(path)):
                return when(fails(), report("irreflexive", path, "node"))
            case ex.Key(iri, paths):
                key = py.call("", [name(path) for path in paths], ends="[]")
                twin = Code(f"(twin := graph.twin(node, {name(iri)}, {key}))")
                fields = " and ".join(map(self._phrases.manchester.path, paths))
                return when(twin, report("key", paths[0], "twin", expected=fields))
            case ex.Apart(first, second):
                code = "asymmetric" if second == iris.inverse(first) else "disjoint-properties"
                body = report(code, first, "value", expected=self._phrases.manchester.path(second))
                return each(f"graph.shared(node, {name(first)}, {name(second)})", body)
            case ex.Distinct(individuals):
                distinct = self.conditions.terms(individuals, "DISTINCT")
                other = Code(f"(other := graph.other_name(node, {distinct}))")
                return when(other, report("different", value="other"))
            case (
                ex.IsA()
                | ex.AnyOf()
                | ex.AllOf()
                | ex.Not()
                | ex.ExactlyOne()
                | ex.OneOf()
                | ex.Datatype()
            ):
                if used := ex.subjects_of(constraint.on):
                    return when(fails(), report("domain", used, expected=phrase(check)))
                if isinstance(check, ex.OneOf):
                    found = self.conditions.terms(check.terms)
                    return when(
                        fails(), report("one-of", value="node", expected=phrase(check), found=found)
                    )
                if isinstance(check, ex.Not) and isinstance(check.part, ex.IsA):
                    return when(fails(), report("disjoint", expected=phrase(check.part)))
                if isinstance(check, ex.ExactlyOne) and constraint.on == ex.AnyOf(check.parts):
                    return when(fails(), report("disjoint", expected="another of those classes"))
                return when(fails(), report("logic", expected=phrase(check)))
            case Shape():
                raise AssertionError("shapes have functions of their own")
            case ex.Holds():
                raise AssertionError("emit.documents compiles a schema of documents")
            case _:
                assert_never(check)


def _if(condition: Code, body: list[str]) -> list[str]:
    if condition in (TRUE, FALSE) or not body:
        return body if condition == TRUE else []
    text = condition.text
    bare = Code(text[1:-1]) if text.startswith(("(twin :=", "(other :=")) else condition
    return [f"{bare.after('if')}:", *indented(body)]


@cache
def _code_of_value(values: ex.Expression) -> str:
    if isinstance(values, ex.OneOf):
        return "one-of"
    if values == ex.NOTHING:
        return "forbidden-value"
    if ex.is_data(values):
        return "datatype"
    # Text may be allowed beside the classes. A reference is still asked only for a class.
    named = (isinstance(part, ex.IsA) or ex.is_data(part) for part in ex.disjuncts(values))
    return "class" if all(named) else "range"
