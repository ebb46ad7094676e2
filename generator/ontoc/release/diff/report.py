"""A diff as text, as JSON, and as a section of a changelog."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from ...runtime.checking.violations import Violation
from ...runtime.commands import counted
from ...schema.terms import Schema
from ..versions import bump_between, least_version
from .changes import Bump, Change, Kind, Party, least_bump

FORMAT = 1

_WHO = {
    Party.DATA: "stored data",
    Party.PYTHON: "Python callers",
    Party.TOOLS: "tool callers",
    Party.READERS: "readers",
}
_SECTIONS = {Bump.MAJOR: "Breaking", Bump.MINOR: "Compatible", Bump.PATCH: "Other"}


@dataclass(frozen=True)
class Report:
    old: Schema
    new: Schema
    changes: Sequence[Change]
    entities: Mapping[str, Sequence[Violation]] | None = None
    """Those that would stop conforming, if any data was given."""

    @property
    def bump(self) -> Bump:
        return least_bump(self.changes)

    @property
    def version(self) -> str:
        """The new side's version if it announces the changes, or else the least that would."""
        enough = bump_between(self.old.version, self.new.version) >= self.bump
        return self.new.version if enough else least_version(self.old.version, self.bump)

    def json(self) -> dict[str, object]:
        report: dict[str, object] = {
            "format": FORMAT,
            "bump": str(self.bump),
            "old": self.old.version,
            "new": self.new.version,
            "least_version": least_version(self.old.version, self.bump) if self.changes else None,
            "changes": [
                {
                    "id": change.kind.id,
                    "bump": str(change.bump),
                    "breaks": list(change.breaks),
                    "subject": change.subject,
                    "term": change.term or None,
                    "message": f"{change.kind.heading}: {change}",
                }
                for change in self.changes
            ],
        }
        if self.entities is not None:
            report["entities"] = [
                {"id": iri, "violations": [each.to_json() for each in violations]}
                for iri, violations in self.entities.items()
            ]
        return report

    def text(self) -> str:
        lines: list[str] = []
        for title, groups in self._sections():
            lines += [title.upper(), ""]
            for group in groups:
                lines.append(f"{group[0].kind.heading} [{group[0].kind.id}]{_whom(group[0])}")
                if any(change.detail for change in group):
                    lines += [f"  {_line(str(change))}" for change in group]
                else:
                    names = ", ".join(change.subject for change in group)
                    lines += textwrap.wrap(
                        names,
                        100,
                        initial_indent="  ",
                        subsequent_indent="  ",
                        break_on_hyphens=False,
                    )
                lines.append("")
        if self.entities is not None:
            lines.append(self._data_verdict() + (":" if self.entities else "."))
            for iri, violations in self.entities.items():
                lines += [f"  {iri}", *(f"    {v.message} [{v.code}]" for v in violations)]
            lines.append("")
        return "\n".join([*lines, self._verdict()])

    def changelog(self) -> str:
        lines = [f"## {self.version}", ""]
        for title, groups in self._sections():
            lines += [f"### {title}", ""]
            for group in groups:
                lines.append(f"- {group[0].kind.heading}{_whom(group[0])}")
                if any(change.detail for change in group):
                    lines += [f"  - {_markdown(str(change))}" for change in group]
                else:
                    lines[-1] += ": " + ", ".join(_markdown(change.subject) for change in group)
            lines.append("")
        if self.entities is not None:
            lines += [f"{self._data_verdict()}.", ""]
        return "\n".join(lines if self.changes else [*lines, "No changes."]).rstrip()

    def _sections(self) -> Iterator[tuple[str, list[list[Change]]]]:
        order = list(Kind).index
        for bump, changes in groupby(self.changes, key=lambda change: change.bump):
            ordered = sorted(changes, key=lambda change: (order(change.kind), change.breaks))
            groups = groupby(ordered, key=lambda change: (change.kind, change.breaks))
            yield _SECTIONS[bump], [list(group) for _, group in groups]

    def _data_verdict(self) -> str:
        return f"{counted(len(self.entities or ()), 'entity', 'entities')} would stop conforming"

    def _verdict(self) -> str:
        if not self.changes:
            return "No changes."
        breaking = sum(change.bump == Bump.MAJOR for change in self.changes)
        least = least_version(self.old.version, self.bump)
        return (
            f"{counted(len(self.changes), 'change')}, {breaking:,} breaking. "
            f"Least bump: {self.bump}, from {self.old.version} to {least}."
        )


def _whom(change: Change) -> str:
    return f" (breaks {', '.join(_WHO[party] for party in change.breaks)})" if change.breaks else ""


def _line(text: str) -> str:
    return " ".join(text.split())


def _markdown(text: str) -> str:
    """The ontology's own words, as no markup."""
    return re.sub(r"[\\`*\[\]<>&~|#@]|\b_|_\b", r"\\\g<0>", _line(text))
