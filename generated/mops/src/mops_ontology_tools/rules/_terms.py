"""The ontology's constraints, as code."""

from collections.abc import Sequence

from .._runtime.checking.checker import Checker
from .._runtime.values.facets import matches
from .._runtime.values.terms import Literal, Term, as_decimal, as_integer, as_string

METAL_LOADING = "https://example.org/mops/metalLoading"
NAME = "https://example.org/mops/name"
MOP = "https://example.org/mops/MOP"
METAL_CENTER = "https://example.org/mops/MetalCenter"
SMILES = "https://example.org/mops/smiles"
LIGAND = "https://example.org/mops/Ligand"
ALLOWED = frozenset({Literal("wt%"), Literal("mol%")})
UNIT = "https://example.org/mops/unit"
VALUE = "https://example.org/mops/value"
LIGANDS = "https://example.org/mops/hasLigand"
METAL_CENTER_2 = "https://example.org/mops/metalCenter"
FORMULA_NOTATION = "https://example.org/mops/formulaNotation"
ACTION = "https://example.org/mops/action"
ORDER = "https://example.org/mops/order"
HAS_STEP = "https://example.org/mops/hasStep"
PRODUCES = "https://example.org/mops/produces"
ALLOWED_2 = frozenset({Literal("°C"), Literal("K")})
ALLOWED_3 = frozenset({Literal("s"), Literal("min"), Literal("h"), Literal("d")})
STEP = "https://example.org/mops/Step"
ALLOWED_4 = frozenset({
    Literal("add"),
    Literal("dissolve"),
    Literal("stir"),
    Literal("heat"),
    Literal("cool"),
    Literal("filter"),
    Literal("wash"),
    Literal("dry"),
})
CATALYST = "https://example.org/mops/Catalyst"
CATALYSES = "https://example.org/mops/catalyses"
REACTION = "https://example.org/mops/Reaction"
DURATION = "https://example.org/mops/duration"
TIME_SPAN = "https://example.org/mops/TimeSpan"
SYNTHESIS = "https://example.org/mops/Synthesis"
INVERSE_HAS_STEP = "^https://example.org/mops/hasStep"
LOADING = "https://example.org/mops/Loading"
MATERIAL = "https://example.org/mops/Material"
PATTERN = "^(?:[#-%\\(-\\*\\+\\-\\./-:=@-\\\\\\]a-z]+)$"
SOLVENT_SYSTEM = "https://example.org/mops/solventSystem"
SUPPORT = "https://example.org/mops/support"
TEMPERATURE = "https://example.org/mops/temperature"
TEMPERATURE_2 = "https://example.org/mops/Temperature"
QUANTITY = "https://example.org/mops/Quantity"
YIELD_PERCENT = "https://example.org/mops/yieldPercent"


def outline_of_catalyst(graph: Checker, node: str) -> None:
    if not graph.values(node, METAL_LOADING) and not graph.is_open(node, METAL_LOADING):
        graph.report(
            "min-count",
            node,
            METAL_LOADING,
            expected="at least 1 value",
            found=graph.values(node, METAL_LOADING),
            source="mops:Catalyst SubClassOf mops:metalLoading exactly 1",
        )
    if len(graph.values(node, METAL_LOADING)) > 1:
        graph.report(
            "max-count",
            node,
            METAL_LOADING,
            expected="at most 1 value",
            found=graph.values(node, METAL_LOADING),
            source="mops:Catalyst SubClassOf mops:metalLoading exactly 1",
        )
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="mops:Catalyst SubClassOf mops:name exactly 1",
        )
    if len(graph.values(node, NAME)) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=graph.values(node, NAME),
            source="mops:Catalyst SubClassOf mops:name exactly 1",
        )


def outline_of_ligand(graph: Checker, node: str) -> None:
    if graph.is_a(node, MOP):
        graph.report(
            "disjoint",
            node,
            expected="a MOP",
            source="DisjointClasses mops:Ligand, mops:MOP, mops:MetalCenter",
        )
    if graph.is_a(node, METAL_CENTER):
        graph.report(
            "disjoint",
            node,
            expected="a MetalCenter",
            source="DisjointClasses mops:Ligand, mops:MOP, mops:MetalCenter",
        )
    if not graph.values(node, SMILES) and not graph.is_open(node, SMILES):
        graph.report(
            "min-count",
            node,
            SMILES,
            expected="at least 1 value",
            found=graph.values(node, SMILES),
            source="mops:Ligand SubClassOf mops:smiles exactly 1",
        )
    if len(graph.values(node, SMILES)) > 1:
        graph.report(
            "max-count",
            node,
            SMILES,
            expected="at most 1 value",
            found=graph.values(node, SMILES),
            source="mops:Ligand SubClassOf mops:smiles exactly 1",
        )
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="mops:Ligand SubClassOf mops:name exactly 1",
        )
    if len(graph.values(node, NAME)) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=graph.values(node, NAME),
            source="mops:Ligand SubClassOf mops:name exactly 1",
        )


