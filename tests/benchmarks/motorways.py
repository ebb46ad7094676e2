"""A traffic graph of any size, whose words and links follow Zipf's law, and queries for it."""

import random
import re
from collections import Counter
from functools import cache
from itertools import accumulate, product
from zlib import crc32

import numpy as np

from .measure import CORPUS

T = "https://example.org/traffic/"
PER_THOUSAND = {
    "Accident": 700,
    "Camera": 150,
    "Junction": 80,
    "Segment": 40,
    "Route": 20,
    "Agency": 5,
    "RescueStation": 4,
    "Hospital": 1,
}
LINKS = {
    "hasCamera": ("Camera", 4),
    "hasJunction": ("Junction", 2),
    "diversion": ("Route", 1),
    "managedBy": ("Agency", 1),
    "rescueCoverage": ("RescueStation", 2),
    "medicalCoverage": ("Hospital", 2),
}
_PROSE = ("schemaorg/schemaorg-current-https.ttl", "cco/CommonCoreOntologiesMerged.ttl")
_ENGLISH, _WORDS = 5_000, 200_000
_SYLLABLES = [
    start + end
    for start in ("b", "ch", "d", "f", "g", "h", "j", "k", "l", "m", "n", "q", "sh", "t", "x", "y")
    for end in ("a", "an", "ang", "ao", "ei", "en", "i", "ing", "ong", "ou", "u")
]


class Zipf:
    """Draws the thing of rank n with a chance of 1/n."""

    def __init__(self, things):
        self.things = things
        self._sums = list(accumulate(1 / rank for rank in range(1, len(things) + 1)))

    def draw(self, chance, count=1):
        return chance.choices(self.things, cum_weights=self._sums, k=count)


@cache
def parts():
    """Each word, the commonest first, with its parts: English words, and then place names."""
    quoted = (re.findall(r'"([^"]+)"', (CORPUS / name).read_text()) for name in _PROSE)
    prose = " ".join(text for each in quoted for text in each if " " in text)
    english = Counter(re.findall(r"(?<= )[a-z]{2,}(?=[ .,])", prose)).most_common(_ENGLISH)
    found, chance = {word: (word,) for word, _ in english}, random.Random(0)
    while len(found) < _WORDS:
        syllables = tuple(chance.choices(_SYLLABLES, k=chance.choice((2, 3, 3))))
        found.setdefault("".join(syllables), syllables)
    return found


@cache
def words():
    return Zipf(list(parts()))


@cache
def chinese_words():
    characters, chance = Zipf([chr(0x4E00 + 7 * n) for n in range(2_000)]), random.Random(0)
    return Zipf(list(dict.fromkeys("".join(characters.draw(chance, 2)) for _ in range(40_000))))


def name(chance):
    return " ".join(words().draw(chance, chance.randint(2, 5))).capitalize()


def names(kind, number):
    """An entity's name, which is the same at each size, and for one in five a Chinese one."""
    chance = random.Random(f"{kind}{number}")
    chinese = chinese_words().draw(chance, chance.randint(2, 4)) if number % 5 == 0 else ()
    return name(chance), "".join(chinese)


