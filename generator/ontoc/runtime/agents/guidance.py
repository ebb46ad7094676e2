"""A domain's prompts and skills, as they ship in its package."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import refusal
from ..files.text import read_text
from ..files.trees import parse_yaml
from ..values.forms import Json, listed
from ..vocabulary import PACKAGE

FOLDERS = ("prompts", "skills")
TASKS = ("extract", "ask")
INLINE = 8_000
"""Up to this many characters in all, skills are given whole, and not only by name."""

_FRONT = re.compile(r"\A---[ \t]*\n(.*?\n)?---[ \t]*(?:\n|\Z)", re.DOTALL)
_ARGUMENT = re.compile(r"\{\{\s*([A-Za-z_]\w*)\s*\}\}")


class Guide(NamedTuple):
    """A prompt, a skill, or a file that a skill refers to."""

    path: str
    description: str
    tasks: tuple[str, ...]
    text: str

    @property
    def name(self) -> str:
        """`prompts/ask.md` is `ask`, and `skills/triage/SKILL.md` is `skills/triage`."""
        name = str(PurePosixPath(self.path).with_suffix("")).removeprefix("prompts/")
        return re.sub(r"(?i)/skill\Z", "", name)

    @property
    def is_skill(self) -> bool:
        return self.path.startswith("skills/")

    @property
    def arguments(self) -> list[str]:
        return [] if self.is_skill else list(dict.fromkeys(_ARGUMENT.findall(self.text)))

    def filled(self, arguments: Mapping[str, str]) -> str:
        return _ARGUMENT.sub(lambda match: arguments.get(match[1], match[0]), self.text)


def parse_guide(path: str, text: str, place: object) -> Guide:
    """Read a file's front matter, where `description` and `for` count."""
    front: dict[str, Json] = {}
    is_data = path.lower().endswith((".yaml", ".yml"))
    if not is_data and (match := _FRONT.match(text)):
        # The empty line keeps the line numbers those of the file.
        tree = next(iter(parse_yaml("\n" + (match[1] or ""), place)), None)
        if isinstance(tree, dict):
            front, text = tree, text[match.end() :]
    title = next((line for line in text.split("\n") if line.strip("# \t")), "").strip("# \t")
    guide = Guide(path, " ".join(str(front.get("description") or title).split()), (), text.strip())
    if "for" in front:
        tasks = tuple(map(str, listed(front["for"])))
        if not set(tasks) <= set(TASKS):
            raise refusal("usage", place, "`for` takes extract, ask, a list of them, or []")
        return guide._replace(tasks=tasks)
    named = tuple(t for t in TASKS if re.match(rf"(?i){t}(?:ion)?(?![a-z])", guide.name))
    return guide._replace(tasks=() if guide.arguments or is_data else named or TASKS)


@cache
def guides() -> dict[str, Guide]:
    """All that the package ships, by path."""
    home = Path(import_module(PACKAGE).__file__ or "").parent
    files = (file for name in FOLDERS for file in sorted((home / name).rglob("*")))
    paths = {file.relative_to(home).as_posix(): file for file in files if file.is_file()}
    return {path: parse_guide(path, read_text(file), path) for path, file in paths.items()}


@cache
def offered() -> dict[str, Guide]:
    """The prompts and skills by name, without the files in a skill's folder."""
    everything = guides().values()
    folders = tuple(f"{g.name}/" for g in everything if g.is_skill and g.path[len(g.name)] == "/")
    return {g.name: g for g in everything if not g.name.startswith(folders)}


def guidance_for(task: str) -> str:
    """What the domain tells an agent, as a section of its instructions."""
    own = [guide for guide in offered().values() if task in guide.tasks]
    skills = [guide for guide in own if guide.is_skill]
    sections = [guide.text for guide in own if not guide.is_skill]
    if sum(len(skill.text) for skill in skills) <= INLINE:
        sections += [f"## The skill {skill.path}\n{skill.text}" for skill in skills]
    else:
        names = (f"- {skill.path}: {skill.description[:500]}" for skill in skills)
        sections.append("\n".join(("## Skills\nUse read_skill on each that applies.", *names)))
    return "\n\n".join(("# Guidance from the domain", *sections)) if sections else ""