def class_ligand(graph: Checker, node: str) -> None:
    if twin := graph.twin(node, LIGAND, [SMILES]):
        graph.report(
            "key",
            node,
            SMILES,
            twin,
            expected="smiles",
            source="mops:Ligand HasKey mops:smiles",
        )


def class_loading(graph: Checker, node: str) -> None:
    for value in graph.values(node, UNIT):
        if value not in ALLOWED:
            graph.report(
                "one-of",
                node,
                UNIT,
                value,
                expected="one of \"wt%\", \"mol%\"",
                found=ALLOWED,
                source="mops:Loading SubClassOf mops:unit only {\"wt%\", \"mol%\"}",
            )
    for value in graph.values(node, VALUE):
        if (decimal := as_decimal(value)) is None:
            graph.report(
                "datatype",
                node,
                VALUE,
                value,
                expected="an xsd:decimal",
                source="mops:Loading SubClassOf mops:value only mops:Percentage",
            )
        elif decimal > 100 or decimal < 0:
            graph.report(
                "bounds",
                node,
                VALUE,
                value,
                expected="an xsd:decimal of at most 100 and of at least 0",
                source="mops:Loading SubClassOf mops:value only mops:Percentage",
            )


def outline_of_metal_center(graph: Checker, node: str) -> None:
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="mops:MetalCenter SubClassOf mops:name exactly 1",
        )
    if len(graph.values(node, NAME)) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=graph.values(node, NAME),
            source="mops:MetalCenter SubClassOf mops:name exactly 1",
        )


def outline_of_mop(graph: Checker, node: str) -> None:
    if graph.is_a(node, METAL_CENTER):
        graph.report(
            "disjoint",
            node,
            expected="a MetalCenter",
            source="DisjointClasses mops:Ligand, mops:MOP, mops:MetalCenter",
        )
    if not graph.values(node, LIGANDS) and not graph.is_open(node, LIGANDS):
        graph.report(
            "min-count",
            node,
            LIGANDS,
            expected="at least 1 value",
            found=graph.values(node, LIGANDS),
            source="mops:MOP SubClassOf mops:hasLigand some mops:Ligand",
        )
    if (
        not graph.values(node, METAL_CENTER_2)
        and not graph.is_open(node, METAL_CENTER_2)
    ):
        graph.report(
            "min-count",
            node,
            METAL_CENTER_2,
            expected="at least 1 value",
            found=graph.values(node, METAL_CENTER_2),
            source="mops:MOP SubClassOf mops:metalCenter exactly 1",
        )
    if len(graph.values(node, METAL_CENTER_2)) > 1:
        graph.report(
            "max-count",
            node,
            METAL_CENTER_2,
            expected="at most 1 value",
            found=graph.values(node, METAL_CENTER_2),
            source="mops:MOP SubClassOf mops:metalCenter exactly 1",
        )
    if (
        not graph.values(node, FORMULA_NOTATION)
        and not graph.is_open(node, FORMULA_NOTATION)
    ):
        graph.report(
            "min-count",
            node,
            FORMULA_NOTATION,
            expected="at least 1 value",
            found=graph.values(node, FORMULA_NOTATION),
            source="mops:MOP SubClassOf mops:formulaNotation exactly 1",
        )
    if len(graph.values(node, FORMULA_NOTATION)) > 1:
        graph.report(
            "max-count",
            node,
            FORMULA_NOTATION,
            expected="at most 1 value",
            found=graph.values(node, FORMULA_NOTATION),
            source="mops:MOP SubClassOf mops:formulaNotation exactly 1",
        )


def outline_of_quantity(graph: Checker, node: str) -> None:
    if not graph.values(node, VALUE) and not graph.is_open(node, VALUE):
        graph.report(
            "min-count",
            node,
            VALUE,
            expected="at least 1 value",
            found=graph.values(node, VALUE),
            source="mops:Quantity SubClassOf mops:value exactly 1",
        )
    if len(graph.values(node, VALUE)) > 1:
        graph.report(
            "max-count",
            node,
            VALUE,
            expected="at most 1 value",
            found=graph.values(node, VALUE),
            source="mops:Quantity SubClassOf mops:value exactly 1",
        )
    if not graph.values(node, UNIT) and not graph.is_open(node, UNIT):
        graph.report(
            "min-count",
            node,
            UNIT,
            expected="at least 1 value",
            found=graph.values(node, UNIT),
            source="mops:Quantity SubClassOf mops:unit exactly 1",
        )
    if len(graph.values(node, UNIT)) > 1:
        graph.report(
            "max-count",
            node,
            UNIT,
            expected="at most 1 value",
            found=graph.values(node, UNIT),
            source="mops:Quantity SubClassOf mops:unit exactly 1",
        )


