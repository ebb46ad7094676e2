"""Where the outputs of a built package disagree with the naive evaluator, or with one another."""

from importlib import import_module
from itertools import starmap

from tests.support import PREFIXES, local

from .evaluator import Literal, World, individuals, value_of
from .trips import changes, parsed
from .turtle import data_text


def checkers_verdict(package, facts):
    """`valid`, `invalid`, or `warned` where only a requirement that regresses is not met."""
    found = [each for each in package.violations(data_text(facts)) if each["code"] != "deprecated"]
    severities = {each["severity"] for each in found}
    return "invalid" if "error" in severities else "warned" if severities else "valid"


def literals_in(expression):
    if isinstance(expression, Literal):
        return {expression}
    parts = () if isinstance(expression, str | int) else expression
    return {literal for part in parts for literal in literals_in(part)}


def is_plain(axioms, facts):
    """Whether outputs that compare by term can judge it: no `sameAs`, and one spelling a value."""
    literals = literals_in([axioms, facts])
    spelt_once = len(set(map(value_of, literals))) == len(literals)
    if any(each.text.endswith("\n") for each in literals):
        return False  # The engines here use Python's `re`, whose `$` also matches before that.
    if any(value_of(each).space == "ill-formed" for each in literals):
        return False
    merged = World(axioms, facts).merged
    return spelt_once and not any(term in merged for fact in facts for term in fact)


def adds_to_known(axioms, facts):
    """Whether a graph describes an individual of the ontology, whose document is then a part."""
    return not individuals(tuple(axioms)).isdisjoint(subject for subject, _, _ in facts)


def documents(package, axioms, facts):
    """Each entity's document for each of its classes, which may differ in what is a list."""
    if adds_to_known(axioms, facts):
        return
    runtime = f"{package.name}._runtime"
    triples = (
        import_module(f"{runtime}.validation").DataReader().read([package.write(data_text(facts))])
    )
    vocabulary = import_module(f"{runtime}.vocabulary").vocabulary()
    writer = import_module(f"{runtime}.documents.writing").DocumentWriter(vocabulary, triples)
    for node in writer.facts.nodes:
        yield node, {local(iri): writer.document(node, iri) for iri in writer.classes(node)}


def refusals(package, axioms, facts):
    """The outputs that refuse a graph, or one of its entities."""
    if not package.shacl_conforms(data_text(facts)):
        yield "shapes"
    values = {value for _, _, value in facts}
    for node, by_class in documents(package, axioms, facts):
        # Nothing points at a new entity, so its tool may ask for what an inverse gives this one.
        new = not node.startswith("_:") and local(node) not in values
        for name, document in by_class.items():
            outputs = {"model": package.model_accepts, "json_schema": package.schema_accepts}
            if new and fits_a_tool(package, name, document):
                outputs["tool_schema"] = package.tool_schema_accepts
            for output, accepts in outputs.items():
                if not accepts(name, document):
                    yield f"{output} of {name}: {document}"


def oversights(package, axioms, facts):
    """The outputs that accept a fault, though the ledger says that they enforce its axiom."""
    extents = {each["axiom"]: each.get("outputs", {}) for each in package.ledger["axioms"]}
    claims = {
        (output, each["entity"])
        for each in package.violations(data_text(facts))
        for output, extent in extents.get(each["source"], {}).items()
        if extent == "full" and each["severity"] == "error"
    }
    if any(output == "shacl" for output, _ in claims) and package.shacl_conforms(data_text(facts)):
        yield "shapes"
    outputs = {"model": package.model_accepts, "json_schema": package.schema_accepts}
    for node, by_class in documents(package, axioms, facts):
        for output, accepts in outputs.items():
            if by_class and (output, node) in claims and all(starmap(accepts, by_class.items())):
                yield f"{output}: {by_class}"


def fits_a_tool(package, name, document):
    """A create tool takes one class and that class's own fields, and refers to entities by id."""
    tool = package.tool_definitions.get(f"create_{name}")
    keys = tool["inputSchema"]["properties"].keys() if tool else ()
    nests = "'type':" in repr([*document.values()])
    return not nests and document["type"] == name and document.keys() - {"type"} <= keys


def losses(package, axioms, facts):
    """The trips through the models that change a graph."""
    if not adds_to_known(axioms, facts):
        yield from changes(package, parsed(PREFIXES + data_text(facts)))
