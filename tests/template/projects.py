"""A repository of this checkout's template and compiler, and projects copied from it."""

import shutil

from tests.release.pairs import git
from tests.support import ROOT

PARTS = (
    *("copier.yml", "copier-template", "generator", "pyproject.toml", "README.md", "LICENSE"),
    *(".gitignore", "hatch_build.py", "package.json"),
)


def repository(folder, parts=PARTS):
    """It holds the files as they are now, committed or not."""
    folder.mkdir(exist_ok=True)
    for part in parts:
        if (ROOT / part).is_dir():
            shutil.copytree(
                ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / part, folder / part)
    git(folder, "init")
    commit(folder)
    return folder


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Change")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
