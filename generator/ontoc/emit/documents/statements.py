"""Assertions as the statements that report their faults."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias, assert_never

from ...model.documents import DocumentSchema
from ...model.json_types import kind_of
from ...model.outlines import is_long_list
from ...runtime.trees.values import from_text
from ...schema import assertions as a
from ...schema.patterns import linear
from ..languages import python as py
from ..python.checks import indented
from .phrases import Wording

RUNTIME = "..._runtime"
NO_SOURCE = py.string("")

_General: TypeAlias = (
    a.Typed
    | a.Among
    | a.Link
    | a.Instance
    | a.Closed
    | a.Every
    | a.Some
    | a.One
    | a.Fails
    | a.When
    | a.Advised
)
_OfKind: TypeAlias = (
    a.Limit | a.Count | a.Matches | a.Format | a.Has | a.Unique | a.Prefix | a.OfValues
)

_Simple: TypeAlias = a.Typed | a.Among | a.Limit | a.Count | a.Matches | a.Format | a.Has

_CLASSES = {"object": "dict", "array": "list", "string": "str", "boolean": "bool"}
_OPERATORS = {"minimum": ">=", "exclusiveMinimum": ">", "maximum": "<=", "exclusiveMaximum": "<"}
_NULL = a.Typed(("null",))
_MAX_INLINE = 4
"""What nests deeper gets a function of its own, as Python limits the nesting of blocks."""


class Site(NamedTuple):
    """The expressions, at some point of a function, that statements work with."""

    source: str
    value: str = "value"
    at: str = "at"
    report: str = "report"
    depth: int = 0
    kind: str = ""
    """What the value is known to be."""

    def local(self, stem: str) -> str:
        return f"{stem}{self.depth + 1 if self.depth else ''}"

    def below(self, step: str, value: str = "") -> "Site":
        item = value or self.local("item")
        return self._replace(value=item, at=f"({self.at}, {step})", depth=self.depth + 1, kind="")


def is_tag(assertion: a.Assertion) -> bool:
    """Whether it gives a key one fixed value, which is how alternatives are told apart."""
    parts = a.conjuncts(assertion.of) if isinstance(assertion, a.Member) else ()
    return any(isinstance(part, a.Among) and len(part.texts) == 1 for part in parts)


def _rank(assertion: a.Assertion) -> int:
    """A trial among alternatives ends on the first fault, so the telling ones come first."""
    if isinstance(assertion, a.Unevaluated):
        return 3
    return 0 if is_tag(assertion) else 1 if isinstance(assertion, a.Has) else 2


def _may_be(kind: str, known: str, typed: a.Typed | None) -> bool:
    """Whether a value can be of a kind, given the one that it is `known` to be and its type."""
    if kind == known or (typed and typed.names == (kind,)):
        return True
    return not known and (
        not typed or kind in typed.names or (kind == "number" and "integer" in typed.names)
    )


def block(head: str, body: list[str]) -> list[str]:
    return body and [head, *indented(body)]


class Statements:
    """Writes into one module of `rules._documents`."""

    def __init__(self, wording: Wording, module: py.Module) -> None:
        self._schema, self._module = wording.schema, module
        self._phrase, self._spelt_out = wording.phrase, wording.spelt_out
        self._functions: dict[tuple[a.Assertion, str], str] = {}

    def use(self, module: str, symbol: str) -> str:
        return self._module.use(f"{RUNTIME}.{module}", symbol)

    def check_of(self, iri: str) -> str:
        checks = self._module.use("..", "_documents")
        return f"{checks}.{check_name(self._schema, iri)}"

    def define(self, name: str, body: list[str], about: str = "") -> str:
        place, report = self.use("trees.reports", "Place"), self.use("trees.reports", "Report")
        parameters = [
            f"value: {self.use('values.forms', 'Json')}",
            f"at: {place}",
            f"report: {report}",
        ]
        lines = [py.call(f"def {name}", parameters, tail=" -> None:")]
        lines += [py.docstring(about)] if about else []
        self._module.blocks.append("\n".join([*lines, *indented(body or ["pass"] * (not about))]))
        return name

    def note(self, assertion: a.Assertion, function: str) -> None:
        """That a function checks an assertion, for whoever needs its verdict and not its words."""
        self._functions[assertion, NO_SOURCE] = function

    def function(self, assertion: a.Assertion, source: str) -> str:
        """A function that checks an assertion."""
        if isinstance(assertion, a.Instance):
            return self.check_of(assertion.iri)
        if (assertion, source) not in self._functions:
            body = self.of(assertion, Site(source))
            self._functions[assertion, source] = self.define(self._module.fresh("_part"), body)
        return self._functions[assertion, source]

    def of(self, assertion: a.Assertion, site: Site) -> list[str]:
        if site.depth > _MAX_INLINE and not isinstance(assertion, a.Leaf):
            return [
                py.call(self.function(assertion, site.source), [site.value, site.at, site.report])
            ]
        return self.together([(part, site.source) for part in a.conjuncts(assertion)], site)

    def together(
        self,
        parts: Sequence[tuple[a.Assertion, str]],
        site: Site,
        *,
        beside: Sequence[a.Assertion] = (),
        members: Sequence[str] = (),
    ) -> list[str]:
        """The statements for parts, each with its source, under one test for each kind of value.

        `members` are further statements about an object, which stand for the parts `beside`.
        """
        siblings = [*beside, *(part for part, _ in parts)]
        typed = next((part for part, _ in parts if isinstance(part, a.Typed)), None)
        by_kind: dict[str, list[str]] = {"object": []} if members else {}
        later: list[str] = list(members)
        general: list[str] = []
        for part, source in sorted(parts, key=lambda each: _rank(each[0])):
            kind = kind_of(part)
            here = site._replace(source=source, kind=kind or site.kind)
            if isinstance(part, _OfKind):
                if not _may_be(kind, site.kind, typed):
                    continue
                lines = by_kind.setdefault(kind, [])
                lines = later if kind == "object" and _rank(part) > 1 else lines
                lines += self._of_kind(part, here, siblings)
            elif part is not typed:
                general += self._general(part, here)
        lines = []
        by_kind.get("object", []).extend(later)
        for kind, body in by_kind.items():
            if kind == site.kind or (typed and typed.names == (kind,)):
                lines += body
            elif _may_be(kind, site.kind, typed):
                lines += block(f"if {self._is(kind, site.value)}:", body)
        lines += general
        if not typed or typed.names == (site.kind,):
            return lines
        source = next(source for part, source in parts if part is typed)
        fail = self.fail("datatype", site._replace(source=source), typed)
        return self._unless(typed, site, fail) + block("else:", lines)

    def fail(
        self, code: str, site: Site, expected: a.Assertion | str, choices: str = ""
    ) -> list[str]:
        words = expected if isinstance(expected, str) else self._phrase(expected)
        arguments = [py.string(code), site.at, site.value, py.string(words), site.source]
        return [py.call(f"{site.report}.fail", [*arguments, *filter(None, [choices])])]

    def strings(self, stem: str, texts: Iterable[str]) -> str:
        listed = py.call("frozenset(", [*map(py.string, texts)], ends="[]", tail=")")
        return self._module.constant(stem, listed.replace("frozenset([])", "frozenset[str]()"))

    def _is(self, kind: str, value: str) -> str:
        if kind in _CLASSES:
            return f"isinstance({value}, {_CLASSES[kind]})"
        return (
            f"({value} is None)"
            if kind == "null"
            else f"{self.use('trees.values', 'is_' + kind)}({value})"
        )

    def pattern(self, regex: str) -> str:
        return self._module.constant("_PATTERN", py.string(linear(regex)))

    def matches(self, regex: str, text: str) -> str:
        return f"{self.use('values.facets', 'matcher')}({self.pattern(regex)})({text})"

    def _choices(self, among: a.Among) -> str:
        values = [*map(from_text, among.texts)]
        texts = [value for value in values if isinstance(value, str)]
        return self.strings("_CHOICES", texts) if len(texts) == len(values) else ""

    def _test(self, assertion: _Simple, site: Site) -> str:
        """That a simple assertion holds of a value of its kind, fit to stand after `not`."""
        value = site.value
        match assertion:
            case a.Typed(names):
                classes = [_CLASSES[name] for name in names if name in _CLASSES]
                tests = [self._is(n, value) for n in names if n not in _CLASSES or not classes[1:]]
                tests += [f"isinstance({value}, ({', '.join(classes)}))"] * bool(classes[1:])
                return tests[0] if len(tests) == 1 else f"({' or '.join(tests)})"
            case a.Among(texts):
                if choices := self._choices(assertion):
                    return f"(isinstance({value}, str) and {value} in {choices})"
                listed = py.string(f"[{', '.join(texts)}]")
                known = self._module.constant(
                    "_VALUES", f"{self.use('trees.values', 'identities')}({listed})"
                )
                return f"({self.use('trees.values', 'identity')}({value}) in {known})"
            case a.Limit("multipleOf", number):
                return f"{self.use('trees.values', 'is_multiple')}({value}, {py.string(number)})"
            case a.Limit(name, number) if number.lstrip("-").isdigit() and len(number) < 16:
                return f"({value} {_OPERATORS[name]} {number})"
            case a.Limit(name, number):
                digits = number if number.lstrip("-").isdigit() else py.string(number)
                limit = f"{self._module.use('decimal', 'Decimal')}({digits})"
                return f"({self.use('trees.values', 'exact')}({value}) {_OPERATORS[name]} {limit})"
            case a.Count(name, count):
                return f"(len({value}) {'>=' if name[:3] == 'min' else '<='} {count})"
            case a.Matches(regex):
                return self.matches(regex, value)
            case a.Format(name):
                return f"{self.use('trees.formats', 'has_format')}({value}, {py.string(name)})"
            case a.Has(key):
                return f"({py.string(key)} in {value})"
            case _:
                assert_never(assertion)

    def holds(self, assertion: a.Assertion, site: Site) -> str:
        """That any assertion holds."""
        return self._inline(assertion, site) or (
            f"{site.report}.passes({self.function(assertion, site.source)}, {site.value})"
        )

    def _inline(self, assertion: a.Assertion, site: Site) -> str:
        """The same with no trial, if each of its parts is simple."""
        parts = [part for part in a.conjuncts(assertion) if isinstance(part, _Simple)]
        if not parts or len(parts) < len(a.conjuncts(assertion)):
            return ""
        typed = [part.names for part in parts if isinstance(part, a.Typed)]
        tests: list[str] = []
        for part in sorted(parts, key=lambda part: not isinstance(part, a.Typed)):
            kind, test = kind_of(part), self._test(part, site)
            is_known = kind in ("", site.kind) or (kind,) in typed
            tests.append(test if is_known else f"(not {self._is(kind, site.value)} or {test})")
        return tests[0] if len(tests) == 1 else f"({' and '.join(tests)})"

    def _unless(self, assertion: _Simple, site: Site, body: list[str]) -> list[str]:
        return block(f"if {_negated(self._test(assertion, site))}:", body)

    def _general(self, part: _General, site: Site) -> list[str]:
        value, report = site.value, site.report
        inner = site._replace(depth=site.depth + 1)
        match part:
            case a.Typed():
                return self._unless(part, site, self.fail("datatype", site, part))
            case a.Among():
                return self._unless(
                    part, site, self.fail("one-of", site, part, self._choices(part))
                )
            case a.Instance(iri):
                return [py.call(self.check_of(iri), [value, site.at, report])]
            case a.Every():
                return self.of(part, inner)
            case a.Some(()):
                return self.fail("forbidden-value", site, "given")
            case a.Some((first, second)) if first is _NULL:
                return block(f"if {value} is not None:", self.of(second, site))
            case a.Some(parts) | a.One(parts):
                options = py.call("", [self.function(p, site.source) for p in parts], ends="[]")
                method = "some" if isinstance(part, a.Some) else "one"
                words = py.string(self._phrase(part))
                options = options.replace("\n", "\n" + py.INDENT)
                trial = py.call(f"{report}.{method}", [options, value, site.at, words, site.source])
                needed = self._needs_trial(part, site)
                return block(f"if {needed}:", [trial]) if needed else [trial]
            case a.Fails(of):
                return block(
                    f"if {_bare(self.holds(of, site))}:", self.fail("forbidden-value", site, of)
                )
            case a.When(condition, then, otherwise):
                return self.either(condition, site, self.of(then, inner), self.of(otherwise, inner))
            case a.Advised(of):
                return self.of(of, site._replace(report=f"{report}.lenient"))
            case a.Link() | a.Closed():  # The one always holds, and the other has been spelt out.
                return []
            case _:
                assert_never(part)

    def _needs_trial(self, part: a.Some | a.One, site: Site) -> str:
        """That the simple alternatives do not settle it, if they can."""
        options = map(self._spelt_out, part.parts)
        tests = [
            "" if any(map(is_long_list, a.conjuncts(o))) else self._inline(o, site) for o in options
        ]
        if isinstance(part, a.One):
            return f"{' + '.join(tests)} != 1" if all(tests) else ""
        return " and ".join(map(_negated, filter(None, tests)))

    def either(
        self, condition: a.Assertion, site: Site, then: list[str], otherwise: list[str]
    ) -> list[str]:
        if not then and not otherwise:
            return []
        test = self.holds(condition, site)
        if not then:
            return block(f"if {_negated(test)}:", otherwise)
        return block(f"if {_bare(test)}:", then) + block("else:", otherwise)

    def _of_kind(self, part: _OfKind, site: Site, siblings: Sequence[a.Assertion]) -> list[str]:
        """The statements about a value that is known to be of the part's own kind."""
        value = site.value
        key, index, item = site.local("key"), site.local("index"), site.local("item")
        members, items = (
            f"for {key}, {item} in {value}.items():",
            f"for {index}, {item} in enumerate({value}",
        )
        match part:
            case a.Limit() | a.Count() | a.Matches() | a.Format():
                return self._unless(part, site, self.fail(_code(part), site, part))
            case a.Has(name):
                wanted = (p.of for p in siblings if isinstance(p, a.Member) and p.key == name)
                words = next((self._phrase(of) for of in wanted if of is not a.ALWAYS), "")
                return self._unless(
                    part, site, self.fail("missing", site.below(py.string(name), value), words)
                )
            case a.Member(name, of):
                body = self.of(of, site.below(py.string(name)))
                fetch = f"{item} = {value}[{py.string(name)}]"
                return block(f"if {py.string(name)} in {value}:", body and [fetch, *body])
            case a.MatchingMembers(regex, of):
                body = self.of(of, site.below(key))
                return body and block(members, block(f"if {self.matches(regex, key)}:", body))
            case a.OtherMembers(keys, regexes, of):
                known = self.strings("_KEYS", keys) if keys else ""
                if not (body := self.other(of, site.below(key), known)):
                    return []
                tests = [f"{key} not in {known}"] * bool(keys)
                tests += [f"not {self.matches(regex, key)}" for regex in regexes]
                return block(members, block(f"if {' and '.join(tests)}:", body) if tests else body)
            case a.Keys(of):
                name = site.local("name")
                return block(
                    f"for {name} in {value}:",
                    self.of(of, site.below(name, name)._replace(kind="string")),
                )
            case a.Keyed(identifier, short, of):
                arguments = [item, py.string(identifier), key, *[py.string(short)] * bool(short)]
                whole = py.call(f"{item} = {self.use('trees.values', 'with_key')}", arguments)
                return block(members, [whole, *self.of(of, site.below(key))])
            case a.Prefix(parts):
                bodies = [self.of(of, site.below(str(n))) for n, of in enumerate(parts)]
                return [
                    line
                    for n, body in enumerate(bodies)
                    for line in block(
                        f"if len({value}) > {n}:", body and [f"{item} = {value}[{n}]", *body]
                    )
                ]
            case a.Items(of, start):
                rest = f"[{start}:], {start}" if start else ""
                return block(f"{items}{rest}):", self.of(of, site.below(index)))
            case a.Contains(of, least, most):
                count, words = (
                    site.local("count"),
                    f"that {'is' if least == 1 else 'are'} {self._phrase(of)}",
                )
                test = _bare(self.holds(of, site.below(index)))
                lines: list[str] = []
                for limit, name, operator in (
                    (least or None, "minItems", "<"),
                    (most, "maxItems", ">"),
                ):
                    if limit is not None:
                        bound = a.Count("minItems" if name == "minItems" else "maxItems", limit)
                        fail = self.fail(_code(bound), site, f"{self._phrase(bound)} {words}")
                        lines += block(f"if {count} {operator} {limit}:", fail)
                return lines and [f"{count} = sum({test} for {item} in {value})", *lines]
            case a.Unique(keys):
                by = [py.call("", [*map(py.string, keys)], ends="[]")] * bool(keys)
                repeats = f"{self.use('trees.values', 'repeated')}({', '.join([value, *by])})"
                words = f"the {' and '.join(keys)} of " * bool(keys) + "an earlier item"
                fail = self.fail("duplicate-value", site.below(index, f"{value}[{index}]"), words)
                return block(f"for {index} in {repeats}:", fail)
            case a.Unevaluated(within, of):
                seen, step = site.local("seen"), key if within == "object" else index
                others = a.Every((*(p for p in siblings if not isinstance(p, a.Unevaluated)),))
                body = (
                    self.other(of, site.below(step))
                    if within == "object"
                    else self.of(of, site.below(step))
                )
                loop = members if within == "object" else f"{items}):"
                first = [f"{seen} = set[str | int]()", *self._evaluated(others, site, seen)]
                return body and [*first, *block(loop, block(f"if {step} not in {seen}:", body))]
            case _:
                assert_never(part)

    def other(self, of: a.Assertion, site: Site, known: str = "") -> list[str]:
        """About the value of a key that is none of those `known`."""
        return self.fail("unknown-field", site, "", known) if of is a.NEVER else self.of(of, site)

    def _evaluated(self, assertion: a.Assertion, site: Site, seen: str) -> list[str]:
        """The statements that add to `seen` the keys or positions that an assertion looks at."""
        value = site.value

        def of(part: a.Assertion) -> list[str]:
            return self._evaluated(part, site, seen)

        match assertion:
            case a.Instance(iri):
                return of(self._schema.whole(iri))
            case a.Every(parts):
                keys = [py.string(p.key) for p in parts if isinstance(p, a.Member)]
                named = [py.call(f"{seen}.update(", keys, ends="[]", tail=")")] if keys else []
                rest = (line for p in parts if not isinstance(p, a.Member) for line in of(p))
                return [*(named if site.kind == "object" else []), *rest]
            case a.Some(parts) | a.One(parts):
                return [line for part in parts for line in self.either(part, site, of(part), [])]
            case a.When(condition, then, otherwise):
                return self.either(condition, site, of(condition) + of(then), of(otherwise))
            case a.Advised(part):
                return of(part)
            case _ if kind_of(assertion) != site.kind:
                return []
            case a.Member(key):
                return [f"{seen}.add({py.string(key)})"]
            case a.MatchingMembers(regex):
                return [f"{seen}.update(each for each in {value} if {self.matches(regex, 'each')})"]
            case a.Prefix(parts):
                return [f"{seen}.update(range({len(parts)}))"]
            case a.Contains(part):
                test = _bare(self.holds(part, site.below("n", "each")))
                return [f"{seen}.update(n for n, each in enumerate({value}) if {test})"]
            case a.OtherMembers() | a.Items() | a.Unevaluated():
                return [
                    f"{seen}.update({value if site.kind == 'object' else f'range(len({value}))'})"
                ]
            case _:
                return []


def check_name(schema: DocumentSchema, iri: str) -> str:
    return f"verify_{schema.model.schema.classes[iri].names.snake}"


def _code(part: a.Limit | a.Count | a.Matches | a.Format) -> str:
    if isinstance(part, a.Count):
        return "length" if "Length" in part.name else f"{part.name[:3]}-count"
    return (
        "bounds"
        if isinstance(part, a.Limit)
        else "pattern"
        if isinstance(part, a.Matches)
        else "format"
    )


def _bare(test: str) -> str:
    return test[1:-1] if test[0] == "(" else test


def _negated(test: str) -> str:
    if test[0] == "(" and " and " not in test and " or " not in test:
        for sign, opposite in _OPPOSITES.items():
            left, found, right = test[1:-1].rpartition(f" {sign} ")
            if found:
                return f"{left} {opposite} {right}"
    return f"not {test}"


_OPPOSITES = {"in": "not in", "is": "is not", ">=": "<", ">": "<=", "<=": ">", "<": ">="}
