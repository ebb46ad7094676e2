"""Type annotations for fields, properties and tool arguments."""

from collections import Counter
from decimal import Decimal

from ...model.fields import Field
from ...model.resolve import Model
from ...model.types import ValueType, value_type
from ...runtime.values import iris
from ...runtime.values.forms import Form
from ...runtime.values.terms import Literal
from ...schema import expressions as ex
from ...schema.terms import Described
from ..languages import python as py
from .packages import stem

RUNTIME = ".._runtime"
_LIMITS = {
    "minInclusive": "ge",
    "minExclusive": "gt",
    "maxInclusive": "le",
    "maxExclusive": "lt",
    "minLength": "min_length",
    "maxLength": "max_length",
}
_TEXT = ("String", "LangString")
_NO_DEPRECATION = "# pyright: reportDeprecated=false\n# mypy: disable-error-code=deprecated"


class Symbols:
    """Where each model and named datatype of a package lives."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.modules: dict[str, str] = {}
        uses: Counter[str] = Counter()
        for iri, each in model.schema.classes.items():
            name = "_" + stem(each.names.snake)
            uses[name] += 1
            self.modules[iri] = name if uses[name] == 1 else f"{name}__{uses[name]}"
        self.datatypes: dict[str, tuple[ValueType, Form]] = {}
        self.aliases: dict[ValueType, str] = {}
        for term in model.schema.datatypes.values():
            values = model.logic.values.of(model.logic.expand(term.definition))
            form = Form(values.datatypes() or (iris.ANY_LITERAL,), references=False)
            typed = value_type(values if values.data else model.logic.values.of(ex.LITERAL), form)
            self.datatypes[term.iri] = typed, form
            if typed.choices or typed.facets:
                self.aliases.setdefault(typed, term.names.json)


class Annotations:
    """Writes annotations into one module, which lies in the package's `folder`."""

    def __init__(self, symbols: Symbols, module: py.Module, folder: str, own: str = "") -> None:
        self._symbols = symbols
        self._module = module
        self._folder = folder
        self._own = own
        self._runtime = RUNTIME if folder else "._runtime"

    def runtime(self, module: str, symbol: str) -> str:
        return self._module.use(f"{self._runtime}.{module}", symbol)

    def note_use(self, term: Described) -> None:
        """The ontology's own uses of a deprecated class are nothing that a user could mend."""
        if term.deprecated and _NO_DEPRECATION not in self._module.directives:
            self._module.directives.append(_NO_DEPRECATION)

    def mark(self, term: Described, name: str) -> str:
        """The decorator that marks something of this name as deprecated, on a line of its own."""
        marker = self.runtime("models.deprecation", "deprecated")
        return py.call(f"@{marker}", [deprecation_text(term, name)])

    def model(self, iri: str, *, in_types: bool = False) -> str:
        """The local name of a class's model."""
        term = self._symbols.model.schema.classes.get(iri)
        if term is None:
            return self.runtime("models.entity", "Entity")
        self.note_use(term)
        if iri == self._own:
            return term.names.json
        source = f".{self._symbols.modules[iri]}" if self._folder == "models" else "..models"
        use = self._module.use_in_types if in_types else self._module.use
        return use(source, term.names.json)

    def reference(self, classes: tuple[str, ...], *, inlined: bool = False) -> str:
        generic = (
            self.runtime("models.references", "Inlined")
            if inlined
            else self.runtime("values.refs", "Ref")
        )
        if iris.THING in classes or not classes:
            return f"{generic}[{self.model(iris.THING)}]"
        return f"{generic}[{py.string(self._union(classes))}]"

    def _union(self, classes: tuple[str, ...]) -> str:
        return " | ".join(self.model(iri, in_types=True) for iri in classes)

    def static(self, typed: ValueType, *, inlined: bool = False) -> str:
        """The type of one value, as a type checker sees it."""
        if self._folder and typed in self._symbols.aliases:
            return self._module.use("..datatypes", self._symbols.aliases[typed])
        if typed.choices:
            choices = (
                py.string(each) if isinstance(each, str) else str(each) for each in typed.choices
            )
            return f"{self._module.use('typing', 'Literal')}[{', '.join(choices)}]"
        names = ("Text", *typed.names[2:]) if typed.names[:2] == _TEXT else typed.names
        members = [self._xsd(name) for name in names]
        if typed.classes or not members:
            members.append(self.reference(typed.classes, inlined=inlined and not typed.mixed))
        return " | ".join(members)

    def validated(self, typed: ValueType, form: Form, *, inlined: bool = False) -> str:
        """The type of one value, with what pydantic needs to enforce it."""
        static = self.static(typed, inlined=inlined)
        if self._folder and typed in self._symbols.aliases:
            return static
        if typed.mixed:
            is_text = form.datatypes == (iris.STRING, iris.LANG_STRING) and not form.references
            if is_text and typed.names == _TEXT:
                return static
            arguments = [py.string(_short(iri)) for iri in form.datatypes]
            if form.references:
                names = (
                    self._symbols.model.name(iri) for iri in typed.classes if iri != iris.THING
                )
                arguments.append(f"references={py.string(' | '.join(names))}")
            marker = f"{self.runtime('models.references', 'mixed')}({', '.join(arguments)})"
        elif typed.lexical:
            marker = f"{self._xsd('lexical')}({py.string(typed.lexical)})"
        elif typed.facets:
            limits = (self._limit(facet, typed.names[0]) for facet in typed.facets)
            marker = f"{self._xsd('Facets')}({', '.join(limits)})"
        elif typed.choices and typed.names == ("Integer",):
            marker = self._xsd("WHOLE")
        else:
            return static
        return f"{self._module.use('typing', 'Annotated')}[{static}, {marker}]"

    def field(self, field: Field) -> str:
        term = field.property.term
        value = self.validated(field.type, field.property.form, inlined=term.inlined)
        if not field.plural:
            return value if field.at_least else f"{value} | None"
        counts = [f"at_least={field.at_least}"] * bool(field.at_least)
        counts += [f"at_most={field.at_most}"] * (field.at_most is not None)
        if not counts:
            return f"{self.runtime('models.plural', 'Many')}[{value}]"
        count = f"{self.runtime('models.plural', 'Count')}({', '.join(counts)})"
        return f"{self._module.use('typing', 'Annotated')}[{self.sequence(value)}, {count}]"

    def sequence(self, item: str) -> str:
        return f"{self._module.use('collections.abc', 'Sequence')}[{item}]"

    def _xsd(self, name: str) -> str:
        return f"{self.runtime('models', 'xsd')}.{name}"

    def _limit(self, facet: ex.Facet, kind: str) -> str:
        match facet:
            case ex.Bound(name, value):
                return f"{_LIMITS[name]}={number(value, self._module, exact=kind == 'Decimal')}"
            case ex.Size(size, count):
                return f"{_LIMITS[size]}={count}"
            case ex.Pattern(regex):
                return f"pattern={py.string(regex)}"
            case ex.Language():
                raise AssertionError("pydantic has no facet for a language")


def _short(datatype: str) -> str:
    namespace, name = iris.split(datatype)
    return {iris.XSD: "xsd:", iris.RDF: "rdf:"}.get(namespace, namespace) + name


def deprecation_text(term: Described, name: str) -> str:
    return py.string(f"{name} is deprecated. {term.deprecated}")


def number(literal: Literal, module: py.Module, *, exact: bool = False) -> str:
    """A numeric literal as a Python expression. If `exact`, it is a `Decimal` even when whole."""
    value = literal.value
    if isinstance(value, float):
        return repr(value) if abs(value) < float("inf") else f'float("{value}")'
    if not isinstance(value, int | Decimal):
        return f"{module.use('fractions', 'Fraction')}({py.string(str(value))})"
    if value != int(value):
        return f"{module.use('decimal', 'Decimal')}({py.string(format(value, 'f'))})"
    return f"{module.use('decimal', 'Decimal')}({int(value)})" if exact else str(int(value))
