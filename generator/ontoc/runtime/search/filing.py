"""What each index gets of an item, and how an index is brought up to date."""

from collections.abc import Mapping, Sequence
from functools import cache

from ..store.index import Filed, Filing, Index, Item
from ..values import iris
from ..vocabulary import vocabulary
from .embedding import Embedder
from .text import fold, spaced, words

BATCH = 2_000
_EMBEDDED_NAMES = 8
_EMBEDDED_TEXT = 2_000


def filed(item: Item) -> Filed:
    names = "\n".join([" ".join(words(name)) for name in (*item.names, *item.keys)])
    text = words(f"{item.text} {_class_words(item.classes)}")
    if item.kind == "entity":  # `copper-paddlewheel` says something, and `p7` does not.
        text += (w for w in words(iris.split(item.id)[1]) if len(w) > 3 and w.isalpha())
    return Filed(item, names, " ".join(text))


@cache
def _class_words(classes: tuple[str, ...]) -> str:
    terms = vocabulary()
    return " ".join(spaced(terms.class_name(iri)) for iri in classes if iri in terms.classes)


def exact_names(item: Item) -> set[str]:
    return {fold(name) for name in (*item.names, *item.keys)}


def embedded_texts(item: Item) -> list[str]:
    """Each name has a vector of its own, since one for them all would be close to none."""
    texts = (*item.names[:_EMBEDDED_NAMES], item.text[:_EMBEDDED_TEXT])
    return [text for text in dict.fromkeys(texts) if text]


def filings(
    items: Sequence[Item], embed: Embedder | None, made: Mapping[str, bytes] | None = None
) -> list[Filing]:
    """Items ready to be filed. `made` has vectors that need not be made again."""
    if embed is None:
        return [Filing(filed(item), exact_names(item)) for item in items]
    vectors, texts = dict(made or {}), [embedded_texts(item) for item in items]
    if new := list(dict.fromkeys(t for each in texts for t in each if t not in vectors)):
        vectors.update(zip(new, embed(new), strict=True))
    return [
        Filing(filed(item), exact_names(item), [vectors[text] for text in own])
        for item, own in zip(items, texts, strict=True)
    ]


def vectors_in(index: Index, held: Mapping[int, Filed]) -> dict[str, bytes]:
    """The vectors that an index has for these items, by their texts."""
    made: dict[str, bytes] = {}
    for number, vectors in index.vectors_of(held).items():
        texts = embedded_texts(held[number].item)
        if len(texts) == len(vectors):
            made.update(zip(texts, vectors, strict=True))
    return made


def update(
    index: Index,
    kind: str,
    wanted: Mapping[str, Item | None],
    embed: Embedder | None,
    made: Mapping[str, bytes] | None = None,
) -> None:
    """Have the index hold these items, and nothing for an id that has none."""
    held = index.keyed(kind, wanted)
    stale = {number: each for number, each in held.items() if wanted[each.item.id] != each.item}
    current = {each.item.id for number, each in held.items() if number not in stale}
    items = [item for name, item in wanted.items() if item and name not in current]
    new = filings(items, embed, {**vectors_in(index, stale), **(made or {})} if embed else None)
    if stale:
        index.remove({n: Filing(each, exact_names(each.item)) for n, each in stale.items()})
    if new:
        index.add(new)
