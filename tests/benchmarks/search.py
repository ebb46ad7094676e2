"""Search: `python -m tests.benchmarks.search [--model M] [--keep DIR] recall|tune|speed`."""

import json
import random
import re
import time
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import click
import numpy as np

from tests.support import EX, build_turtle

from .measure import CORPUS, table

ONTOLOGY = """
:Term a owl:Class . :Common a owl:Class ; rdfs:subClassOf :Term .
:Rare a owl:Class ; rdfs:subClassOf :Term .
:name a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Term ; rdfs:range xsd:string .
"""
CHANNELS = ("exact", "keyword", "vector")


@cache
def hpo():
    """The label and the synonyms of each term that is not obsolete, by its number."""
    terms = {}
    for stanza in (CORPUS / "hpo-obo/hp.obo").read_text().split("\n\n"):
        if stanza.startswith("[Term]") and "\nis_obsolete: true" not in stanza:
            number, label = re.search(r"id: HP:(\d+)\nname: (.*)", stanza).groups()
            terms[number] = label, re.findall(r'(?m)^synonym: "((?:[^"\\]|\\.)*)"', stanza)
    return terms


def synonyms(half, count):
    """A sample of one half's synonyms, short of those that only repeat the label."""
    pairs = [
        (synonym, EX + number)
        for number, (label, others) in hpo().items()
        for synonym in others
        if crc32(number.encode()) % 2 == half and synonym.lower() != label.lower()
    ]
    return random.Random(0).sample(pairs, min(count, len(pairs)))


class Bench:
    def __init__(self, scratch, folder, model):
        self.folder, self.model = folder, model
        self.package = build_turtle(scratch, ONTOLOGY)

    def part(self, module):
        return import_module(f"{self.package.name}._runtime.{module}")

    def graph(self, name, labels):
        """A store with an entity for each label, and nothing else said of it."""
        graph = self.package.Graph(self.folder / f"{name}-{crc32(self.model.encode())}.db")
        if not graph.health(quick=True)["facts"]:
            graph.reindex(self.model, vectors=bool(self.model))
            documents = (
                {"id": EX + key, "type": "Common" if n % 10 else "Rare", "name": label}
                for n, (key, label) in enumerate(labels.items())
            )
            graph.load(self.package.write("\n".join(map(json.dumps, documents)), ".jsonl"))
        return graph

    def hpo_graph(self, queries):
        graph = self.graph("hpo", {number: label for number, (label, _) in hpo().items()})
        if self.model:  # Each query is embedded once, for all the channels that are compared.
            embedding, texts = self.part("search.embedding"), [" ".join(q.split()) for q in queries]
            model = embedding.load(self.model)
            made = dict(zip(texts, model(texts), strict=True))
            embedding._loaded[self.model] = lambda ts: [made.get(t) or model([t])[0] for t in ts]
        return graph


@click.group()
@click.option("--model", default="Xenova/all-MiniLM-L6-v2", help="Empty for no vectors.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep the stores in.")
@click.pass_context
def main(context, model, keep):
    scratch = Path(context.with_resource(TemporaryDirectory()))
    context.obj = Bench(scratch, keep or scratch, model)


@main.command()
@click.option("--queries", default=2_000)
@click.pass_obj
def recall(bench, queries):
    """HPO's labels are indexed, and asked for by the synonyms of the half that was not tuned on."""
    pairs = synonyms(1, queries)
    service = bench.hpo_graph([text for text, _ in pairs]).service
    search = bench.part("service.searching").search

    def row(name, channels):
        ranks = []
        for text, wanted in pairs:
            hits = search(service, text, kinds=["entity"], channels=channels).hits
            ranks.append(next((n for n, hit in enumerate(hits) if hit.id == wanted), len(hpo())))
        return name, *(f"{np.mean(np.array(ranks) < top):.3f}" for top in (1, 10))

    runs = {channel: [channel] for channel in CHANNELS[: 2 + bool(bench.model)]}
    runs["exact and keyword, re-ranked"] = CHANNELS[:2]
    runs |= {"all three, re-ranked": CHANNELS} if bench.model else {}
    print(f"{len(hpo()):,} labels, {len(pairs):,} synonyms, {bench.model or 'no model'}")
    table(["channel", "recall at 1", "recall at 10"], (row(*each) for each in runs.items()))


