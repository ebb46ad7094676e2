"""Further targets, which LinkML's stock generators write. See docs/also.md."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .config import SCHEMA
from .runtime.errors import refusal, suggestion


class Target(NamedTuple):
    generator: str
    """Its module in `linkml.generators`."""
    suffix: str = ""
    """Of the one file that it prints. Without one, it writes files itself."""


TARGETS = {
    "csv": Target("csvgen", ".csv"),
    "erdiagram": Target("erdiagramgen", ".md"),
    "go": Target("golanggen", ".go"),
    "graphql": Target("graphqlgen", ".graphql"),
    "java": Target("javagen"),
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
_PROGRAM = """
import contextlib, importlib, json, os, sys
for name, generator, folder, file in json.loads(sys.argv[2]):
    print(name, flush=True)
    command = importlib.import_module(f"linkml.generators.{generator}").cli
    os.makedirs(folder)
    arguments = [sys.argv[1]] if file else ["--output-directory", folder, sys.argv[1]]
    with open(f"{folder}/{file}" if file else os.devnull, "w", newline="") as output:
        with contextlib.redirect_stdout(output):
            command(arguments, standalone_mode=False)
"""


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


def further_files(targets: Iterable[str], linkml: bytes, stem: str) -> dict[str, bytes]:
    """The files of some targets, by their paths from the output folder."""
    jobs = [
        (name, generator, f"also/{name}", suffix and stem + suffix)
        for name in targets
        for generator, suffix in [TARGETS[name]]
    ]
    with TemporaryDirectory() as scratch:
        Path(scratch, SCHEMA).write_bytes(linkml)
        # Some generators print sets, so only a process with a fixed hash seed repeats itself.
        done = subprocess.run(
            [sys.executable, "-c", _PROGRAM, SCHEMA, json.dumps(jobs)],
            cwd=scratch,
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            failed, reason = (t.strip().rpartition("\n")[2] for t in (done.stdout, done.stderr))
            cause = f"LinkML's generator failed: {reason:.300}"
            raise refusal("generator-failed", f"--also {failed}", cause, "build without it")
        written = (path for path in sorted(Path(scratch, "also").rglob("*")) if path.is_file())
        return {path.relative_to(scratch).as_posix(): _in_order(path) for path in written}


def _in_order(path: Path) -> bytes:
    """SQLAlchemy lists the indexes of a table by where they lie in memory."""
    lines = path.read_bytes().splitlines(keepends=True)
    runs = groupby(lines, key=lambda line: line.startswith(b"CREATE INDEX "))
    return b"".join(line for indexes, run in runs for line in (sorted(run) if indexes else run))