def outline_of_reaction(graph: Checker, node: str) -> None:
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="mops:Reaction SubClassOf mops:name exactly 1",
        )
    if len(graph.values(node, NAME)) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=graph.values(node, NAME),
            source="mops:Reaction SubClassOf mops:name exactly 1",
        )


def outline_of_step(graph: Checker, node: str) -> None:
    if not graph.values(node, ACTION) and not graph.is_open(node, ACTION):
        graph.report(
            "min-count",
            node,
            ACTION,
            expected="at least 1 value",
            found=graph.values(node, ACTION),
            source="mops:Step SubClassOf mops:action exactly 1",
        )
    if len(graph.values(node, ACTION)) > 1:
        graph.report(
            "max-count",
            node,
            ACTION,
            expected="at most 1 value",
            found=graph.values(node, ACTION),
            source="mops:Step SubClassOf mops:action exactly 1",
        )
    if not graph.values(node, ORDER) and not graph.is_open(node, ORDER):
        graph.report(
            "min-count",
            node,
            ORDER,
            expected="at least 1 value",
            found=graph.values(node, ORDER),
            source="mops:Step SubClassOf mops:order exactly 1",
        )
    if len(graph.values(node, ORDER)) > 1:
        graph.report(
            "max-count",
            node,
            ORDER,
            expected="at most 1 value",
            found=graph.values(node, ORDER),
            source="mops:Step SubClassOf mops:order exactly 1",
        )


def outline_of_synthesis(graph: Checker, node: str) -> None:
    if not graph.values(node, HAS_STEP) and not graph.is_open(node, HAS_STEP):
        graph.report(
            "min-count",
            node,
            HAS_STEP,
            expected="at least 1 value",
            found=graph.values(node, HAS_STEP),
            source="mops:Synthesis SubClassOf mops:hasStep some mops:Step",
        )
    if not graph.values(node, PRODUCES) and not graph.is_open(node, PRODUCES):
        graph.report(
            "min-count",
            node,
            PRODUCES,
            expected="at least 1 value",
            found=graph.values(node, PRODUCES),
            source="mops:Synthesis SubClassOf mops:produces exactly 1",
        )
    if len(graph.values(node, PRODUCES)) > 1:
        graph.report(
            "max-count",
            node,
            PRODUCES,
            expected="at most 1 value",
            found=graph.values(node, PRODUCES),
            source="mops:Synthesis SubClassOf mops:produces exactly 1",
        )


def class_temperature(graph: Checker, node: str) -> None:
    for value in graph.values(node, UNIT):
        if value not in ALLOWED_2:
            graph.report(
                "one-of",
                node,
                UNIT,
                value,
                expected="one of \"°C\", \"K\"",
                found=ALLOWED_2,
                source="mops:Temperature SubClassOf mops:unit only {\"°C\", \"K\"}",
            )


def class_time_span(graph: Checker, node: str) -> None:
    for value in graph.values(node, UNIT):
        if value not in ALLOWED_3:
            graph.report(
                "one-of",
                node,
                UNIT,
                value,
                expected="one of \"s\", \"min\", \"h\", \"d\"",
                found=ALLOWED_3,
                source="mops:TimeSpan SubClassOf mops:unit only {\"s\", \"min\", \"h\", \"d\"}",
            )


def domain_of_action(graph: Checker, node: str) -> None:
    if not graph.may_be(node, STEP):
        graph.report(
            "domain",
            node,
            ACTION,
            expected="a Step",
            source="mops:action Domain mops:Step",
        )


