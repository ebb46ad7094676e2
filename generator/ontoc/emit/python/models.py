"""The `models` package: a module for each class, so that importing one costs only its own."""

from functools import partial

from ...model.fields import Field
from ...model.resolve import ClassModel
from ...runtime.values import iris
from ..languages import python as py
from ..phrases import summary
from .annotations import RUNTIME, Annotations, Symbols, deprecation_text
from .packages import lazy_package


def model_files(symbols: Symbols) -> dict[str, str]:
    classes = symbols.model.classes
    files = {
        f"models/{symbols.modules[iri]}.py": _module(each, symbols) for iri, each in classes.items()
    }
    exported = {each.term.names.json: symbols.modules[iri] for iri, each in classes.items()}
    return files | lazy_package("models/", "A model for each class of the ontology.", exported)


def _module(model: ClassModel, symbols: Symbols) -> str:
    term, name = model.term, model.term.names.json
    fields = sorted((model.fields[path] for path in model.declared), key=_required_first)
    # A reference names its class in quotes, and is looked up by that name: so no alias for those.
    referred = {iri for field in fields for iri in field.type.classes if iri != iris.THING}
    module = py.Module(
        f"The model of {term.iri}.", [name, *(f.property.term.names.snake for f in fields)]
    )
    write = Annotations(symbols, module, "models", own=term.iri)
    for iri in sorted(referred):
        write.model(iri, in_types=True)
    bases = [write.model(iri) for iri in model.bases or [iris.THING]]
    lines = [py.call(f"class {name}", [*bases, "frozen=True"], tail=":")]
    if fields or len(bases) > 1:
        lines.insert(0, "@" + write.runtime("models.fields", "with_fields"))
    if term.deprecated:
        write.note_use(term)
        lines.insert(0, write.mark(term, name))
    lines += [py.docstring(summary(term) or name), "", f"    class_iri = {py.string(term.iri)}"]
    inherited = symbols.model.classes[model.bases[0]].checked if model.bases else frozenset[str]()
    if model.checked != inherited:
        names = [py.string(each) for each in sorted(model.checked)]
        lines.append(py.call("checked_fields = frozenset(", names, py.INDENT, "{}", ")"))
    takes_units = symbols.model.units.are_named_in
    if takes_units(term.iri, model.fields) and not any(
        takes_units(base, symbols.model.classes[base].fields) for base in model.bases
    ):
        lines.append(f"    _units = {write.runtime('units.models', 'units_by_name')}()")
    lines += [""] * bool(fields) + [_field(field, write, module) for field in fields]
    module.blocks.append("\n".join(lines))
    return module.text()


def _required_first(field: Field) -> tuple[bool, str]:
    return not field.at_least, field.property.term.names.snake


def _field(field: Field, write: Annotations, module: py.Module) -> str:
    term = field.property.term
    key, attribute, _ = term.names
    default = None if field.at_least else "()" if field.plural else "None"
    head = f"{attribute}: {write.field(field)} = "
    if term.deprecated:
        mark = partial(write.runtime, "models.deprecation")
        parts = [
            f"{mark('Deprecated')}[{write.field(field)}]",
            f"{mark('deprecation')}({deprecation_text(term, attribute)})",
        ]
        annotated = f"{attribute}: {module.use('typing', 'Annotated')}"
        head = py.call(annotated, parts, py.INDENT, "[]", " = ").lstrip()
    return declaration(module, head, key if key != attribute else None, summary(term), default)


def declaration(
    module: py.Module, head: str, key: str | None, description: str, default: str | None
) -> str:
    """A field, given its text up to the value. One with no default is required."""
    options = [f"description={py.string(description)}"] * bool(description)
    # Even an empty `Field()` tells a type checker that a parent's default is gone.
    function, keywords = (
        (("pydantic", "Field"), ("validation_alias", "serialization_alias"))
        if default is None
        else ((f"{RUNTIME}.models.fields", "optional"), ("key",))
    )
    keys = [f"{keyword}={py.string(key)}" for keyword in keywords if key is not None]
    return py.call(
        head + module.use(*function), [*filter(None, [default]), *keys, *options], py.INDENT
    )
