"""What the tests of stored graphs and their tools share."""

import os
import subprocess
import sys
from importlib import import_module

import pyoxigraph as ox
import pytest

from tests.support import local

LAMP = {"name": "Desk lamp", "sku": "LMP-0042", "price": "24.90", "category": "home", "weight": 1}
ACME = "https://example.org/acme/"


def runtime(package, module):
    return import_module(f"{package.name}._runtime.{module}")


def faults(violations):
    """Each error as its code and the local names of its entity and its path."""
    found = (each if isinstance(each, dict) else each._asdict() for each in violations)
    errors = (each for each in found if each["severity"] == "error")
    return sorted({(e["code"], local(e["entity"]), local(e["path"])) for e in errors}, key=str)


def codes(violations):
    return sorted({code for code, _, _ in faults(violations)})


def refusal(package, write, *arguments, **options):
    """The violations for which a write is refused."""
    with pytest.raises(package.Refused) as caught:
        write(*arguments, **options)
    return caught.value.violations


def quads(text, syntax=ox.RdfFormat.TURTLE):
    """A graph term for term, with its blank nodes named by their places in it."""
    dataset = ox.Dataset(ox.parse(text, syntax, base_iri="file:///", lenient=True))
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return {str(quad) for quad in dataset}


class Agent:
    """Calls the tools of a new graph."""

    def __init__(self, package, *toolsets, **options):
        self.graph = package.Graph(**options)
        self.toolbox = package.Toolbox(self.graph, toolsets)

    def ok(self, tool, /, **arguments):
        content, is_error = self.toolbox.call(tool, arguments)
        assert not is_error, content
        return content

    def refused(self, tool, /, **arguments):
        """The violations of a call, which must leave the graph as it was."""
        before = self.graph.export()
        content, is_error = self.toolbox.call(tool, arguments)
        assert is_error, content
        assert self.graph.export() == before
        return content["violations"]


def calls(*pairs):
    return [{"name": name, "arguments": arguments} for name, arguments in pairs]


def environment(package):
    return {**os.environ, "PYTHONPATH": str(package.folder.parent)}


def start(package, script, *arguments, **options):
    """Run a script in which `package` is the package."""
    command = [sys.executable, "-c", f"import {package.name} as package, sys\n{script}"]
    return subprocess.Popen(
        [*command, *map(str, arguments)], env=environment(package), text=True, **options
    )
