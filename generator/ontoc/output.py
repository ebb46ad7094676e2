"""Writes a project to disk: all of it or none, and never over a file that is not its own."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp

from .parallel import in_parallel
from .runtime.errors import Diagnostic, InputError, refusal
from .runtime.files.text import read_text
from .tailor.names import LOCK

MANIFEST = ".ontoc-files"
_MANY_FILES = 200
_SHARES = 16
_HEADER = "# ontoc files, format 1: what the last build wrote here, and the next may replace."


def write_project(folder: Path, files: Mapping[str, bytes]) -> int:
    """Bring a folder up to date, and return how many files that changed."""
    ours = _written(folder)
    files = {**files, MANIFEST: _manifest(files)}
    fresh = not folder.is_dir() or not any(folder.iterdir())
    changed = dict(files) if fresh else _changed(folder, files, ours)
    stale = sorted(path for path in ours - files.keys() if _is_inside(folder, path))
    if not changed and not stale:
        return 0
    folder.mkdir(parents=True, exist_ok=True)
    staging = Path(mkdtemp(prefix=".ontoc-", dir=folder))
    try:
        _write_all(staging, changed)
        if fresh:
            for entry in sorted(staging.iterdir(), key=lambda entry: entry.name != MANIFEST):
                entry.rename(folder / entry.name)
        elif MANIFEST not in changed:
            _move_all(staging, folder, changed, stale)
        else:
            # If the move is cut short, the next build must still know all that may be there.
            replace_file(folder / MANIFEST, _manifest({*ours, *files} - {MANIFEST}))
            _move_all(staging, folder, changed.keys() - {MANIFEST}, stale)
            replace_file(folder / MANIFEST, files[MANIFEST])
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return len(changed.keys() - {MANIFEST}) + len(stale)


def stale_files(folder: Path, files: Mapping[str, bytes]) -> dict[str, str]:
    """What a build would write or remove, and for each path why. Nothing is written."""
    left = (path for path in _written(folder) - files.keys() if _is_inside(folder, path))
    stale = dict.fromkeys(left, "is no longer built")
    for path, content in files.items():
        if not (folder / path).is_file():
            stale[path] = "is missing"
        elif (folder / path).read_bytes() != content:
            stale[path] = "differs"
    return dict(sorted(stale.items()))


def keep_lock(project: Path, content: bytes) -> None:
    """Put the lock of names beside a project's sources, where it is committed with them."""
    if not has_lock(project, content):
        replace_file(project / LOCK, content)


def has_lock(project: Path, content: bytes) -> bool:
    """Whether a project's lock says this already, whatever line ends git has given it."""
    path = project / LOCK
    return path.is_file() and read_text(path).replace("\r\n", "\n") == content.decode()


def build_wheel(folder: Path) -> Path:
    from hatchling.builders.wheel import WheelBuilder

    builder = WheelBuilder(str(folder.resolve()))
    [wheel] = builder.build(directory=str(folder.resolve() / "dist"), versions=["standard"])
    return folder / "dist" / Path(wheel).name


def build_distributions(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A project's wheel and sdist, by name. Built apart, they take in no file that lies about."""
    from hatchling.builders.sdist import SdistBuilder
    from hatchling.builders.wheel import WheelBuilder

    with TemporaryDirectory() as scratch:
        # Hatchling looks upwards for a .gitignore to put in the sdist, and stops at a repository.
        Path(scratch, ".git").mkdir()
        _write_all(Path(scratch), files)
        builders = WheelBuilder(scratch), SdistBuilder(scratch)
        made = [Path(path) for each in builders for path in each.build(versions=["standard"])]
        return {path.name: path.read_bytes() for path in made}


def _manifest(paths: Iterable[str]) -> bytes:
    return "\n".join([_HEADER, *sorted(paths), ""]).encode()


def _written(folder: Path) -> set[str]:
    if folder.exists() and not folder.is_dir():
        raise refusal("output", folder, "this is a file, and the output needs a folder")
    if not (folder / MANIFEST).is_file():
        return set()
    header, *paths = read_text(folder / MANIFEST).splitlines() or [""]
    if header != _HEADER:
        raise refusal(
            "format", folder / MANIFEST, "this is not a list of format 1", "upgrade ontoc"
        )
    return set(filter(None, paths))


def _is_inside(folder: Path, path: str) -> bool:
    """Whether a listed path is a file within the folder, by no link and no `..`."""
    target = folder.resolve() / path
    return not PurePosixPath(path).is_absolute() and target.resolve() == target and target.is_file()


def _changed(folder: Path, files: Mapping[str, bytes], ours: set[str]) -> dict[str, bytes]:
    changed: dict[str, bytes] = {}
    foreign: list[str] = []
    root = os.fspath(folder)
    for path, content in files.items():
        try:
            with open(f"{root}/{path}", "rb") as file:
                if file.read() == content:
                    continue
            foreign += [] if path in ours or path in (MANIFEST, LOCK) else [path]
        except FileNotFoundError:
            pass
        except (IsADirectoryError, NotADirectoryError):
            foreign.append(path)
        changed[path] = content
    if foreign:
        cause, fix = (
            "ontoc did not write this, and would have to replace it",
            "move it, or choose another -o",
        )
        raise InputError(
            *(Diagnostic("output", str(folder / path), cause, fix) for path in foreign[:10])
        )
    return changed


def _write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    by_parent: dict[str, list[str]] = {}
    for path in files:
        by_parent.setdefault(path.rpartition("/")[0], []).append(path)
    for parent in by_parent:
        (folder / parent).mkdir(parents=True, exist_ok=True)

    def write(paths: Iterable[str]) -> None:
        for path in paths:
            with open(f"{folder}/{path}", "wb") as file:
                file.write(files[path])

    # Two processes that add to one folder would wait for each other.
    folders = sorted(by_parent.values(), key=len, reverse=True)
    jobs = [partial(write, [*chain(*folders[start::_SHARES])]) for start in range(_SHARES)]
    in_parallel(jobs, worthwhile=len(files) > _MANY_FILES)


def _move_all(staging: Path, folder: Path, paths: Iterable[str], stale: list[str]) -> None:
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (staging / path).replace(folder / path)
    for path in stale:
        (folder / path).unlink()
        with suppress(OSError):
            for parent in PurePosixPath(path).parents[:-1]:
                (folder / parent).rmdir()


def replace_file(path: Path, content: bytes) -> None:
    """Write a file so that no reader sees a part of it."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    unfinished.write_bytes(content)
    unfinished.replace(path)
