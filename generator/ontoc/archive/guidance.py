"""What a domain says beside its ontology: its rules, prompts and skills."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ..config import RULES
from ..runtime.agents.guidance import FOLDERS, parse_guide
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.text import read_text

MAX_BYTES = 4 << 20

_PROSE = (".md", ".markdown", ".txt", ".j2", ".jinja", ".prompt", ".yaml", ".yml")
_PRIVATE_NAME = re.compile(r"(?i)\b(?:bindings?|credentials?|secrets?|entities)\.(?:ya?ml|txt)$")
_CREDENTIAL = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY"
    r"|://[^\s:/@]{1,100}:(?![$<{*]|pass(?:word)?@)[^\s/@]{1,200}@"
    r"|\b(?:AKIA[0-9A-Z]{16}|gh[pousr]_\w{36}|github_pat_\w{22}|glpat-[\w-]{20}"
    r"|sk-(?:ant-|proj-)[\w-]{20}|sk-[A-Za-z0-9]{32}|xox[abp]-[0-9][\w-]{10}|pypi-AgE[\w-]{30})"
)


def is_guidance(name: str) -> bool:
    """Whether a path is that of rules, or of a prompt or a skill in text."""
    path = PurePosixPath(name)
    return name == RULES or (
        not re.search(r"[\\:\x00-\x1f]", name)
        and path.parts[0] in FOLDERS
        and path.suffix.lower() in _PROSE
        and not any(part.startswith(".") for part in path.parts)
        and not _PRIVATE_NAME.search(path.name)
    )


def read_guidance(folder: Path) -> tuple[dict[str, bytes], list[Diagnostic]]:
    """A project's guidance by path, and a warning for each file that lies among it and is none."""
    files: dict[str, bytes] = {}
    warnings: list[Diagnostic] = []
    found = (path for name in FOLDERS for path in sorted((folder / name).rglob("*")))
    for path in (folder / RULES, *found):
        name = path.relative_to(folder).as_posix()
        linked = path.resolve() != folder.resolve() / name
        if path.name.startswith(".") or not (linked or path.is_file()):
            continue
        if linked or not is_guidance(name):
            cause = "it is left out, as a link" if linked else "it is left out, as no prose"
            fix = f"prompts and skills are plain files that end in {', '.join(_PROSE)}"
            warnings.append(Diagnostic("left-out", str(path), cause, fix, "warning"))
        else:
            hold_size(path.stat().st_size, path)
            files[name] = read_text(path).replace("\r\n", "\n").encode()
            if name != RULES:
                parse_guide(name, files[name].decode(), path)
    refuse_credentials({str(folder / name): content for name, content in files.items()})
    return files, warnings


def hold_size(size: int, place: object) -> None:
    if size > MAX_BYTES:
        cause = f"rules, a prompt or a skill may have {MAX_BYTES >> 20} MB, and this has more"
        raise refusal("too-large", place, cause)


def refuse_credentials(files: Mapping[str, bytes]) -> None:
    """Stop at what is plainly a key or a password, without repeating it."""
    cause, fix = "this looks like a credential, and would be shipped", "take it out"
    problems = [
        Diagnostic("credential", f"{place}:{number}", cause, fix)
        for place, content in files.items()
        for number, line in enumerate(content.decode().split("\n"), start=1)
        if _CREDENTIAL.search(line)
    ]
    if problems:
        raise InputError(*problems)
