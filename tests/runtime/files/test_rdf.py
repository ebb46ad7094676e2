import json
from decimal import Decimal

import pyoxigraph as ox
import pytest

from ontoc.runtime.errors import InputError
from ontoc.runtime.files.rdf import RdfReader
from ontoc.runtime.values.iris import RDF, XSD
from ontoc.runtime.values.terms import REMEMBERED
from tests.read.triples import graph, read, refused, write

E = "http://e.org/"
TURTLE = f'@prefix : <{E}> .\n:a :name "Zoë"@de, "4"^^<{XSD}int> ; :part [ :next :a ] .\n'
DEEP = 100_000


def rdfxml(body, doctype=""):
    return f'{doctype}<rdf:RDF xmlns:rdf="{RDF}" xmlns="{E}">\n{body}\n</rdf:RDF>'


def converted(syntax):
    return ox.serialize(ox.parse(TURTLE, ox.RdfFormat.TURTLE), format=syntax).decode()


N_TRIPLES = converted(ox.RdfFormat.N_TRIPLES)
SYNTAXES = {
    "turtle": TURTLE,
    "trig": TURTLE.replace("\n:a", "\n:g { :a") + "}",
    "n-triples": N_TRIPLES,
    "n-quads": N_TRIPLES.replace(" .\n", f"\t<{E}g> .\n"),
    "late-quads": N_TRIPLES * 200 + N_TRIPLES.replace(" .\n", " _:g . # named\n"),
    "rdfxml": converted(ox.RdfFormat.RDF_XML),
    "jsonld": converted(ox.RdfFormat.JSON_LD),
}


@pytest.mark.parametrize("syntax", SYNTAXES)
@pytest.mark.parametrize("name", ["file.owl", "file.nq", "file"])
def test_content_decides_the_syntax(tmp_path, syntax, name):
    expected = graph(read(tmp_path, TURTLE))
    assert len(expected) == 4
    for text in SYNTAXES[syntax], "\ufeff" + SYNTAXES[syntax].replace("\n", "\r\n"):
        assert graph(read(tmp_path, text, name)) == expected


@pytest.mark.parametrize("encoding", ["UTF-16", "ISO-8859-1"])
def test_xml_declares_its_own_encoding(tmp_path, encoding):
    data = SYNTAXES["rdfxml"].replace("UTF-8", encoding).encode(encoding)
    assert graph(read(tmp_path, data)) == graph(read(tmp_path, TURTLE))


@pytest.mark.parametrize(
    "text", ["<a> <b> <c> .", "<a><b><c>.", "[] <b> <c> .", "[ <b> <c> ] .", "{ <a> <b> <c> }"]
)
def test_turtle_that_starts_like_xml_or_json(tmp_path, text):
    assert [triple[1:] for triple in read(tmp_path, text)] == [("file:///b", "file:///c")]


def test_files_keep_their_blank_nodes_apart(tmp_path):
    reader, path = RdfReader(None), write(tmp_path / "a.ttl", "_:x <a:p> _:x .")
    [(first, _, same)], [(second, _, _)] = reader.read(path), reader.read(path)
    assert first == same != second


@pytest.mark.parametrize("iri", [E + "a#b#c", E + "100%", E + "a[1]"])
def test_iris_that_only_rfc_3987_forbids_are_kept(tmp_path, iri):
    for text in (
        f"<{iri}> <{E}p> 1 .",
        rdfxml(f'<Thing rdf:about="{iri}"/>'),
        json.dumps({"@id": iri, E + "p": 1}),
    ):
        assert [triple[0] for triple in read(tmp_path, text)] == [iri]


def test_xml_may_leave_a_space_unescaped(tmp_path):
    [triple] = read(tmp_path, rdfxml(f'<Thing rdf:about="{E}a b|c"/>'))
    assert triple[0] == E + "a%20b%7Cc"


