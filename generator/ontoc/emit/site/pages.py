"""The pages: an index, and one for each class and each property."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from ...model.resolve import ClassModel, Model
from ...runtime.commands import counted
from ...runtime.values import iris
from ...schema.rules import Rule
from ...schema.terms import ANONYMOUS, Described, Property
from ..ledger import Entry, Ledger
from ..outline import Row, outline_of
from ..phrases import Phrases, clipped, summary
from ..python.packages import stem
from .diagram import Neighbour, diagram
from .markup import Markup, joined, section, table, tag

MAX_INDIVIDUALS = 200
"""How many of a class's individuals its page lists."""

_EFFECTS = {
    "require": "Refuses",
    "advise": "Advises",
    "select": "Selects",
    "prose": "Not executable",
}
_STATUSES = {
    "enforced": "Enforced",
    "warning": "A warning",
    "declined": "Not enforced",
    "excluded": "Excluded",
}


def site_files(model: Model, ledger: Ledger) -> dict[str, bytes]:
    site = _Site(model, ledger)
    pages = {
        "index.html": site.index(),
        **{site.classes[iri]: site.of_class(of) for iri, of in model.classes.items()},
        **{
            site.properties[iri]: site.of_property(each)
            for iri, each in model.schema.properties.items()
        },
    }
    assets = {name: (files(__package__) / name).read_bytes() for name in ("style.css", "filter.js")}
    return {path: page.encode() for path, page in pages.items()} | assets


def _paths(folder: str, terms: Mapping[str, Described]) -> dict[str, str]:
    """A page for each term, apart from the others even on a disk that ignores letter case."""
    uses: Counter[str] = Counter()
    paths: dict[str, str] = {}
    for iri, term in terms.items():
        name = stem(term.names.snake)
        uses[name] += 1
        paths[iri] = f"{folder}/{name}{f'-{uses[name]}' * (uses[name] > 1)}.html"
    return paths


def _brief(term: Described) -> str:
    return "Deprecated. " * bool(term.deprecated) + clipped(summary(term), 160)


