"""One side of a diff, from sources, an archive, a built folder, a wheel or a git revision."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...archive.contents import shipped_schema
from ...archive.zips import Limits, read_zip
from ...build import Build, compile_package, read_domain
from ...config import CONFIG, SCHEMA, Options, built_package, configured
from ...model.resolve import Model, resolve
from ...repository import check_out
from ...runtime.errors import InputError, refusal

REVISION = "git:"
WHEEL_LIMITS = Limits(files=500_000, megabytes=2048)


@dataclass(frozen=True)
class Side:
    model: Model
    files: Mapping[str, bytes]
    """By path, from the package's folder. Sources that were not built have their guidance alone."""
    named: bool = True
    """Whether its name was chosen, and is no guess from the name of a file."""


def read_sides(old: str, new: str, given: Options) -> tuple[Side, Side]:
    with TemporaryDirectory() as first, TemporaryDirectory() as second:
        places = _located(old, Path(first)), _located(new, Path(second))
        # Two sets of sources would get the same code from this compiler, so none is emitted.
        emit = any(map(_is_built, places))
        return _read(places[0], old, given, emit), _read(places[1], new, given, emit)


def read_side(argument: str) -> Side:
    """A side to compare with one that is built."""
    with TemporaryDirectory() as scratch:
        return _read(_located(argument, Path(scratch)), argument, Options(), emit=True)


def of_build(build: Build) -> Side:
    return Side(build.model, _under(f"src/{build.model.package}/", build.files))


def of_wheel(path: Path) -> Side:
    files = read_zip(path, WHEEL_LIMITS)
    schemas = [name for name in files if name.partition("/")[2] == SCHEMA]
    if len(schemas) != 1:
        raise refusal("wrong-kind", path, "this is not the wheel of a package that ontoc built")
    return _shipped(_under(schemas[0].removesuffix(SCHEMA), files), f"{path}/{schemas[0]}")


def _located(argument: str, scratch: Path) -> Path:
    if not argument.startswith(REVISION):
        return Path(argument)
    project = check_out(Path(), argument.removeprefix(REVISION), scratch)
    if not (project / CONFIG).is_file():
        raise refusal("no-source", argument, f"this folder had no {CONFIG} at that revision")
    # Committed output has the runtime of its day, which the sources no longer give.
    output = configured([project], Options()).output
    return output if output and built_package(output) else project


def _is_built(path: Path) -> bool:
    if path.is_dir():
        return not (path / CONFIG).is_file() and built_package(path) is not None
    return path.suffix.lower() == ".whl"


def _read(path: Path, argument: str, given: Options, emit: bool) -> Side:
    try:
        if not _is_built(path):
            return _of_sources(replace(configured([path], given), also=()), emit)
        package = built_package(path) if path.is_dir() else None
        return _of_folder(package) if package else of_wheel(path)
    except InputError as error:
        if not argument.startswith(REVISION):
            raise
        placed = (each._replace(cause=f"{each.cause} ({argument})") for each in error.diagnostics)
        raise InputError(*placed) from None


def _of_sources(options: Options, emit: bool) -> Side:
    if emit:
        return replace(of_build(compile_package(options)), named=bool(options.name))
    domain = read_domain(options)
    return Side(domain.model, domain.guidance, bool(options.name))


def _of_folder(package: Path) -> Side:
    files = {
        (Path(folder) / name).relative_to(package).as_posix(): Path(folder, name).read_bytes()
        for folder, _, names in os.walk(package, followlinks=True)
        if Path(folder).name != "__pycache__"
        for name in names
        if not name.startswith(".")
    }
    return _shipped(files, str(package / SCHEMA))


def _shipped(files: Mapping[str, bytes], place: str) -> Side:
    return Side(resolve(shipped_schema(files[SCHEMA], place)), files)


def _under(prefix: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name[len(prefix) :]: files[name] for name in files if name.startswith(prefix)}