def test_an_empty_language_is_none(tmp_path):
    text = rdfxml('<rdf:Description xml:lang="en"><p xml:lang="">x</p></rdf:Description>')
    [(_, _, value)] = read(tmp_path, text)
    assert (value.datatype, value.language) == (XSD + "string", None)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("<a:a> <a:p> 1 .\n\n<a:a> <a:p> x:y .", 3, "prefix x:"),
        ('<a:a> <a:p> "open ;\n<a:q> 1 ;\n<a:r> "b" .', 1, "Line jumps"),
        ("<a:a> <a:p> <a:open ;\n\n<a:q> 1 .", 1, "IRI"),
        ("<a:a> <a:p> 1 .\n<a:a b> <a:p> 1 .", 2, "IRI"),
        ("<a:a#b#c> <a:p> 1 .\n<a:a|b> <a:p> 1 .", 2, "IRI"),
        ("<a:a#b#c> <a:p> 1 .\n<a:a> <a:p> .", 2, ""),
        ("<a:a> <a:p> 1 .\n<a:> <a:p> 1 .", 2, "IRI"),
        ("<a:a> <a:p> <a:b> <a:g> .\n<a:a> <a:p> <a:b> <a:g> .\n<a:a> <a:p> .", 3, ""),
        (rdfxml("<A>\n<p>\n</A>"), 4, "mismatch"),
        (rdfxml("<A/>\n<A>\n<p>text<B/></p></A>"), 4, "text"),
        (rdfxml('<A/>\n<A><p xml:lang="en_US">x</p></A>'), 3, "language tag"),
        (rdfxml("<A/>\n<x:A/>"), 3, "prefix x"),
        ('{\n"@id": "a:a",\n"a:p": }', 3, "Expecting value"),
    ],
)
def test_syntax_errors_have_their_line(tmp_path, text, line, words):
    code, at, message = refused(tmp_path, text)
    assert (code, at) == ("syntax", line)
    assert words in message


@pytest.mark.parametrize(
    "node", [{"@id": E + "a b", "a:p": 1}, {"a:p": {"@value": "x", "@language": "en_US"}}]
)
def test_jsonld_drops_no_bad_statement_in_silence(tmp_path, node):
    assert refused(tmp_path, json.dumps(node))[0] == "syntax"


@pytest.mark.parametrize("words", ["John Smith", "Dune: a novel", "#1 fan", "A / B"])
def test_jsonld_keeps_words_where_its_context_expects_an_iri(tmp_path, words):
    node = {"@context": {"by": {"@id": "a:by", "@type": "@id"}}, "by": words}
    assert read(tmp_path, json.dumps(node))[0][2].lexical == words


def test_jsonld_ignores_keys_that_its_context_does_not_map(tmp_path):
    node = {"@context": {"off": None}, "a:p": 1, "note": 2, "off": 3, "_:b": 4, "a note: x": 5}
    assert [triple[1] for triple in read(tmp_path, json.dumps(node))] == ["a:p"]


def test_jsonld_keeps_every_digit_of_a_decimal(tmp_path):
    digits = "0.12345678901234567890123"
    text = f'{{"@context": {{"p": {{"@id": "a:p", "@type": "{XSD}decimal"}}}}, "p": {digits}}}'
    assert read(tmp_path, text)[0][2].value == Decimal(digits)


def test_jsonld_items_that_share_a_context_share_their_blank_nodes(tmp_path):
    context = {"p": {"@id": "a:p", "@type": "@id"}}
    items = [{"@context": context, "@id": f"_:{a}", "p": f"_:{b}"} for a, b in ("xy", "yx")]
    [(x, _, y), other] = read(tmp_path, json.dumps(items))
    assert other == (y, "a:p", x)


def test_jsonld_contexts_are_put_in_place(tmp_path):
    write(tmp_path / "sub/own.jsonld", '{"@context": {"r": "a:r"}}')
    contexts = {
        E + "one": {"@context": ["two", {"p": {"@id": "a:p", "@context": "three"}}]},
        E + "two": {"@context": {"@import": "three"}},
        E + "three": {"@context": {"q": "a:q"}},
    }
    node = {"@context": [E + "one", "sub/own.jsonld"], "p": {"q": 1}, "q": 2, "r": 3}
    triples = read(tmp_path, json.dumps(node), contexts=contexts)
    assert sorted(triple[1] for triple in triples) == ["a:p", "a:q", "a:q", "a:r"]


def test_a_context_cannot_name_a_file_outside_the_folder(tmp_path):
    outside = write(tmp_path / "outside.json", '{"@context": {}}')
    for url in (outside.as_uri(), "../outside.json", "file:///%2E%2E/outside.json"):
        with pytest.raises(KeyError):  # It is asked for as a remote one is.
            read(tmp_path / "in", json.dumps({"@context": url, "a:p": 1}))


def chain(last):
    terms = {f"t{n}": f"t{n + 1}:x" for n in range(20_000)}
    return json.dumps({"@context": {**terms, "t20000": last}, "t0": 1})


