"""Published data under published shapes, beside pySHACL: `python -m tests.benchmarks.shapes`.

pySHACL gets the ontology as shapes and as the class hierarchy, as its publishers run it.
"""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import CORPUS, ONTOC, best_of, checked, run, script, table

CASES = {
    "Brick, Soda Hall": ("brick/Brick.ttl", "soda_brick.ttl"),
    "UCO, co_XFAIL": ("uco/uco.ttl", "co_XFAIL.json"),
}
PYSHACL = """
import sys, pyshacl, rdflib
shapes = rdflib.Graph()
for path in sys.argv[2:]:
    shapes.parse(path)
data = rdflib.Graph().parse(sys.argv[1], format="json-ld" if sys.argv[1][-1] == "n" else None)
pyshacl.validate(data, shacl_graph=shapes, ont_graph=shapes)
"""
LIMIT = 120


def row(name, scratch):
    source, data = CASES[name]
    source, built = CORPUS / source, scratch / source.partition("/")[0]
    data = source.parent / "data" / data
    checked(
        run([*ONTOC, "build", source, "--name", "built", "--allow-missing-imports", "-o", built])
    )
    compileall.compile_dir(built / "src", quiet=1)  # As pip does when it installs.
    command = [sys.executable, "-m", "built", "validate", data]
    [ours] = best_of(3, ontoc=lambda: run(command, path=built / "src")).values()
    if ours.status > 1:
        raise SystemExit(ours.output)
    theirs = run(script(PYSHACL, data, source, *source.parent.glob("imports/*.ttl")), limit=LIMIT)
    stopped = theirs.status == 124
    ratio = (theirs if stopped else checked(theirs)).seconds / ours.seconds
    return name, ours, f"{theirs}{' (stopped)' * stopped}", f"{'over ' * stopped}{ratio:.0f}"


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        header = ["Data", "ontoc", "pySHACL", "Its time / ours"]
        table(header, (row(name, Path(folder)) for name in CASES))
