"""Times whole processes side by side, and prints the results as a Markdown table."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

SHARED = Path(__file__).parents[3] / "shared"
CORPUS = SHARED / "corpus"
ONTOC = [sys.executable, "-m", "ontoc"]
OFFLINE = ["unshare", "-rn"]
"""Peers fetch imports by themselves, so they run with no network. So does ontoc, to be fair."""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(command, *, path=None, limit=600):
    environment = {**os.environ, **({"PYTHONPATH": str(path)} if path else {})}
    with TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [*OFFLINE, "timeout", str(limit), *map(str, command)],
            stdout=output,
            stderr=subprocess.STDOUT,
            env=environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, process.returncode, output.read())


def script(source, *arguments):
    return [sys.executable, "-c", source, *arguments]


def best_of(rounds, **contenders):
    """The fastest run of each. They take turns, so that a busy spell slows them all."""
    runs = [{name: start() for name, start in contenders.items()} for _ in range(rounds)]
    return {name: min(each[name] for each in runs) for name in contenders}


def checked(result):
    if result.status:
        raise SystemExit(result.output)
    return result


def table(header, rows):
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
