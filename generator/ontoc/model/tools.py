"""Which tools an ontology has."""

from dataclasses import dataclass
from typing import TypeAlias

from ..schema.spelling import shortened
from ..schema.terms import digest
from .fields import Field
from .resolve import ClassModel, Model


@dataclass(frozen=True, slots=True)
class Create:
    name: str
    of: ClassModel


@dataclass(frozen=True, slots=True)
class Link:
    name: str
    field: Field


@dataclass(frozen=True, slots=True)
class Update:
    name: str
    field: Field
    of: ClassModel | None
    """The class that declares or narrows the property, if any class has it."""


Tool: TypeAlias = Create | Link | Update


def tools_of(model: Model) -> list[Tool]:
    """The generated tools, by name."""
    tools: dict[str, Tool] = {}

    def named(name: str, *terms: str) -> str:
        # `A_b` with `c` and `A` with `b_c` spell one name.
        name = shortened(name)
        return shortened(f"{name}_{digest(' '.join(terms), 3)}") if name in tools else name

    hosted: set[str] = set()
    for iri in model.schema.classes:
        of = model.classes[iri]
        name = named(f"create_{of.term.names.portable}", iri)
        tools[name] = Create(name, of)
        hosted.update(of.declared)
        for path in of.declared:
            field = of.fields[path]
            name = named(
                f"update_{of.term.names.portable}_{field.property.term.names.portable}", iri, path
            )
            tools[name] = Update(name, field, of)
    for iri, field in model.anywhere.items():
        portable = field.property.term.names.portable
        if field.property.form.references and not field.property.term.inlined:
            name = named(f"link_{portable}", iri)
            tools[name] = Link(name, field)
        if field.property.hosts is None or iri not in hosted:
            name = named(f"update_any_{portable}", iri)
            tools[name] = Update(name, field, None)
    return [tools[name] for name in sorted(tools)]
