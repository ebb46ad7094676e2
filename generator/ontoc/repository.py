"""What git knows of a project: its version tags, and its files at an earlier revision."""

import os
import re
import subprocess
from pathlib import Path

from .runtime.errors import refusal

_VERSION_TAGS = ("v[0-9]*", "[0-9]*.*")


def tag_of_head(folder: Path) -> str:
    """The version tag on the checked-out commit, if it has one."""
    tags = (_git(folder, "tag", "--points-at", "HEAD", "--list", *_VERSION_TAGS) or "").split()
    if len(tags) > 1:
        cause = f"this commit has several version tags: {', '.join(tags)}"
        raise refusal("ambiguous-tag", folder, cause, "name one with --tag")
    return tags[0] if tags else ""


def has_edits(folder: Path) -> bool:
    """Whether the files in a folder are other than those of the checked-out commit."""
    return bool(_git(folder, "status", "--porcelain", "--untracked-files=no", "."))


def latest_tag(folder: Path) -> str:
    """The nearest version tag at or before the checked-out commit, if there is one."""
    patterns = (f"--match={pattern}" for pattern in _VERSION_TAGS)
    return _git(folder, "describe", "--tags", "--abbrev=0", *patterns) or ""


def check_out(folder: Path, revision: str, scratch: Path) -> Path:
    """Write the files of a revision into `scratch`, and give the place of `folder` there."""
    if (top := _git(folder, "rev-parse", "--show-toplevel")) is None:
        cause = f"{folder.resolve()} is in no git repository, or git is not installed"
        raise refusal("unknown-revision", f"git:{revision}", cause, "name a file or a folder")
    commit = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not commit or not re.fullmatch("[0-9a-f]+", commit):
        cause = f"the repository at {folder.resolve()} has no such revision"
        raise refusal("unknown-revision", f"git:{revision}", cause, "commit or fetch it first")
    root = Path(top)
    # With an index of its own, the checkout leaves the user's index and files as they are.
    index, tree = scratch.resolve() / "index", scratch.resolve() / "tree"
    for command in (("read-tree", commit), ("checkout-index", "--all", f"--prefix={tree}/")):
        if _git(root, *command, index=index) is None:
            raise refusal("unknown-revision", f"git:{revision}", "git could not check it out")
    return tree / folder.resolve().relative_to(root.resolve())


def _git(folder: Path, *arguments: str, index: Path | None = None) -> str | None:
    """A command's output, or `None` if it fails or there is no git."""
    environment = {**os.environ, "GIT_INDEX_FILE": str(index)} if index else None
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            capture_output=True,
            text=True,
            env=environment,
            check=True,
        )
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()
