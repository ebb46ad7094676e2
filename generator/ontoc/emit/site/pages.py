"""The pages: an index, and one for each class and each property."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from ...model.fields import Field
from ...model.resolve import ClassModel, Model
from ...model.tools import Create, Tool, Update, tools_of
from ...runtime.commands import counted
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.rules import Rule
from ...schema.terms import ANONYMOUS, Described
from ..ledger import Entry, Ledger
from ..phrases import Phrases, clipped, summary
from ..python.packages import stem
from ..schemas.tools import ToolSchemas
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
        **{site.properties[iri]: site.of_property(each) for iri, each in model.anywhere.items()},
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


def _count(field: Field) -> str:
    most = "*" if field.at_most is None else field.at_most
    return str(most) if most == field.at_least else f"{field.at_least}..{most}"


def _brief(term: Described) -> str:
    return "Deprecated. " * bool(term.deprecated) + clipped(summary(term), 160)


class _Site:
    def __init__(self, model: Model, ledger: Ledger) -> None:
        self._model, self._ledger = model, ledger
        self._phrases, self._tool_schemas = Phrases(model), ToolSchemas(model)
        self.classes = _paths("classes", model.schema.classes)
        self.properties = _paths("properties", model.schema.properties)
        self._field_row = cache(self._row_of_field)
        self._axioms: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in ledger["axioms"]:
            # The other entries are business rules, which have a section of their own.
            for iri in dict.fromkeys(entry["about"]) if entry["id"] in model.logic.axioms else ():
                self._axioms[iri].append(entry)
        self._tools: defaultdict[str, list[Tool]] = defaultdict(list)
        for tool in tools_of(model):
            for iri in self._concerned(tool):
                self._tools[iri].append(tool)
        self._incoming: defaultdict[str, list[tuple[str, Field]]] = defaultdict(list)
        self._hosts: defaultdict[str, list[str]] = defaultdict(list)
        for iri, of in sorted(model.classes.items()):
            for path in of.declared:
                self._hosts[path].append(iri)
                for target in of.fields[path].type.classes:
                    self._incoming[target].append((iri, of.fields[path]))
        self._individuals: defaultdict[str, list[Described]] = defaultdict(list)
        for iri, term in model.schema.individuals.items():
            for each in () if iri.startswith(ANONYMOUS) else term.facts.get(iris.TYPE, ()):
                self._individuals[str(each)].append(term)

    def _concerned(self, tool: Tool) -> Iterable[str]:
        if isinstance(tool, Create):
            return [tool.of.term.iri]
        slot = tool.field.property
        owners = [tool.of.term.iri] if isinstance(tool, Update) and tool.of else slot.hosts or ()
        return dict.fromkeys([slot.term.iri, *owners])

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
        classes, check = model.logic.classes, f"check_{term.names.snake}"
        above = sorted(
            classes.ancestors(term.iri) & model.classes.keys() - {term.iri},
            key=lambda iri: (-classes.depth[iri], iri),
        )
        below = sorted(classes.children.get(term.iri, ()), key=model.name)
        axioms = [entry for iri in (term.iri, *of.declared) for entry in self._axioms[iri]]
        inherited = [
            e for iri in above for e in self._axioms[iri] if "outputs" in e and e not in axioms
        ]
        own = [of.fields[path] for path in of.declared]
        others = [field for path, field in of.fields.items() if path not in of.declared]
        empty = model.empty.get(term.iri)
        return self._page(
            term.names.json,
            "../",
            self._about(term),
            tag("p", f"It can have no instance: {empty}.", class_="notice") if empty else "",
            tag("pre", f"from {model.package}.models import {term.names.json}"),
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
                tag("p", "The checker applies every constraint, and lists the violations."),
                tag("pre", f"from {model.package}.rules import {check}\n\n{check}(entity, graph)"),
                self._inferences(self._axioms[term.iri]),
            ),
            section(
                "Tools",
                self._tool_table(term.iri),
                self._linked("Those of its superclasses apply too", above),
            ),
            section("Individuals", self._individual_table(term.iri)),
        )

    def of_property(self, field: Field) -> str:
        model, term = self._model, field.property.term
        anywhere = tag("p", "Any entity may have it.") if field.property.hosts is None else ""
        return self._page(
            term.names.json,
            "../",
            self._about(term),
            tag("pre", f"from {model.package}.properties import {term.names.snake}"),
            tag("p", f"Count: {_count(field)}. Each value is ", self._values(field), "."),
            anywhere,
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

    def _diagram(self, of: ClassModel, below: list[str]) -> Markup:
        def neighbour(iri: str, field: Field | None = None) -> Neighbour:
            link = f"{field.property.term.names.json} {_count(field)}" if field else ""
            href = f"../{self.classes[iri]}" if iri in self.classes else ""
            return Neighbour(self._model.name(iri), href, link)

        fields = sorted(of.fields.items(), key=lambda item: (item[0] not in of.declared, item[0]))
        return diagram(
            of.term.names.json,
            [neighbour(iri) for iri in of.term.parents],
            [neighbour(iri) for iri in below],
            [neighbour(*each) for each in self._incoming[of.term.iri]],
            [neighbour(iri, field) for _, field in fields for iri in field.type.classes],
        )

    def _fields(self, fields: list[Field]) -> Markup:
        ordered = sorted(fields, key=lambda f: (not f.at_least, f.property.term.names.snake))
        return table(("Field", "Count", "Each value", "Description"), map(self._field_row, ordered))

    def _row_of_field(self, field: Field) -> tuple[Markup, ...]:
        term = field.property.term
        name = tag("a", tag("code", term.names.snake), href=f"../{self.properties[term.iri]}")
        key = [" (JSON: ", tag("code", term.names.json), ")"] * (
            term.names.json != term.names.snake
        )
        return (
            joined([name, *key]),
            Markup(_count(field)),
            self._values(field),
            joined([_brief(term)]),
        )

    def _values(self, field: Field) -> Markup:
        def option(part: ex.Expression) -> str:
            if isinstance(part, ex.IsA) and part.iri in self.classes:
                return self._link(part.iri)
            return "anything" if part == ex.ANYTHING else clipped(self._phrases.of(part), 300)

        each = (
            joined(map(option, ex.disjuncts(part)), " or ") for part in ex.conjuncts(field.range)
        )
        return joined(each, "; and ") or Markup("anything")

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
        words = self._tool_schemas.words
        rows = ((tag("code", tool.name), clipped(words(tool)[1], 160)) for tool in self._tools[iri])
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