class _Site:
    def __init__(self, model: Model, ledger: Ledger) -> None:
        self._model, self._ledger = model, ledger
        self._phrases, self._outline = Phrases(model), outline_of(model)
        self.classes = _paths("classes", model.schema.classes)
        self.properties = _paths("properties", model.schema.properties)
        self._field_row = cache(self._cells)
        self._axioms: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in ledger["axioms"]:
            # The other entries are business rules, which have a section of their own.
            for iri in dict.fromkeys(entry["about"]) if entry["id"] in model.logic.axioms else ():
                self._axioms[iri].append(entry)
        self._incoming: defaultdict[str, list[tuple[str, Row]]] = defaultdict(list)
        self._hosts: defaultdict[str, list[str]] = defaultdict(list)
        for iri, rows in sorted(self._outline.own.items()):
            for row in rows:
                self._hosts[row.term.iri].append(iri)
                for target in row.targets:
                    self._incoming[target].append((iri, row))
        self._individuals: defaultdict[str, list[Described]] = defaultdict(list)
        for iri, term in model.schema.individuals.items():
            for each in () if iri.startswith(ANONYMOUS) else term.facts.get(iris.TYPE, ()):
                self._individuals[str(each)].append(term)

    def index(self) -> str:
        schema = self._model.schema

        def listing(paths: Mapping[str, str], terms: Mapping[str, Described]) -> Markup:
            ordered = sorted(terms.values(), key=lambda term: term.names.json.casefold())
            rows = ((tag("a", t.names.json, href=paths[t.iri]), _brief(t)) for t in ordered)
            return table(("Name", "Description"), rows)

        datatypes = (
            (tag("code", term.names.json), self._phrases.of(term.definition), _brief(term))
            for term in schema.datatypes.values()
        )
        declined = (entry for entry in self._ledger["axioms"] if entry["status"] == "declined")
        return self._page(
            schema.title or schema.name,
            "",
            tag("p", schema.iri, class_="iri"),
            tag("p", schema.description, class_="prose"),
            tag("p", f"Licence: {schema.license}") if schema.license else "",
            tag("pre", f"pip install {schema.name}=={schema.version}"),
            tag("input", type="search", placeholder="Filter", aria_label="Filter", hidden=""),
            section("Classes", listing(self.classes, schema.classes)),
            section("Properties", listing(self.properties, schema.properties)),
            section("Datatypes", table(("Name", "Values", "Description"), datatypes)),
            section("Not enforced", self._constraints(declined)),
            tag("script", src="filter.js"),
        )

    def of_class(self, of: ClassModel) -> str:
        model, term = self._model, of.term
        classes = model.logic.classes
        above = sorted(
            classes.ancestors(term.iri) & model.classes.keys() - {term.iri},
            key=lambda iri: (-classes.depth[iri], iri),
        )
        below = sorted(classes.children.get(term.iri, ()), key=model.name)
        own, others = self._outline.own[term.iri], self._outline.inherited[term.iri]
        # Of documents, an axiom on a key belongs to one class, and not to all that have the key.
        paths = [row.term.iri for row in own if row.term.iri in self._outline.anywhere]
        axioms = [entry for iri in (term.iri, *paths) for entry in self._axioms[iri]]
        is_model = term.iri not in self._outline.datatypes
        module = "models" if is_model else "datatypes"
        inherited = [
            e for iri in above for e in self._axioms[iri] if "outputs" in e and e not in axioms
        ]
        empty = model.empty.get(term.iri)
        return self._page(
            term.names.json,
            "../",
            self._about(term),
            tag("p", f"It can have no instance: {empty}.", class_="notice") if empty else "",
            tag("pre", f"from {model.package}.{module} import {term.names.json}"),
            self._diagram(of, below),
            self._linked("Superclasses", above),
            self._linked("Subclasses", below),
            section(
                "Fields",
                self._fields(own),
                _folded(self._fields(others), len(others), "field", not own),
            ),
            section(
                "Constraints",
                self._constraints(axioms),
                _folded(self._constraints(inherited), len(inherited), "constraint", False),
            ),
            section(
                "Rules",
                self._rule_table({term.iri, *above}),
                self._checker(term) if is_model else "",
                self._inferences(self._axioms[term.iri]),
            ),
            section(
                "Tools",
                self._tool_table(term.iri),
                self._linked("Those of its superclasses apply too", above)
                if self._outline.anywhere
                else "",
            ),
            section("Individuals", self._individual_table(term.iri)),
        )

    def of_property(self, term: Property) -> str:
        model, row, usage = self._model, self._outline.anywhere.get(term.iri), list[str]()
        if row:
            usage = [
                tag("pre", f"from {model.package}.properties import {term.names.snake}"),
                tag("p", f"Count: {row.counts}. Each value is ", self._values(row), "."),
            ]
            if model.properties[term.iri].hosts is None:
                usage.append(tag("p", "Any entity may have it."))
        return self._page(
            term.names.json,
            "../",
            self._about(term),
            *usage,
            self._linked("A field of", self._hosts[term.iri]),
            section("Constraints", self._constraints(self._axioms[term.iri])),
            section("Rules", self._inferences(self._axioms[term.iri])),
            section("Tools", self._tool_table(term.iri)),
        )

    def _page(self, title: str, root: str, *body: str) -> str:
        schema = self._model.schema
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", f"{title} · {schema.name}"),
            tag("link", rel="stylesheet", href=f"{root}style.css"),
        )
        home = tag("nav", tag("a", f"{schema.name} {schema.version}", href=f"{root}index.html"))
        content = tag("body", home, tag("main", tag("h1", title), *body))
        return f"<!doctype html>\n{tag('html', head, content, lang='en')}\n"

    def _about(self, term: Described) -> Markup:
        return joined(
            [
                tag("p", term.iri, class_="iri"),
                tag("p", f"Deprecated. {term.deprecated}", class_="notice")
                if term.deprecated
                else "",
                tag("p", summary(term), class_="prose"),
                tag("p", f"Also called {', '.join(term.aliases)}.") if term.aliases else "",
            ]
        )

    def _link(self, iri: str) -> Markup:
        return tag("a", self._model.name(iri), href=f"../{self.classes[iri]}")

    def _linked(self, title: str, classes: list[str]) -> Markup:
        links = joined(map(self._link, classes), ", ")
        return tag("p", f"{title}: ", links) if classes else Markup()

    def _checker(self, term: Described) -> Markup:
        usage = f"from {self._model.package}.rules import check_{term.names.snake}"
        words = "Its checker applies every constraint, and lists the violations."
        return joined([tag("p", words), tag("pre", usage)])

    def _diagram(self, of: ClassModel, below: list[str]) -> Markup:
        def neighbour(iri: str, row: Row | None = None) -> Neighbour:
            href = f"../{self.classes[iri]}" if iri in self.classes else ""
            return Neighbour(self._model.name(iri), href, f"{row.key} {row.counts}" if row else "")

        rows = (*self._outline.own[of.term.iri], *self._outline.inherited[of.term.iri])
        return diagram(
            of.term.names.json,
            [neighbour(iri) for iri in of.term.parents],
            [neighbour(iri) for iri in below],
            [neighbour(*each) for each in self._incoming[of.term.iri]],
            [neighbour(iri, row) for row in rows for iri in row.targets],
        )

    def _fields(self, rows: list[Row]) -> Markup:
        ordered = sorted(rows, key=lambda row: (not row.required, row.term.names.snake))
        return table(("Field", "Count", "Each value", "Description"), map(self._field_row, ordered))

    def _cells(self, row: Row) -> tuple[Markup, ...]:
        term = row.term
        name = tag("a", tag("code", term.names.snake), href=f"../{self.properties[term.iri]}")
        key = [" (JSON: ", tag("code", row.key), ")"] * (row.key != term.names.snake)
        words = joined(["Deprecated. " * bool(term.deprecated), clipped(row.description, 160)])
        return joined([name, *key]), Markup(row.counts), self._values(row), words

    def _values(self, row: Row) -> Markup:
        return joined(
            each if isinstance(each, str) else self._link(each.iri) for each in row.values
        )

    def _constraints(self, entries: Iterable[Entry]) -> Markup:
        def status(entry: Entry) -> str:
            remarks = (entry.get("reason", ""), entry.get("note", ""))
            return " ".join((f"{_STATUSES[entry['status']]}.", *filter(None, remarks)))

        once = {entry["id"]: entry for entry in entries if entry["status"] in _STATUSES}
        rows = ((tag("code", clipped(e["axiom"], 600)), status(e)) for e in once.values())
        return table(("Axiom", "Status"), rows)

    def _rule_table(self, classes: set[str]) -> Markup:
        def row(rule: Rule) -> tuple[str, ...]:
            name = joined([self._link(rule.on), ".", rule.name])
            clauses = "\n".join(f"{key}: {text}" for key, text in rule.clauses())
            words = f"{rule.text} ({rule.source})" if rule.source else rule.text
            effect = "Warns" if rule.require and not rule.refuses else _EFFECTS[rule.kind]
            return name, joined([words, tag("pre", clauses) if clauses else ""]), effect

        rules = (rule for rule in self._model.schema.rules if rule.on in classes)
        return table(("Rule", "What it says", "Effect"), map(row, rules))

    def _inferences(self, entries: Iterable[Entry]) -> Markup:
        rules = (entry["axiom"] for entry in entries if entry["status"] == "inference")
        return table(
            ("Inferred before checking",), ((tag("code", clipped(r, 600)),) for r in rules)
        )

    def _tool_table(self, iri: str) -> Markup:
        rows = (
            (tag("code", name), clipped(words, 160)) for name, words in self._outline.tools[iri]
        )
        return table(("Tool", "What it does"), rows)

    def _individual_table(self, iri: str) -> Markup:
        terms, compact = self._individuals[iri], self._model.curies.compact
        rows = [(tag("code", compact(t.iri)), _brief(t)) for t in terms[:MAX_INDIVIDUALS]]
        more = tag("p", f"And {len(terms) - len(rows):,} more.") if len(terms) > len(rows) else ""
        return joined([table(("Id", "Description"), rows), more])


def _folded(content: Markup, count: int, noun: str, shown: bool) -> Markup:
    """What a class inherits. It starts unfolded if it is short, or all that there is."""
    state = {"open": ""} if shown or count <= 12 else {}
    return content and tag(
        "details", tag("summary", counted(count, f"inherited {noun}")), content, **state
    )
