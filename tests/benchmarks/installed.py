"""Packages that run as installed ones do."""

import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import ONTOC, checked, run


@contextmanager
def scratch_folder(kept=None):
    """A folder to work in, and in which every contender keeps its bytecode, as pip would have."""
    with TemporaryDirectory() as temporary:
        folder = Path(kept or temporary).absolute()
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        yield folder


def built(source, folder, *options):
    """The path from which a package is imported as `built`. It is built once for each folder."""
    if not folder.exists():
        checked(run([*ONTOC, "build", source, "--name", "built", "-o", folder, *options]))
    return folder / "src"