def counts(size):
    return {kind: share * size // 1_000 for kind, share in PER_THOUSAND.items()}


def turtle(size):
    """The lines of a valid graph. Its first segment is a hub, with a tenth of the accidents."""
    chance, sizes = random.Random(0), counts(size)
    roads = Zipf(range(sizes["Segment"]))
    kinds = [kind for kind, share in PER_THOUSAND.items() for _ in range(share)]
    chance.shuffle(kinds)

    def either():
        return chance.choice(("true", "false"))

    def facts(kind, number):
        km, eta = f":km {chance.randrange(200) / 10}", f":etaMinutes {chance.randint(3, 40)}"
        match kind:
            case "Accident":
                yield f':code "INC-{number}" ; :occurredOn :Segment-{roads.draw(chance)[0]} ; {km}'
                yield f':direction "northbound" ; :blockedLanes {chance.randint(0, 4)}'
                yield f":heavyTruck {either()} ; :injured {chance.randint(0, 3)}"
            case "Segment":
                yield ":startKm 0 ; :endKm 20 ; :lanes 4"
                for path, (other, count) in LINKS.items():
                    for each in chance.sample(range(sizes[other]), min(count, sizes[other])):
                        yield f":{path} :{other}-{each}"
            case "Camera":
                yield f"{km} ; :online {either()}"
            case "Junction":
                yield f"{km} ; :entrance {either()} ; :exit {either()}"
            case "Route":
                yield ':status "available"'
            case "RescueStation":
                yield f"{eta} ; :heavyTowing {either()} ; :available {either()}"
            case "Hospital":
                yield f"{eta} ; :traumaCare {either()}"

    yield f"@prefix : <{T}> .\n"
    made = Counter()
    for _, kind in product(range(size // 1_000), kinds):
        number = made[kind]
        made[kind] += 1
        english, chinese = names(kind, number)
        own = [f':name "{english}"', *[f':chineseName "{chinese}"'] * bool(chinese)]
        yield f":{kind}-{number} a :{kind} ; {' ; '.join((*own, *facts(kind, number)))} .\n"


def queries(size, count, seed):
    """Each kind of search: a text, a class or None, and the entity that the text was taken from."""
    chance, sizes = random.Random(seed), counts(size)

    def taken(kind, change, *, within=False, language=0):
        for _ in range(count):
            number = chance.randrange(0, sizes[kind], 5 if language else 1)
            text = change(names(kind, number)[language].lower())
            yield text, kind if within else None, f"{T}{kind}-{number}"

    def drawn(first, last, length):
        for _ in range(count):
            yield " ".join(chance.sample(words().things[first:last], length)), None, None

    def loosely(text):
        """Short of one of its words, or with one more."""
        own = text.split()
        if len(own) > 2 and chance.random() < 0.7:
            own.pop(chance.randrange(len(own)))
        else:
            own += words().draw(chance)
        return " ".join(own)

    def misspelt(text):
        word = max(text.split(), key=len)
        at = chance.randrange(len(word))
        return text.replace(word, word[:at] + chance.choice("aeinrst") + word[at + 1 :])

    return {
        "a whole name": list(taken("Accident", str)),
        "part of a name": list(taken("Accident", loosely)),
        "a misspelt name": list(taken("Accident", misspelt)),
        "one common word": list(drawn(0, 100, 1)),
        "three common words": list(drawn(0, 100, 3)),
        "two rare words": list(drawn(1_000, _ENGLISH, 2)),
        "Chinese": list(taken("Accident", lambda text: text[1:], language=1)),
        "in a class of 15%": list(taken("Camera", loosely, within=True)),
        "in a class of 0.4%": list(taken("RescueStation", loosely, within=True)),
    }


def as_rows(vectors):
    return np.frombuffer(b"".join(vectors), "<f4").reshape(len(vectors), -1)


def derived(model):
    """A quick stand-in for a model. Any text but these names goes to the model itself.

    It sums the real vectors of a name's words or syllables, maps the sum by a least-squares fit
    to the real vectors of 6,000 names, and adds noise that is drawn from that fit's errors.
    """
    split, chance = parts(), random.Random(0)
    known = sorted({part for each in split.values() for part in each})
    place, rows = {part: n for n, part in enumerate(known)}, as_rows(model(known))
    rows = rows - rows.mean(axis=0)

    def unit(vectors):
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def summed(text):
        own = (part for word in text.lower().split() for part in split.get(word, word))
        return rows[[place.get(part, crc32(part.encode()) % len(known)) for part in own]].sum(0)

    def features(texts):
        return np.pad(unit(np.array([*map(summed, texts)])), ((0, 0), (0, 1)), constant_values=1)

    sample = [name(chance) for _ in range(6_000)]
    given, real = features(sample), as_rows(model(sample))
    fit = np.linalg.solve(given.T @ given + np.eye(given.shape[1]) / 2, given.T @ real)
    fit = fit.astype("<f4")
    errors = 0.35 * (real - given @ fit)

    other = cache(lambda text: model([text])[0])

    def embed(texts):
        made = {}
        if ours := [t for t in texts if {*t.lower().split()} <= split.keys() or not t.isascii()]:
            seeds = np.array([crc32(text.encode()) for text in ours])
            noise = errors[seeds % len(errors)] + errors[seeds // len(errors) % len(errors)]
            made = dict(zip(ours, unit(features(ours) @ fit + noise), strict=True))
        return [made[text].tobytes() if text in made else other(text) for text in texts]

    return embed
