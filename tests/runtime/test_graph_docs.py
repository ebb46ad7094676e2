"""The examples on the pages about graphs, serving and tools."""

import json
import re
import shlex
import tomllib

import pytest

from tests.runtime.graphs import runtime
from tests.support import ROOT


@pytest.mark.parametrize("page", ["graph", "serving", "tools"])
def test_the_examples_run(acme, page, tmp_path, monkeypatch):
    monkeypatch.setattr(runtime(acme, "tools.calls"), "HANDLERS", {})
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(python|sh|json|toml)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    for number, (language, block) in enumerate(blocks):
        (tmp_path / str(number)).mkdir()
        monkeypatch.chdir(tmp_path / str(number))
        if language == "python":
            exec(block.replace("acme_ontology_tools", acme.name), {})  # noqa: S102
        elif language == "sh":
            for line in block.replace("schemas/", f"{ROOT}/schemas/").splitlines():
                result = acme.command(*shlex.split(line)[1:])
                assert result.exit_code == 0, (line, result.output)
        else:
            assert "acme" in str((json if language == "json" else tomllib).loads(block))
