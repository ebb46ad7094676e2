"""After any calls, the store equals a set of triples, and accepts just what `validate` does."""

import random

import pyoxigraph as ox
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.runtime.graphs import Agent, calls, codes, runtime
from tests.support import EX

TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
SAME = "http://www.w3.org/2002/07/owl#sameAs"
CLASSES, LINKS, NODES = "ABCD", "pqrs", [f"{EX}n{number}" for number in range(6)]
TERMS = (
    "".join(f":{name} a owl:Class .\n" for name in CLASSES)
    + "".join(f":{name} a owl:ObjectProperty .\n" for name in LINKS)
    + ":v a owl:DatatypeProperty ; rdfs:range xsd:integer .\n"
)
RICH = """
:B rdfs:subClassOf :A . :A owl:disjointWith :C ; owl:hasKey ( :v ) .
:p rdfs:range :A . :q owl:inverseOf :p . :r a owl:TransitiveProperty .
:C rdfs:subClassOf [ owl:onProperty :p ; owl:maxQualifiedCardinality 1 ; owl:onClass :B ] ,
    [ owl:onProperty :r ; owl:allValuesFrom [ owl:complementOf :D ] ] .
:B rdfs:subClassOf [ owl:onProperty :q ; owl:maxCardinality 2 ] .
:D owl:equivalentClass [ owl:onProperty :s ; owl:someValuesFrom :B ] .
:s a owl:IrreflexiveProperty . :v a owl:FunctionalProperty .
"""


def draw_ontology(pick):
    def link():
        return ":" + pick.choice(LINKS)

    def kind():
        return ":" + pick.choice(CLASSES)

    def path():
        return link() if pick.random() < 0.6 else f"[ owl:inverseOf {link()} ]"

    def expression(depth):
        if not depth:
            return kind()
        inner, on = expression(pick.randrange(depth)), f"owl:onProperty {path()}"
        few = pick.randint(0, 1)
        return pick.choice(
            [
                f"[ {on} ; owl:someValuesFrom {inner} ]",
                f"[ {on} ; owl:allValuesFrom {inner} ]",
                f"[ {on} ; owl:allValuesFrom [ owl:complementOf {inner} ] ]",
                f"[ {on} ; owl:maxCardinality {few + 1} ]",
                f"[ {on} ; owl:maxQualifiedCardinality {few} ; owl:onClass {inner} ]",
                f"[ owl:unionOf ( {kind()} {inner} ) ]",
                f"[ owl:complementOf {inner} ]",
            ]
        )

    traits = "Transitive Symmetric Functional InverseFunctional Asymmetric Irreflexive Reflexive"
    axioms = [
        *[lambda: f"{kind()} rdfs:subClassOf {expression(pick.randint(1, 3))}"] * 5,
        lambda: f"{expression(2)} rdfs:subClassOf {expression(pick.randint(0, 1))}",
        lambda: (
            f"[ owl:onProperty {path()} ; owl:someValuesFrom {kind()} ] rdfs:subClassOf {kind()}"
        ),
        lambda: (
            f"{link()} rdfs:{pick.choice(['domain', 'range'])} {expression(pick.randint(0, 1))}"
        ),
        *[lambda: f"{link()} a owl:{pick.choice(traits.split())}Property"] * 2,
        lambda: f"{link()} rdfs:subPropertyOf {link()}",
        lambda: f"{link()} owl:propertyChainAxiom ( {path()} {path()} )",
        lambda: f"{link()} owl:propertyDisjointWith {link()}",
        lambda: f"{kind()} owl:hasKey ( {pick.choice([':v', link()])} )",
        lambda: ":q owl:inverseOf :p",
    ]
    return "".join(f"{pick.choice(axioms)()} .\n" for _ in range(pick.randint(3, 6)))


class Refuses(Exception):
    """The graph's own rules forbid a call, whatever the ontology says."""


