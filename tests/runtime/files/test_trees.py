from decimal import Decimal

import pytest

from ontoc.runtime.errors import InputError
from ontoc.runtime.files.trees import parse_json, parse_json_lines, parse_yaml

LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))
TOWER = "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(400))


@pytest.mark.parametrize(
    ("parse", "text", "code", "line"),
    [
        (parse_json, '{"a": 1,\n}', "syntax", 2),
        (parse_json, '{"a": "NaN",\n"b": NaN}', "syntax", 2),
        (parse_json, '{"a": {"b": 1},\n"b": 2,\n"\\u0061": 3}', "repeated-key", 3),
        (parse_json, '["\\ud83d\\ude00",\n"\\ud83d"]', "syntax", 2),
        (parse_json, "[1,\n" + "9" * 5_000 + "]", "too-large", 2),
        (parse_json, "[1,\n1e" + "9" * 30 + "]", "too-large", 2),
        (parse_json, "[\n" * 100_000, "too-deep", 201),
        (parse_json, "[\n" * 300 + "]" * 300, "too-deep", 201),
        (parse_json_lines, '{}\r\n\r\n{"a" 1}\r\n', "syntax", 3),
        (parse_json_lines, '{}\n{"a": 1, "a": 2}', "repeated-key", 2),
        (parse_yaml, "a: 1\n\tb: 2", "syntax", 2),
        (parse_yaml, "a: é\nb: \x01", "syntax", 2),
        (parse_yaml, "a: 1\nb: 2\na: 3", "repeated-key", 3),
        (parse_yaml, "a: &a\n  b: *a", "syntax", 2),
        (parse_yaml, "a: " + "[" * 100_000, "too-deep", 1),
        (parse_yaml, LAUGHS, "too-large", 7),
        (parse_yaml, TOWER, "too-deep", 201),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else None,
)
def test_each_fault_has_its_line(parse, text, code, line):
    with pytest.raises(InputError) as caught:
        parse(text, "file")
    [fault] = caught.value.diagnostics
    assert (fault.code, fault.place.split(":")[1]) == (code, str(line))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"a": 1,\n}', "comma"),
        ("// note\n{}", "no comments"),
        ("```json\n{}\n```", "Markdown"),
        ("{}\n{}", ".jsonl"),
        ('{"a": True}', "at 'True}'"),
        ('{"a": ', "at the end"),
    ],
)
def test_common_slips_in_json_are_named(text, words):
    with pytest.raises(InputError) as caught:
        parse_json(text, "file")
    assert words in str(caught.value)


def test_json_lines_as_people_save_them():
    assert parse_json_lines('{"a": "\u2028"}\r\r2\r\n3', "file") == [{"a": "\u2028"}, 2, 3]
    assert parse_json_lines("[\n  {},\n  {}\n]", "file") == [[{}, {}]]


def test_no_digit_is_lost():
    digits = "0.12345678901234567890123"
    assert parse_json(f"[{digits}, 1.5]", "file") == [Decimal(digits), 1.5]
    assert parse_yaml(f"[{digits}, 1.5]", "file") == [[Decimal(digits), 1.5]]


def test_wide_json_is_not_deep():
    assert parse_json("[" + "[[]]," * 500 + "0]", "file") == [[[]]] * 500 + [0]


def test_yaml_merges_and_keeps_words_as_text():
    text = "base: &base {a: no, b: 2}\nmore: {<<: *base, b: '3'}\n---\n~"
    first, second = parse_yaml(text, "file")
    assert (first["more"], second) == ({"a": "no", "b": "3"}, None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a:\n\tb: 2", "indent with spaces"),
        ("```yaml\na: 1\n```", "backticks"),
        ("a:\xa01\nb: 2", "no-break"),
    ],
)
def test_a_slip_that_does_not_show_in_yaml_is_named(text, words):
    with pytest.raises(InputError, match=words):
        parse_yaml(text, "file")
