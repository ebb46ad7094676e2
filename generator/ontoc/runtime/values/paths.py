"""SHACL's property paths."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

PropertyPath: TypeAlias = "str | tuple[str, tuple[PropertyPath, ...]]"
"""A predicate, or one of SPARQL's operators `/ | ^ * + ?` with its operands."""

SHACL_WORDS = {
    "|": "alternativePath",
    "^": "inversePath",
    "*": "zeroOrMorePath",
    "+": "oneOrMorePath",
    "?": "zeroOrOnePath",
}


def predicates(path: PropertyPath) -> Iterator[str]:
    if isinstance(path, str):
        yield path
    else:
        for operand in path[1]:
            yield from predicates(operand)


def as_sparql(path: PropertyPath, name: Callable[[str], str]) -> str:
    """The path in SPARQL's syntax, with `name` writing each predicate."""
    if isinstance(path, str):
        return name(path)
    operator, operands = path
    parts = [
        as_sparql(p, name) if isinstance(p, str) else f"({as_sparql(p, name)})" for p in operands
    ]
    if operator in "/|":
        return operator.join(parts)
    return operator + parts[0] if operator == "^" else parts[0] + operator


def as_turtle(path: PropertyPath, name: Callable[[str], str]) -> str:
    """The path as SHACL writes it, under the prefix `sh:`."""
    if isinstance(path, str):
        return name(path)
    operator, operands = path
    inner = " ".join(as_turtle(operand, name) for operand in operands)
    inner = f"( {inner} )" if operator in "/|" else inner
    return inner if operator == "/" else f"[ sh:{SHACL_WORDS[operator]} {inner} ]"