class Reference:
    """A set of triples, what each call does to one, and the real graph beside it."""

    def __init__(self, package, stores):
        self.package = package
        self.agent = Agent(package, store=stores.private())
        self.terms = runtime(package, "vocabulary").vocabulary()
        # Among six nodes, a hub is one with two or three referrers.
        runtime(package, "service.verdicts").SAMPLE = 1
        self.triples = frozenset()
        self.earlier = []
        self.verdicts = []

    def draw(self, pick):
        """A call, and its effect on a set of triples."""
        if pick.random() < 0.15:
            parts = [self.draw_one(pick, batch=True) for _ in range(pick.randint(2, 4))]
            parts.sort(key=lambda part: not part[0].startswith("create_"))
            operations = calls(*(part[:2] for part in parts))
            return "apply_batch", {"operations": operations}, [part[2] for part in parts]
        name, arguments, effect = self.draw_one(pick, batch=False)
        return name, arguments, [effect]

    def draw_one(self, pick, batch):
        one, other, link = pick.choice(NODES), pick.choice(NODES), pick.choice(LINKS)
        kind, number = pick.choice(CLASSES), pick.randint(1, 3)
        verbs = ["create"] * 3 + ["link"] * 8 + ["unlink", "update", "retype"] * 2
        verb = pick.choice(verbs + ["delete", "delete", "merge"] * (not batch))
        present = sorted(t for t in self.triples if t[1] in [EX + each for each in LINKS])
        if verb == "unlink" and present:
            one, iri, other = pick.choice(present)
            link = iri.removeprefix(EX)
        drop, detach = pick.choice(CLASSES.replace(kind, "")), pick.random() < 0.6

        def effect(triples):
            node, target, path = resolve(triples, one), resolve(triples, other), EX + link
            if (verb == "create") == any(s == node for s, _, _ in triples):
                raise Refuses
            match verb:
                case "create":
                    return triples | {(node, TYPE, EX + kind)}
                case "link":
                    return triples | {(node, path, target)}
                case "unlink":
                    paths = self.terms.paths
                    same = set(paths.subs(path)) & set(paths.supers(path))
                    return triples - {
                        (target, p[1:], node) if p[0] == "^" else (node, p, target) for p in same
                    }
                case "update":
                    return {t for t in triples if t[:2] != (node, EX + "v")} | {
                        (node, EX + "v", number)
                    }
                case "retype":
                    return triples - {(node, TYPE, EX + drop)} | {(node, TYPE, EX + kind)}
                case "delete":
                    kept = {t for t in triples if resolve(triples, t[0]) != node}
                    if not detach and any(o == node for _, _, o in kept):
                        raise Refuses
                    return {t for t in kept if t[2] != node}
            if not any(s == target for s, _, _ in triples):
                raise Refuses
            moved = {
                t if t[1] == SAME else tuple(node if term == target else term for term in t)
                for t in triples
            }
            return moved | {(target, SAME, node)} if target != node else triples

        plural = "single" not in self.terms.properties[EX + "v"]
        call = {
            "create": (f"create_{kind}", {"id": one}),
            "link": (f"link_{link}", {"subject": one, "object": other}),
            "unlink": ("unlink", {"subject": one, "property": link, "object": other}),
            "update": ("update_any_v", {"id": one, "value": [number] if plural else number}),
            "retype": ("retype", {"id": one, "add": [kind], "remove": [drop]}),
            "delete": ("delete", {"id": one, "detach": detach}),
            "merge": ("merge", {"keep": one, "duplicate": other}),
        }[verb]
        return *call, effect

    def is_valid(self, triples):
        literal = self.package.Literal
        integer = "http://www.w3.org/2001/XMLSchema#integer"
        terms = [(s, p, literal(str(o), integer) if type(o) is int else o) for s, p, o in triples]
        return not codes(runtime(self.package, "checking.graphs").check_graph(self.terms, terms))

    def stored(self):
        parsed = ox.parse(self.agent.graph.export(syntax="ntriples"), ox.RdfFormat.N_TRIPLES)
        return {
            (s.value, p.value, int(o.value) if isinstance(o, ox.Literal) else o.value)
            for s, p, o, _ in parsed
        }

    def step(self, pick):
        name, arguments, effects = self.draw(pick)
        if name not in self.agent.toolbox.catalogue:
            return
        dry, _ = self.agent.toolbox.call(name, {**arguments, "dry_run": True})
        content, is_error = self.agent.toolbox.call(name, arguments)
        assert ("violations" in dry) == is_error
        try:
            wanted = self.triples
            for effect in effects:
                wanted = frozenset(effect(wanted))
        except Refuses:
            # A call that is sent again does nothing, and is no error. The rest of its batch runs.
            if name == "apply_batch" and not is_error:
                self.accept(frozenset(self.stored()), content)
            return
        if is_error and {"inferred", "unknown-tool"} & set(codes(content["violations"])):
            return
        assert self.is_valid(wanted) != is_error, (
            name,
            arguments,
            content,
            sorted(map(str, self.triples)),
        )
        self.verdicts.append(is_error)
        if not is_error:
            self.accept(wanted, content)

    def accept(self, triples, content):
        if triples != self.triples:
            self.earlier.append((content["transaction"], self.triples))
        self.triples = triples

    def undo(self):
        """The last transaction can be reverted, unless that leaves a link to what it created."""
        if self.earlier:
            number, triples = self.earlier[-1]
            content, is_error = self.agent.toolbox.call("revert", {"transaction": number})
            if is_error:
                assert codes(content["violations"]) == ["referenced"]
            else:
                self.triples = self.earlier.pop()[1]
                assert self.triples == triples

    def agree(self):
        assert self.stored() == self.triples
        assert self.is_valid(self.triples)


def resolve(triples, node):
    successors = {s: o for s, p, o in triples if p == SAME}
    while node in successors:
        node = successors[node]
    return node


def test_any_sequence_of_calls_keeps_the_graph_valid_and_as_the_model_has_it(build, stores):
    package = build(TERMS + RICH)

    class Machine(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.reference = Reference(package, stores)

        @rule(seeds=st.lists(st.integers(0, 2**32), min_size=1, max_size=4))
        def call(self, seeds):
            for seed in seeds:
                self.reference.step(random.Random(seed))
                self.reference.agree()

        @rule(really=st.integers(0, 3))
        def revert(self, really):
            if not really:
                self.reference.undo()

        @invariant()
        def agrees(self):
            self.reference.agree()

        def teardown(self):
            assert not codes(self.reference.agent.graph.validate())

    run_state_machine_as_test(Machine, settings=settings(max_examples=20, stateful_step_count=50))


def walk(build, stores, seeds):
    verdicts = []
    for seed in seeds:
        pick = random.Random(seed)
        reference = Reference(build(TERMS + draw_ontology(pick)), stores)
        for _ in range(150):
            reference.undo() if pick.random() < 0.05 else reference.step(pick)
            reference.agree()
        assert not codes(reference.agent.graph.validate())
        verdicts += reference.verdicts
    assert 0.05 < sum(verdicts) / len(verdicts) < 0.9


def test_a_write_is_refused_just_when_its_result_is_invalid_under_random_ontologies(build, stores):
    walk(build, stores, range(8))


@pytest.mark.slow
def test_the_same_under_many_more(build, stores):
    walk(build, stores, range(8, 48))
