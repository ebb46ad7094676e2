"""Builds a project with the installed ontoc, and imports the result beside this package."""

import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from itertools import pairwise
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ..errors import Diagnostic, InputError, refusal
from ..service.identity import unique
from ..vocabulary import PACKAGE
from .portal import Portal
from .project import LOCK, Project

SECONDS = 900

_DIAGNOSTIC = re.compile(r"^(error|warning)\[([\w-]+)\] ?", re.MULTILINE)


def _ontoc() -> list[str]:
    if find_spec("ontoc"):
        return [sys.executable, "-P", "-m", "ontoc"]
    if command := shutil.which("ontoc"):
        return [command]
    raise refusal(
        "no-compiler", "", "editing the ontology needs ontoc", "install it beside this package"
    )


def _diagnostics(output: str, wanted: str) -> list[Diagnostic]:
    """What ontoc reports, each with its place at the head of its cause."""
    starts = [match.start() for match in _DIAGNOSTIC.finditer(output)]
    found: list[Diagnostic] = []
    for start, end in pairwise([*starts, len(output)]):
        _, severity, code, rest = _DIAGNOSTIC.split(output[start:end], maxsplit=1)
        cause, _, fix = rest.strip().partition("\n  help: ")
        if severity == wanted:
            found.append(Diagnostic(f"build-{code}", "", cause, fix, severity))
    return found


def own_lock() -> str:
    """The names of the build that this code is a part of."""
    return (Path(str(import_module(PACKAGE).__file__)).parents[2] / LOCK).read_text(
        encoding="utf-8"
    )


class Build:
    """A package in a temporary folder. The project's own files are not touched."""

    def __init__(self, project: Project, texts: Mapping[str, str]) -> None:
        """`texts` stand in for the overlay or the rules."""
        self._folder = Path(mkdtemp(prefix="ontoc-ui-"))
        self._name = f"_build_{unique()}"
        try:
            self.warnings = self._compile(project, texts)
            self._import()
        except BaseException:
            self.discard()
            raise

    def _compile(self, project: Project, texts: Mapping[str, str]) -> list[Diagnostic]:
        """It returns the warnings about `texts`."""
        command = [*_ontoc(), "build", str(project.folder), "--no-lock", "-o", str(self._output)]
        for part, text in texts.items():
            path = self._folder / part / project.paths[part].name
            path.parent.mkdir()
            path.write_bytes(text.encode())
            command += [f"--{part}", str(path)]
        try:
            done = subprocess.run(command, capture_output=True, timeout=SECONDS, check=False)
        except subprocess.TimeoutExpired:
            raise refusal("build", "", f"the build took more than {SECONDS} seconds") from None
        output = done.stderr.decode(errors="replace").replace("\r\n", "\n")
        names = {part: project.paths[part].name for part in texts}
        for part, name in names.items():
            output = output.replace(str(self._folder / part / name), name)
        if done.returncode:
            unexplained = Diagnostic("build", "", output.strip()[-2_000:] or "ontoc failed")
            raise InputError(*_diagnostics(output, "error") or [unexplained])
        places = tuple(f"{name}:" for name in names.values())
        return [each for each in _diagnostics(output, "warning") if each.cause.startswith(places)]

    @property
    def _output(self) -> Path:
        return self._folder / "output"

    def _import(self) -> None:
        """A package imports itself only relatively, so it runs under any name."""
        [path] = self._output.glob("src/*/__init__.py")
        spec = spec_from_file_location(self._name, path)
        assert spec and spec.loader
        sys.modules[self._name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[self._name])

    @property
    def site(self) -> Any:
        """Its own copy of the module `site`."""
        return import_module(f"{self._name}._runtime.web.site")

    @property
    def vocabulary(self) -> Any:
        return import_module(f"{self._name}._runtime.vocabulary").vocabulary()

    @property
    def lock(self) -> str:
        return (self._output / LOCK).read_text(encoding="utf-8")

    def discard(self) -> None:
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == self._name]:
            del sys.modules[name]
        shutil.rmtree(self._folder, ignore_errors=True)


def serve_project(portal: Portal, folder: Path) -> Any:
    """Build a project as its files are, and switch to that site."""
    build = Build(Project(folder), {})
    try:
        site = build.site.Site(portal)
    except ValueError as error:
        build.discard()
        raise refusal("project", folder, str(error)) from None
    portal.switch(site, build.discard)
    return site
