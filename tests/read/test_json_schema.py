"""What the reader of JSON Schema makes of keywords that are not JSON Schema's."""

import json

from tests.support import ontoc_command


def built(folder, *keywords):
    fields = {f"p{number}": {"type": "string", **each} for number, each in enumerate(keywords)}
    source = folder / "s.json"
    source.write_text(json.dumps({"type": "object", "properties": fields}, indent=1))
    return ontoc_command("build", source, "-o", folder / "out", "--strict")


def test_the_words_for_editors_constrain_nothing(tmp_path):
    result = built(tmp_path, {"markdownDescription": "*A* text"}, {"enumDescriptions": ["a"]})
    assert (result.exit_code, result.stderr) == (0, "")


def test_a_slip_is_named_once_at_its_first_use(tmp_path):
    said = built(tmp_path, *[{"maxLenght": 3}] * 30, {"patern": "a"}).stderr
    assert said.count("did you mean `maxLength`") == said.count("did you mean `pattern`") == 1
    assert "s.json:6: #/properties/p0/maxLenght" in said


def test_a_vast_chain_of_definitions_is_refused_with_no_traceback(tmp_path):
    lists = {f"L{n}": {"type": "array", "items": {"$ref": f"#/$defs/L{n + 1}"}} for n in range(900)}
    source = tmp_path / "s.json"
    source.write_text(json.dumps({"$ref": "#/$defs/L0", "$defs": {**lists, "L900": {}}}))
    result = ontoc_command("build", source, "-o", tmp_path / "out")
    assert (result.exit_code, result.stderr.partition(" ")[0]) == (2, "error[too-deep]")