@main.command()
@click.option("--queries", default=2_000)
@click.pass_obj
def tune(bench, queries):
    """Fit the re-ranker's weights to the other half, by the likelihood of the right candidate."""
    pairs = synonyms(0, queries)
    service = bench.hpo_graph([text for text, _ in pairs]).service
    engine, signals = bench.part("search.engine"), bench.part("search.ranking").Signals
    with service.reading():
        settings = service.indexer.settings()
        scope = engine.Scope(service.indexer.source(settings))
        for embed in {service.indexer.embedder(settings), None}:
            lists = []
            for text, wanted in pairs:
                (query := engine.Search(text, [scope], lambda embed=embed: embed)).run(10)
                ids, rows = [c.item.id for c, _ in query.signals()], [s for _, s in query.signals()]
                if wanted in ids and not query.match:
                    lists.append(np.array(rows) - rows[ids.index(wanted)])
            weights = np.zeros(len(signals._fields))
            for _ in range(12):  # Newton's method
                slope, curve = weights * 0.01, np.eye(len(weights)) * 0.01
                for rows in lists:
                    chances = np.exp(rows @ weights)
                    mean = (chances := chances / chances.sum()) @ rows
                    slope += mean
                    curve += (rows.T * chances) @ rows - np.outer(mean, mean)
                weights -= np.linalg.solve(curve, slope) * 0.7
            first = sum((rows @ weights).max() <= 0 for rows in lists) / len(pairs)
            fitted = signals(*(round(float(w), 2) for w in weights / np.abs(weights).sum()))
            print(f"{fitted}: first {first:.3f}, a candidate {len(lists) / len(pairs):.3f}")


@main.command()
@click.option("--sizes", default="10000,100000")
@click.pass_obj
def speed(bench, sizes):
    """A search against the bare FTS5 and vector queries on the same file, in turns."""
    rows = (row for size in sizes.split(",") for row in _speeds(bench, int(size)))
    table(["entities", "case", "search", "bare", "ratio"], rows)


def _speeds(bench, size):
    # The names are HPO's labels, and past those, two halves of labels put together.
    labels, chance = [label for label, _ in hpo().values()], random.Random(0)
    while len(labels) < size:
        one, other = (label.split() for label in chance.choices(labels[: len(hpo())], k=2))
        labels.append(" ".join(one[: len(one) // 2 + 1] + other[len(other) // 2 :]))
    embedding, text = bench.part("search.embedding"), bench.part("search.text")
    model = bench.model and embedding.load(bench.model, download=True)
    if model:  # The stored vectors are sums of their words' vectors, which saves an hour.
        embedding._loaded[bench.model] = _by_words(model)
    graph = bench.graph(size, {str(n): label for n, label in enumerate(labels[:size])})
    index = graph.service.indexer.index(graph.service.indexer.settings())
    database, words = graph.service.store._database, f"words{index.generation}"
    vectors = [v for (v,) in database.execute(f"SELECT vector FROM vectors{index.generation}")]
    matrix = np.frombuffer(b"".join(vectors), "<f4").reshape(len(vectors) or 1, -1)
    sql = f"SELECT rowid FROM {words} WHERE {words} MATCH ? ORDER BY rank LIMIT 10"
    queries = [" ".join(query.split()) for query, _ in synonyms(1, 60)]

    def bare(query, embed):
        list(database.execute(sql, [" OR ".join(f'"{word}"' for word in text.words(query))]))
        if embed:
            np.argpartition(matrix @ np.frombuffer(embed([query])[0], "<f4"), -10)[-10:]

    def compare(case, embed, **options):
        embedding._loaded[bench.model] = embed or model
        search = bench.part("service.searching").search
        options["channels"] = CHANNELS if embed else CHANNELS[:2]
        ours = _best(
            queries, lambda q: search(graph.service, q, **options), lambda q: bare(q, embed)
        )
        return f"{size:,}", case, *(f"{1e3 * t:.2f} ms" for t in ours), f"{ours[0] / ours[1]:.2f}"

    if model:
        made = dict(zip(queries, model(queries), strict=True))
        yield compare("all channels", model)
        yield compare("all channels, one class in ten", model, of_class="Rare")
        yield compare("all channels, with no time for the model", lambda ts: [made[ts[0]]])
    yield compare("no vectors", None)


def _by_words(model):
    vector_of = {}

    def embed(texts):
        new = list({word for text in texts for word in text.lower().split()} - vector_of.keys())
        vector_of.update(zip(new, (np.frombuffer(v, "<f4") for v in model(new)), strict=True))
        sums = (sum(vector_of[word] for word in text.lower().split()) for text in texts)
        made = [(each / np.linalg.norm(each)).tobytes() for each in sums]
        return made if len(texts) > 1 else model(texts)

    return embed


def _best(queries, *contenders):
    """For each, the mean over the queries of its fastest of three runs."""
    times = np.zeros((3, len(queries), len(contenders)))
    for turn, number, who in np.ndindex(times.shape):
        start = time.perf_counter()
        contenders[who](queries[number])
        times[turn, number, who] = time.perf_counter() - start
    return times.min(axis=0).mean(axis=0)


if __name__ == "__main__":
    main()
