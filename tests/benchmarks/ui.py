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
VIEWS = {
    "Classes": "classes",
    "A class": "classes?class={of_class}",
    "Entities": "entities",
    "An entity": "entities?id={entity}",
}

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


def one_hub(path):
    """One segment that has all the cameras."""
    cameras = (f':c{n} a :Camera ; :name "c{n}" . :s0 :hasCamera :c{n} .' for n in range(ENTITIES))
    path.write_text(f'@prefix : <{T}> . :s0 a :Segment ; :name "Hub" .\n' + "\n".join(cameras))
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
        large = f"{ENTITIES:,} entities"
        cases = {
            "traffic": (traffic, DATA, "Segment", T + "qingyun-42-58"),
            "schema.org": (schema, some_people(folder / "people.ttl"), "Person", "urn:p1"),
            large: (traffic, many_entities(folder / "many.ttl"), "Segment", T + "s0"),
            f"{large}, at one hub": (traffic, one_hub(folder / "hub.ttl"), "Segment", T + "s0"),
        }
        urls = {}
        for n, (name, (package, data, of_class, entity)) in enumerate(cases.items()):
            server = stack.enter_context(serving(package, folder / f"{n}.db", data))
            for view, address in VIEWS.items():
                urls[name, view] = f"{server.url}/#/" + address.format(
                    of_class=of_class, entity=entity
                )
        browser = stack.enter_context(chromium())
        times = {(name, view): [] for view in VIEWS for name in cases}
        for _ in range(ROUNDS):
            for key, taken in times.items():
                taken.append(first_paint(browser, urls[key]))

    def cell(name, view):
        own, base = times[name, view], median(times["traffic", view])
        return f"{median(own):,.0f} ms, {median(own) / base:.2f}× ({own[0] / base:.2f}×)"

    print("The median, and in brackets the first load after the server's start.\n")
    rows = ([name, *(cell(name, view) for view in VIEWS), "2×"] for name in cases)
    table(["Graph", *VIEWS, "Target"], rows)


if __name__ == "__main__":
    main()
