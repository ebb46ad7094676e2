"""A package's names load on first use, and look like any other's."""

import pkgutil

from tests.support import build_turtle

NAMES = ["A", "AB", "A_b", "Ab", "Z", "事故"]


def test_each_name_is_found_and_no_other(tmp_path):
    models = build_turtle(tmp_path, "".join(f":{name} a owl:Class ." for name in NAMES)).models
    assert models.__all__ == dir(models) == NAMES
    assert [getattr(models, name).__name__ for name in NAMES] == NAMES
    assert not any(hasattr(models, name) for name in ("", "0", "AA", "a", "A _a", "\uffff"))
    assert len(list(pkgutil.iter_modules(models.__path__))) == len(NAMES)
