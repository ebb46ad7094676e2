"""The diff from schema.org 29 to 30, against the two builds: `python -m tests.benchmarks.diff`."""

from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from .measure import CORPUS, ONTOC, best_of, checked, run, table

NAME = "schemaorg-current-https.ttl"
SOURCES = CORPUS / "schemaorg/extra/29.0" / NAME, CORPUS / "schemaorg" / NAME


def main():
    with TemporaryDirectory() as scratch:

        def build(source, folder, *options):
            return checked(run([*ONTOC, "build", source, "-o", folder, *options]))

        def diff(sides):
            return checked(run([*ONTOC, "diff", *sides, "--exit-zero"]))

        folders = [Path(scratch, name) for name in ("old", "new")]
        for source, folder in zip(SOURCES, folders, strict=True):
            build(source, folder, "--wheel")
        best = best_of(
            5,
            old=lambda: build(SOURCES[0], mkdtemp(dir=scratch)),
            new=lambda: build(SOURCES[1], mkdtemp(dir=scratch)),
            sources=lambda: diff(SOURCES),
            folders=lambda: diff(folders),
            wheels=lambda: diff(next(folder.glob("dist/*.whl")) for folder in folders),
        )
    builds = best.pop("old").seconds + best.pop("new").seconds
    rows = [
        (form, f"{builds:.2f} s", each, f"{each.seconds / builds:.2f}")
        for form, each in best.items()
    ]
    table(("Diff of", "The two builds", "The diff", "Ratio"), rows)


if __name__ == "__main__":
    main()
