"""A second process changes when the files are ready, and nothing else."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.cpu_count() == 1, reason="forks only on Linux with two cores"
)


def printed(script, *arguments):
    """Run in a process of its own, since a test runner's threads rule a fork out."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_the_bytes_are_the_same():
    script = """
import pathlib, sys
from ontoc.build import compile_package
from ontoc.config import Options, configured
from ontoc.emit import project
options = configured([pathlib.Path(sys.argv[1])], Options())
project._LARGE = 0
forked = compile_package(options).files
project._LARGE = 10**9
print(forked == compile_package(options).files)
"""
    assert printed(script, ROOT / "schemas/traffic") == ["True"]


def test_the_work_is_done_elsewhere_and_its_failure_is_raised_here():
    script = """
import os
from ontoc.emit.aside import aside
with aside(lambda: {"pid": os.getpid()}, worthwhile=True) as files:
    print(files()["pid"] != os.getpid())
try:
    with aside(lambda: {}["absent"], worthwhile=True) as files:
        files()
except KeyError as error:
    print(error)
"""
    assert printed(script) == ["True", "'absent'"]
