"""Further processes change when the files are ready, and nothing else."""

import os
import subprocess
import sys

import pytest

from ontoc.build import compile_package
from ontoc.config import Options, configured
from tests.support import ROOT, tree

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) == 1,
    reason="forks only on Linux with two cores",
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


def test_the_jobs_are_shared_and_their_results_keep_their_order():
    script = """
import os, signal
from ontoc.parallel import in_parallel
home = os.getpid()
started, starting = os.pipe()
signal.alarm(60)
jobs = [lambda: os.read(started, 1).decode()]
jobs += [lambda: os.write(starting, b"a") and os.getpid() != home]
print(*in_parallel([*jobs, *(lambda n=n: n for n in range(3))], worthwhile=True))
"""
    assert printed(script) == ["a", "True", "0", "1", "2"]


def test_a_workers_failure_is_raised_here_and_its_death_loses_nothing():
    script = """
import os, signal
from ontoc.parallel import in_parallel
home = os.getpid()
signal.alarm(60)
def after(job):
    started, starting = os.pipe()
    jobs = [lambda: len(os.read(started, 1)), lambda: os.write(starting, b"a") and job()]
    return in_parallel(jobs, worthwhile=True)
print(*after(lambda: "again" if os.getpid() == home else os.kill(os.getpid(), signal.SIGKILL)))
try:
    after(lambda: {}["absent"])
except KeyError as error:
    print(error)
"""
    assert printed(script) == ["1", "again", "'absent'"]


def test_sources_that_a_second_process_reads_give_the_same_bytes(tmp_path):
    source = ROOT / "schemas/traffic"
    command = [sys.executable, "-m", "ontoc", "build", source, "-o", tmp_path / "apart"]
    subprocess.run(command, capture_output=True, check=True)
    built = compile_package(configured([source], Options(output=tmp_path / "together")))
    assert tree(tmp_path / "apart").items() > built.files.items()


def test_a_fault_that_the_second_process_finds_is_reported_from_one_reading():
    # A pipe can be read only once, so a second reading would call it empty.
    command = [sys.executable, "-m", "ontoc", "build", "/dev/stdin"]
    result = subprocess.run(command, input="<a> <b> .", capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert result.stderr.startswith("error[syntax] /dev/stdin:1:")