def values_of_action(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if value not in ALLOWED_4:
            graph.report(
                "one-of",
                node,
                ACTION,
                value,
                expected="one of \"add\", \"dissolve\", \"stir\", \"heat\", \"cool\", \"filter\", \"wash\", \"dry\"",
                found=ALLOWED_4,
                source="mops:action Range {\"add\", \"dissolve\", \"stir\", \"heat\", \"cool\", \"filter\", \"wash\", \"dry\"}",
            )


def domain_of_catalyses(graph: Checker, node: str) -> None:
    if not graph.may_be(node, CATALYST):
        graph.report(
            "domain",
            node,
            CATALYSES,
            expected="a Catalyst",
            source="mops:catalyses Domain mops:Catalyst",
        )


def values_of_catalyses(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, REACTION):
            graph.report(
                "class",
                node,
                CATALYSES,
                value,
                expected="a Reaction",
                source="mops:catalyses Range mops:Reaction",
            )


def domain_of_duration(graph: Checker, node: str) -> None:
    if not graph.may_be(node, STEP):
        graph.report(
            "domain",
            node,
            DURATION,
            expected="a Step",
            source="mops:duration Domain mops:Step",
        )


def values_of_duration(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            DURATION,
            expected="at most 1 value",
            found=values,
            source="mops:duration is Functional",
        )
    for value in values:
        if not graph.may_be(value, TIME_SPAN):
            graph.report(
                "class",
                node,
                DURATION,
                value,
                expected="a TimeSpan",
                source="mops:duration Range mops:TimeSpan",
            )


def domain_of_formula_notation(graph: Checker, node: str) -> None:
    if not graph.may_be(node, MOP):
        graph.report(
            "domain",
            node,
            FORMULA_NOTATION,
            expected="a MOP",
            source="mops:formulaNotation Domain mops:MOP",
        )


def values_of_formula_notation(
    graph: Checker,
    node: str,
    values: Sequence[Term],
) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                FORMULA_NOTATION,
                value,
                expected="an xsd:string",
                source="mops:formulaNotation Range xsd:string",
            )


def domain_of_has_step(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SYNTHESIS):
        graph.report(
            "domain",
            node,
            HAS_STEP,
            expected="a Synthesis",
            source="mops:hasStep Domain mops:Synthesis",
        )


def values_of_has_step(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, STEP):
            graph.report(
                "class",
                node,
                HAS_STEP,
                value,
                expected="a Step",
                source="mops:hasStep Range mops:Step",
            )


def inverse_has_step(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "inverse-functional",
            node,
            INVERSE_HAS_STEP,
            expected="at most 1 value",
            found=values,
            source="mops:hasStep is InverseFunctional",
        )


def domain_of_ligands(graph: Checker, node: str) -> None:
    if not graph.may_be(node, MOP):
        graph.report(
            "domain",
            node,
            LIGANDS,
            expected="a MOP",
            source="mops:hasLigand Domain mops:MOP",
        )


def values_of_ligands(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, LIGAND):
            graph.report(
                "class",
                node,
                LIGANDS,
                value,
                expected="a Ligand",
                source="mops:hasLigand Range mops:Ligand",
            )


def domain_of_metal_center(graph: Checker, node: str) -> None:
    if not graph.may_be(node, MOP):
        graph.report(
            "domain",
            node,
            METAL_CENTER_2,
            expected="a MOP",
            source="mops:metalCenter Domain mops:MOP",
        )


def values_of_metal_center(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, METAL_CENTER):
            graph.report(
                "class",
                node,
                METAL_CENTER_2,
                value,
                expected="a MetalCenter",
                source="mops:metalCenter Range mops:MetalCenter",
            )


def domain_of_metal_loading(graph: Checker, node: str) -> None:
    if not graph.may_be(node, CATALYST):
        graph.report(
            "domain",
            node,
            METAL_LOADING,
            expected="a Catalyst",
            source="mops:metalLoading Domain mops:Catalyst",
        )


def values_of_metal_loading(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, LOADING):
            graph.report(
                "class",
                node,
                METAL_LOADING,
                value,
                expected="a Loading",
                source="mops:metalLoading Range mops:Loading",
            )


def domain_of_name(graph: Checker, node: str) -> None:
    if not graph.may_be(node, MATERIAL) and not graph.may_be(node, REACTION):
        graph.report(
            "domain",
            node,
            NAME,
            expected="a Material or a Reaction",
            source="mops:name Domain mops:Material or mops:Reaction",
        )


def values_of_name(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                NAME,
                value,
                expected="an xsd:string",
                source="mops:name Range xsd:string",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=values,
            source="mops:name is Functional",
        )


def domain_of_order(graph: Checker, node: str) -> None:
    if not graph.may_be(node, STEP):
        graph.report(
            "domain",
            node,
            ORDER,
            expected="a Step",
            source="mops:order Domain mops:Step",
        )