RUNAWAYS = {
    "blank nodes": "<a:a> <a:p> " + "[ <a:p> " * DEEP + "1" + "]" * DEEP + ".",
    "lists": "<a:a> <a:p> " + "(" * DEEP + ")" * DEEP + ".",
    "annotations": "<a:a> <a:p> 1 " + "{| <a:p> 1 " * DEEP + "|}" * DEEP + ".",
    "xml": rdfxml("<A><p>" * DEEP + "</p></A>" * DEEP),
    "objects": '{"a:p":' * DEEP + "1" + "}" * DEEP,
    "arrays": "[" * DEEP + "]" * DEEP,
    "terms": chain("a:b/"),
    "cycle of terms": chain("t0:x"),
    "contexts": json.dumps({"@context": E}),
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_runaway_nesting_is_refused(tmp_path, kind):
    assert refused(tmp_path, RUNAWAYS[kind], contexts={E: {"@context": E}})[0] == "too-deep"


@pytest.mark.parametrize("before", ["", '<a:a> <a:p> """a"""", "" , \'#\' . ', "<a:'> <a:p> 1 . "])
def test_triple_terms_never_reach_the_parser(tmp_path, before):
    text = before + "<a:a> <a:p> " + "<<( <a:a> <a:p> " * DEEP + "1" + ")>>" * DEEP + "."
    assert refused(tmp_path, text)[0] in ("wrong-kind", "syntax")


def test_brackets_in_text_are_no_nesting(tmp_path):
    brackets = "<<([" * 300
    text = f'# {brackets}\n<a:a> <a:p> \'{brackets}\', """\n"{brackets}""", <a:{"(" * 300}> .'
    assert len(read(tmp_path, text)) == 3


def test_entities_of_the_file_itself_expand(tmp_path):
    doctype = f"<!DOCTYPE rdf:RDF [<!ENTITY e '{E}'><!ENTITY sub '&e;sub/'>]>"
    assert read(tmp_path, rdfxml('<A rdf:about="&sub;a"/>', doctype))[0][0] == E + "sub/a"


@pytest.mark.parametrize(
    ("entities", "use"),
    [
        ("".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(12)), "&e0;"),
        (f'<!ENTITY e0 "{"x" * 100_000}">', "&e0;" * 10_000),
        ('<!ENTITY e0 "&e1;"><!ENTITY e1 "&e0;">', "&e0;"),
    ],
    ids=["exponential", "quadratic", "loop"],
)
def test_entity_expansion_is_refused(tmp_path, entities, use):
    doctype = f'<!DOCTYPE rdf:RDF [{entities}<!ENTITY e12 "ha">]>'
    for body in (f"<A><p>{use}</p></A>", f'<A rdf:about="a:{use}"/>'):
        assert refused(tmp_path, rdfxml(body, doctype))[0] == "too-large"


@pytest.mark.parametrize(
    "doctype",
    [
        '[<!ENTITY x SYSTEM "{text}">]',
        'SYSTEM "{dtd}"',
        '[<!ENTITY % outer SYSTEM "{dtd}"> %outer;]',
    ],
)
def test_external_entities_are_never_read(tmp_path, doctype):
    text, dtd = write(tmp_path / "t", "private"), write(tmp_path / "d", '<!ENTITY x "private">')
    doctype = f"<!DOCTYPE rdf:RDF {doctype.format(text=text.as_uri(), dtd=dtd.as_uri())}>"
    for body in ("<A><p>&x;</p></A>", '<A rdf:about="a:b&x;"/>'):
        code, _, message = refused(tmp_path, rdfxml(body, doctype))
        assert code == "external-entity"
        assert "private" not in message


def test_a_huge_value_is_refused(tmp_path):
    value = "x" * 17 * 2**20
    for text in (f'<a:a> <a:p> "{value}" .', rdfxml(f"<A><p>{value}</p></A>")):
        assert refused(tmp_path, text)[0] == "too-large"


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        ("<!DOCTYPE html>\n<html><body><br></body></html>", "wrong-kind", "web page"),
        ("<html><body/></html>", "wrong-kind", "<html>"),
        ("<project>\n<name>x</name></project>", "wrong-kind", "<project>"),
        ('<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "wrong-kind", "OWL/XML"),
        ("# Old\nPrefix(:=<a:b>) Ontology()", "wrong-kind", "functional"),
        (b"\x89PNG\r\n\x1a\n", "encoding", "UTF-8"),
        (TURTLE.encode("utf-16"), "encoding", "UTF-8"),
        (TURTLE.encode("latin-1"), "encoding", ":2"),
    ],
)
def test_data_of_another_kind_is_named(tmp_path, content, code, words):
    with pytest.raises(InputError) as caught:
        list(RdfReader(None).read(write(tmp_path / "file", content)))
    assert caught.value.diagnostics[0].code == code
    assert words in str(caught.value)


def test_a_property_with_too_many_values_to_remember_keeps_them_all(tmp_path):
    lines = (f"<{E}s{n}> <{E}p> {n}, _:shared, <{E}s0> .\n" for n in range(REMEMBERED + 5))
    values = [value for _, _, value in read(tmp_path, "".join(lines))]
    assert [each.value for each in values[::3]] == list(range(REMEMBERED + 5))
    assert len(set(values[1::3])) == 1 and set(values[2::3]) == {E + "s0"}
