"""The page's first paint with a large ontology and with a large graph, over that with traffic.

Run it with `python -m tests.benchmarks.ui`. It needs Chromium.
"""

from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.runtime.web.serving import DATA, TRAFFIC, T, chromium, serving
from tests.support import build_package

from .measure import CORPUS, table

ENTITIES, ROUNDS = 100_000, 5
VIEWS = ("classes", "entities")

# The time from the start of navigation to the frame after the one that has the graph in it.
PAINTED = """
window.painted = new Promise((resolve) => {
  const done = () => resolve(performance.now());
  const look = () => requestAnimationFrame(document.querySelector(".node") ? done : look);
  look();
});
"""


def many_entities(path):
    """Segments that have nine cameras each."""
    with path.open("w") as file:
        file.write(f"@prefix : <{T}> .\n")
        for n in range(ENTITIES // 10):
            file.write(f':s{n} a :Segment ; :name "Segment {n}" .\n')
            for camera in (f"c{n}-{k}" for k in range(9)):
                file.write(
                    f':{camera} a :Camera ; :name "{camera}" . :s{n} :hasCamera :{camera} .\n'
                )
    return path


def some_people(path):
    people = (f"<urn:p{n}> a s:Person ; s:knows <urn:p{n // 4}> ." for n in range(16))
    path.write_text("@prefix s: <https://schema.org/> .\n" + "\n".join(people))
    return path


def first_paint(browser, url):
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.add_init_script(PAINTED)
        page.goto(url)
        return page.evaluate("window.painted")


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        traffic = build_package(folder / "traffic", TRAFFIC)
        schema = build_package(folder / "sdo", CORPUS / "schemaorg/schemaorg-current-https.ttl")
        cases = {
            "traffic": (traffic, DATA),
            "schema.org": (schema, some_people(folder / "people.ttl")),
            f"traffic, {ENTITIES:,} entities": (traffic, many_entities(folder / "many.ttl")),
        }
        urls = {
            name: stack.enter_context(serving(package, folder / f"{n}.db", data)).url
            for n, (name, (package, data)) in enumerate(cases.items())
        }
        browser = stack.enter_context(chromium())
        times = {(name, view): [] for view in VIEWS for name in cases}
        for _ in range(ROUNDS):
            for (name, view), taken in times.items():
                taken.append(first_paint(browser, f"{urls[name]}/#/{view}"))

    def cell(name, view):
        own = median(times[name, view])
        return f"{own:,.0f} ms, {own / median(times['traffic', view]):.2f}×"

    table(
        ["Graph", "Classes", "Entities"],
        ([name, *(cell(name, view) for view in VIEWS)] for name in cases),
    )


if __name__ == "__main__":
    main()