def values_of_order(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if (integer := as_integer(value)) is None or integer < 1:
            graph.report(
                "datatype",
                node,
                ORDER,
                value,
                expected="an xsd:positiveInteger",
                source="mops:order Range xsd:positiveInteger",
            )


def domain_of_produces(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SYNTHESIS):
        graph.report(
            "domain",
            node,
            PRODUCES,
            expected="a Synthesis",
            source="mops:produces Domain mops:Synthesis",
        )


def values_of_produces(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, MOP):
            graph.report(
                "class",
                node,
                PRODUCES,
                value,
                expected="a MOP",
                source="mops:produces Range mops:MOP",
            )


def domain_of_smiles(graph: Checker, node: str) -> None:
    if not graph.may_be(node, LIGAND):
        graph.report(
            "domain",
            node,
            SMILES,
            expected="a Ligand",
            source="mops:smiles Domain mops:Ligand",
        )


def values_of_smiles(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                SMILES,
                value,
                expected="an xsd:string",
                source="mops:smiles Range mops:Smiles",
            )
        elif not matches(value, PATTERN):
            graph.report(
                "pattern",
                node,
                SMILES,
                value,
                expected="an xsd:string that matches ^(?:[#-%\\(-\\*\\+\\-\\./-:=@-\\\\\\]a-z]+)$",
                source="mops:smiles Range mops:Smiles",
            )


def domain_of_solvent_system(graph: Checker, node: str) -> None:
    if not graph.may_be(node, MOP):
        graph.report(
            "domain",
            node,
            SOLVENT_SYSTEM,
            expected="a MOP",
            source="mops:solventSystem Domain mops:MOP",
        )


def values_of_solvent_system(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                SOLVENT_SYSTEM,
                value,
                expected="an xsd:string",
                source="mops:solventSystem Range xsd:string",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            SOLVENT_SYSTEM,
            expected="at most 1 value",
            found=values,
            source="mops:solventSystem is Functional",
        )


def domain_of_support(graph: Checker, node: str) -> None:
    if not graph.may_be(node, CATALYST):
        graph.report(
            "domain",
            node,
            SUPPORT,
            expected="a Catalyst",
            source="mops:support Domain mops:Catalyst",
        )


def values_of_support(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                SUPPORT,
                value,
                expected="an xsd:string",
                source="mops:support Range xsd:string",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            SUPPORT,
            expected="at most 1 value",
            found=values,
            source="mops:support is Functional",
        )


def domain_of_temperature(graph: Checker, node: str) -> None:
    if not graph.may_be(node, STEP):
        graph.report(
            "domain",
            node,
            TEMPERATURE,
            expected="a Step",
            source="mops:temperature Domain mops:Step",
        )


def values_of_temperature(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, TEMPERATURE_2):
            graph.report(
                "class",
                node,
                TEMPERATURE,
                value,
                expected="a Temperature",
                source="mops:temperature Range mops:Temperature",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            TEMPERATURE,
            expected="at most 1 value",
            found=values,
            source="mops:temperature is Functional",
        )


def domain_of_unit(graph: Checker, node: str) -> None:
    if not graph.may_be(node, QUANTITY):
        graph.report(
            "domain",
            node,
            UNIT,
            expected="a Quantity",
            source="mops:unit Domain mops:Quantity",
        )


def values_of_unit(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                UNIT,
                value,
                expected="an xsd:string",
                source="mops:unit Range xsd:string",
            )


def domain_of_value(graph: Checker, node: str) -> None:
    if not graph.may_be(node, QUANTITY):
        graph.report(
            "domain",
            node,
            VALUE,
            expected="a Quantity",
            source="mops:value Domain mops:Quantity",
        )


def values_of_value(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_decimal(value) is None:
            graph.report(
                "datatype",
                node,
                VALUE,
                value,
                expected="an xsd:decimal",
                source="mops:value Range xsd:decimal",
            )


def domain_of_yield_percent(graph: Checker, node: str) -> None:
    if not graph.may_be(node, MOP):
        graph.report(
            "domain",
            node,
            YIELD_PERCENT,
            expected="a MOP",
            source="mops:yieldPercent Domain mops:MOP",
        )


def values_of_yield_percent(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            YIELD_PERCENT,
            expected="at most 1 value",
            found=values,
            source="mops:yieldPercent is Functional",
        )
    for value in values:
        if (decimal := as_decimal(value)) is None:
            graph.report(
                "datatype",
                node,
                YIELD_PERCENT,
                value,
                expected="an xsd:decimal",
                source="mops:yieldPercent Range mops:Percentage",
            )
        elif decimal > 100 or decimal < 0:
            graph.report(
                "bounds",
                node,
                YIELD_PERCENT,
                value,
                expected="an xsd:decimal of at most 100 and of at least 0",
                source="mops:yieldPercent Range mops:Percentage",
            )
