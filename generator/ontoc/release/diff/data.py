"""The entities in some files that conform to one schema, and not to the next."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ...emit.project import emit_project
from ...linkml.write import to_linkml
from ...model.resolve import Model
from ...output import write_project
from ...runtime.checking.violations import Violation, errors
from ...runtime.errors import Diagnostic, InputError

# The package is rebuilt from its schema, so no code from a wheel that is being compared is run.
_PROGRAM = """
import importlib, json, pathlib, sys
folder, name, default_class, *files = sys.argv[1:]
sys.path.insert(0, folder)
package = importlib.import_module(name)
try:
    found = package.validate_files([*map(pathlib.Path, files)], default_class=default_class or None)
    print(json.dumps({"violations": found}))
except package.InputError as error:
    print(json.dumps({"diagnostics": error.diagnostics}))
"""


def newly_failing(
    old: Model, new: Model, files: Sequence[Path], default_class: str
) -> dict[str, list[Violation]]:
    """Each entity that had no error and would have one, with its errors."""
    failing = {violation.entity for violation in _errors(old, files, default_class)}
    # The class may have been renamed.
    iri = next((i for i in old.classes if old.name(i) == default_class), default_class)
    entities: dict[str, list[Violation]] = {}
    for violation in _errors(new, files, iri if iri in new.classes else default_class):
        if violation.entity not in failing:
            entities.setdefault(violation.entity, []).append(violation)
    return dict(sorted(entities.items()))


def _errors(model: Model, files: Sequence[Path], default_class: str) -> list[Violation]:
    with TemporaryDirectory() as scratch:
        write_project(Path(scratch), emit_project(model, to_linkml(model.schema)).files)
        arguments = [f"{scratch}/src", model.package, default_class, *files]
        command = [sys.executable, "-BP", "-c", _PROGRAM, *map(str, arguments)]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if "diagnostics" in report:
        raise InputError(*map(Diagnostic._make, report["diagnostics"]))
    return errors(map(Violation._make, report["violations"]))
