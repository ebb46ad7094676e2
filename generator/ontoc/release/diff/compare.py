"""All the changes from one side to the other."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...archive.guidance import is_guidance
from ...build import COMPILER
from ...config import RULES
from ...emit.project import RUNTIME
from ...identity import normal_version
from ...linkml.nodes import Node
from ...runtime.commands import counted
from ...runtime.files.text import decode
from ...runtime.files.trees import parse_json
from ..versions import bump_between
from .changes import Bump, Change, Kind, Party, merged
from .constraints import constraint_changes
from .fields import FieldComparison
from .individuals import individual_changes
from .members import member_changes
from .rules import rule_changes
from .sides import Side
from .terms import term_changes


def compare(old: Side, new: Side) -> list[Change]:
    """The changes, gravest first."""
    before, after = old.model, new.model
    changes = [
        *term_changes(before, after),
        *constraint_changes(before, after),
        *(
            member_changes(before, after)
            if after.schema.documents
            else FieldComparison(before, after).changes()
        ),
        *individual_changes(before, after),
        *rule_changes(before, after),
        *_of_runtime(old, new),
        *_of_guidance(old, new),
    ]
    if old.named and new.named and before.schema.name != after.schema.name:
        changes.append(Change(Kind.PACKAGE_RENAMED, before.package, f"now {after.package}"))
    return merged(changes or _of_the_rest(old, new))


def _of_runtime(old: Side, new: Side) -> Iterator[Change]:
    """The runtime is a part of the package's interface, so its own version counts."""
    before, after = _exports(old), _exports(new)
    yield from (Change(Kind.EXPORT_REMOVED, name) for name in before - after)
    yield from (Change(Kind.EXPORT_ADDED, name) for name in after - before)
    first, second = _compiler(old), _compiler(new)
    if first != second:
        bump = bump_between(first, second) if first and second else Bump.MAJOR
        # To go back is to lose what the later runtime added.
        if bump == Bump.NONE and bump_between(second, first) > Bump.PATCH:
            bump = Bump.MAJOR
        detail = f"was that of ontoc {first or '(unknown)'}, and is that of {second or '(unknown)'}"
        breaks = (Party.PYTHON,) if bump == Bump.MAJOR else ()
        yield Change(Kind.RUNTIME_CHANGED, RUNTIME, detail, only=breaks, least=bump)
    elif paths := [path for path in _differing(old, new) if path.startswith(f"{RUNTIME}/")]:
        yield Change(Kind.RUNTIME_CHANGED, RUNTIME, f"{counted(len(paths), 'file')} changed")


def _exports(side: Side) -> set[str]:
    return set(re.findall(r"\b(\w+) as \1\b", decode(side.files.get("__init__.pyi", b""), "")))


def _compiler(side: Side) -> str:
    if COMPILER not in side.files:
        return ""
    stamp = Node(parse_json(decode(side.files[COMPILER], COMPILER), COMPILER), COMPILER)
    return normal_version(stamp.text("ontoc", None), COMPILER)


def _differing(old: Side, new: Side) -> list[str]:
    paths = sorted({*old.files, *new.files})
    return [path for path in paths if old.files.get(path) != new.files.get(path)]


def _of_guidance(old: Side, new: Side) -> Iterator[Change]:
    for path in filter(is_guidance, set(_differing(old, new)) - {RULES}):
        how = "added" if path not in old.files else "" if path in new.files else "removed"
        yield Change(Kind.CONTENT_CHANGED, path, how)


def _of_the_rest(old: Side, new: Side) -> Iterator[Change]:
    """What differs and means the same, such as a restated axiom or the compiler's own code."""
    before, after = old.model.schema, new.model.schema
    if replace(before, name=after.name, version=after.version) != after:
        yield Change(Kind.CONTENT_CHANGED, "the schema", "it says the same in another way")
    elif before.name == after.name:
        # A version may be in quotes or not, as YAML needs.
        versions = sorted({before.version, after.version}, key=len, reverse=True)
        either = re.compile(f'"?(?:{"|".join(map(re.escape, versions))})"?'.encode())
        for path in _differing(old, new):
            first, second = (either.sub(b"", side.files.get(path, b"")) for side in (old, new))
            if first != second:
                yield Change(Kind.CONTENT_CHANGED, path)
