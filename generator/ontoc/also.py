"""Further targets, which LinkML's stock generators write. See docs/also.md."""

import os
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .runtime.errors import refusal, suggestion


class Target(NamedTuple):
    generator: str
    """Its module in `linkml.generators`."""
    suffix: str = ""
    """Of the one file that it prints. Without one, it writes files itself."""
    arguments: tuple[str, ...] = ()


TARGETS = {
    "csv": Target("csvgen", ".csv"),
    "erdiagram": Target("erdiagramgen", ".md"),
    "go": Target("golanggen", ".go"),
    "graphql": Target("graphqlgen", ".graphql"),
    "java": Target("javagen", arguments=("--output-directory", "out")),
    "pandera": Target("panderagen", ".py"),
    "protobuf": Target("protogen", ".proto"),
    "sql": Target("sqltablegen", ".sql"),
    "sqlalchemy": Target("sqlalchemygen", ".py"),
    "typedb": Target("typedbgen", ".tql"),
    "typescript": Target("typescriptgen", ".ts"),
}
"""The generators that need no network, and give the same bytes on each run."""

_STOCK_NAMES = {
    "golang": "go",
    "proto": "protobuf",
    "sqla": "sqlalchemy",
    "sqlddl": "sql",
    "sqltables": "sql",
}
_SCHEMA = "schema.linkml.yaml"


def known_targets(names: Iterable[str]) -> list[str]:
    """The targets of these names, which may be those of LinkML's own commands."""
    targets = sorted({_STOCK_NAMES.get(name.lower(), name.lower()) for name in names})
    for name in targets:
        if name not in TARGETS:
            fix = suggestion(name, TARGETS) or f"use one of {', '.join(TARGETS)}"
            raise refusal("unknown-target", "--also", f"there is no target {name}", fix)
    if targets and find_spec("linkml") is None:
        fix = "run `pip install linkml`, or install ontoc with its `also` extra"
        raise refusal("missing-extra", "--also", "this needs linkml", fix)
    return targets


def further_files(name: str, linkml: bytes, stem: str) -> dict[str, bytes]:
    """A target's files, by their paths from the output folder."""
    target = TARGETS[name]
    program = f"from linkml.generators.{target.generator} import cli; cli()"
    with TemporaryDirectory() as scratch:
        Path(scratch, _SCHEMA).write_bytes(linkml)
        # Some generators print sets, so only a process with a fixed hash seed repeats itself.
        done = subprocess.run(
            [sys.executable, "-c", program, *target.arguments, _SCHEMA],
            cwd=scratch,
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            capture_output=True,
            check=False,
        )
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            cause = f"LinkML's {target.generator} failed: {reason:.300}"
            raise refusal("generator-failed", f"--also {name}", cause, "build without this target")
        if target.suffix:
            return {f"also/{name}/{stem}{target.suffix}": done.stdout}
        written = sorted(Path(scratch, "out").iterdir())
        return {f"also/{name}/{path.name}": path.read_bytes() for path in written}
