"""Search in PostgreSQL against the same store in SQLite, on HPO's labels with real vectors.

python -m tests.benchmarks.postgresql [--keep DIR]

The first run embeds the labels, which takes a minute or two, and keeps them in DIR.
"""

import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import click
import numpy as np

from tests import postgres

from .measure import table
from .search import Bench, synonyms

MODEL = "Xenova/all-MiniLM-L6-v2"


def likeness(bench, graphs, pairs):
    search = bench.part("service.searching").search
    for channels in (("exact", "keyword"), ("exact", "keyword", "vector")):
        found, seconds = ([], []), ([], [])
        for text, _ in pairs:
            for graph, own, times in zip(graphs, found, seconds, strict=True):
                start = time.perf_counter()
                hits = search(graph.service, text, kinds=["entity"], channels=channels).hits
                times.append(time.perf_counter() - start)
                own.append([hit.id for hit in hits])
        both = [each for each in zip(*found, strict=True) if each[0]]
        yield [
            ", ".join(channels),
            *(
                f"{mean(w in ids for (_, w), ids in zip(pairs, own, strict=True)):.3f}"
                for own in found
            ),
            f"{mean(one[:1] == other[:1] for one, other in both):.3f}",
            f"{mean(len({*one} & {*other}) / len(one) for one, other in both):.3f}",
            f"{median(seconds[1]) / median(seconds[0]):.1f}",
        ]


def recall(graph, queries, classes):
    """The share of the ten nearest items that the index finds, with a tie counted as found."""
    service, found = graph.service, []
    with service.reading():
        index = service.indexer.index(service.indexer.settings())
        shelves = {s.number for s in index.shelves() if s.kind == "entity" and classes(s.classes)}
        vectors, after = {}, 0
        while page := index.after(after):
            vectors |= index.vectors_of(n for n in page if n % (1 << 20) in shelves)
            after = max(page)
        starts = np.cumsum([0, *map(len, vectors.values())])[:-1]
        rows = np.array([np.frombuffer(each, "<f4") for own in vectors.values() for each in own])
        places = {item: place for place, item in enumerate(vectors)}
        for query in queries:
            cosines = np.maximum.reduceat(rows @ np.frombuffer(query, "<f4"), starts)
            tenth = np.partition(cosines, -10)[-10] - 1e-6
            # A search asks each channel for twenty.
            nearest = list(index.nearest(query, shelves, 20, -1))[:10]
            found.append(sum(cosines[places[item]] >= tenth for item in nearest) / 10)
    return f"{len(rows):,}", f"{np.mean(found):.3f}"


@click.command()
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep the store in.")
@click.option("--queries", default=500)
def main(keep, queries):
    with TemporaryDirectory() as scratch, postgres.running() as server:
        bench, pairs = Bench(Path(scratch), keep or Path(scratch), MODEL), synonyms(1, queries)
        embedded = bench.hpo_graph([text for text, _ in pairs])
        bench.part("service.moving").move(embedded.service.store.location, server.url())
        shared = bench.package.Graph(server.url())
        header = "Recall at 10, SQLite", "PostgreSQL", "Same first hit", "Shared of ten", "Time"
        table(["Channels", *header], likeness(bench, (embedded, shared), pairs))
        vectors = bench.part("search.embedding").load(MODEL)(
            [" ".join(t.split()) for t, _ in pairs]
        )
        # So few vectors would otherwise all be compared, and the index left untried.
        bench.part("store.postgres.vectors").EXACT = 0
        filters = {
            "none": lambda _: True,
            "a class of 90%": lambda classes: classes[0].endswith("Common"),
            "a class of 10%": lambda classes: classes[0].endswith("Rare"),
        }
        rows = ([name, *recall(shared, vectors, own)] for name, own in filters.items())
        table(["Filter", "Vectors", "Recall at 10 of pgvector's index (target 0.95)"], rows)


if __name__ == "__main__":
    main()
