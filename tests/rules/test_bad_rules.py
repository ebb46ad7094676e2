"""A rule that is wrong fails the build, with its line and a way to mend it."""

import json

import pytest

from ontoc.build import read_domain
from ontoc.config import Options
from ontoc.runtime.errors import InputError
from tests.rules.shop import SHOP
from tests.support import HEADER, ontoc_command

EXPRESSIONS = [
    ("self.totl > 0", "unknown-field", "did you mean `total`?"),
    ("self.price > 0", "unknown-field", "its fields are"),
    ('self.customer.vat == ""', "unknown-field", "test isinstance(…, Firm)"),
    ("self.customer.customer", "unknown-field", "inverse(…).customer"),
    ("inverse(self).line", "rule-type", "ends at this class"),
    ("total > 0", "rule-name", "`self.total`"),
    ("self.customer.level == golt", "rule-name", "`gold`"),
    ("isinstance(self, Rsh)", "unknown-class", "`Rush`"),
    ('self.total > "5"', "rule-type", "one type"),
    ("self.total", "rule-type", "compare it"),
    ('self.state == "opn"', "rule-type", "`open`"),
    ('self.placed > "2024-01-01"', "rule-type", 'date("…")'),
    ('self.placed > date("2024-02-30")', "rule-type", "2024-02-29"),
    ("self.placed < self.sent", "rule-type", ".date()"),
    ("self.line.price > 0", "rule-type", "`for`"),
    ("self.tag == ['a']", "rule-type", "sorted(…)"),
    ("self.line[0].price > 0", "rule-type", "no order"),
    ("sorted(self.line)", "rule-type", "key="),
    ("self.note > 1", "rule-type", "number(…)"),
    ("self.code.startwith('a')", "rule-type", "`startswith()`"),
    ("matches(self.code, '(?=a)')", "rule-type", "look-around"),
    ("lenn(self.tag) > 0", "rule-forbidden", "`len`"),
    ("self.due > today()", "rule-forbidden", "a rule that advises"),
    ("self.total == None", "rule-forbidden", "is None"),
    ("__import__('os').getpid() > 0", "rule-forbidden", "it may call"),
    ("eval('1') == 1", "rule-forbidden", ""),
    ("self.__class__", "rule-forbidden", "read a field"),
    ("self.code.format(self) == ''", "rule-type", ""),
    ("(lambda: True)()", "rule-forbidden", "docs/rules.md"),
    ("f'{self.a}' == ''", "rule-forbidden", "join texts"),
    ("(x := 1) > 0", "rule-forbidden", "=="),
    ("max(*self.tag) == ''", "rule-forbidden", "the list itself"),
    ("sorted(self.tag, key=eval) == ['']", "rule-forbidden", "key=lambda"),
    ("all(True for self.a in [1])", "rule-forbidden", "for x in"),
    ("all(True for self in [1])", "rule-name", "choose another"),
    ("9 ** 9 ** 9 > 0", "rule-forbidden", "from -100 to 100"),
    ("1 << self.a > 0", "rule-forbidden", ""),
    ("'a' * self.a == ''", "rule-type", "it takes"),
    ("[1] * self.a", "rule-type", ""),
    ("1e999999999999999999999 > 0", "too-large", "scale"),
    ("self.a = 1", "rule-syntax", "one Python expression"),
    ("self.code == “a”", "rule-syntax", "plain quotes"),
    ("self.from > 1", "rule-syntax", "is called from_"),
    ("self.paid && self.code == '.if'", "rule-syntax", "write `and`"),
    ("int(self.code) > 0", "rule-forbidden", "did you mean `integer`?"),
    ("self.total == null", "rule-name", "is None"),
    ("import os", "rule-syntax", ""),
    ("self.a\0", "rule-syntax", ""),
    ("not " * 500 + "True", "too-deep", "split"),
    ("(" * 1000 + ")" * 1000, "rule-syntax", ""),
    ("True or " * 1000 + "True", "too-large", "split"),
    ("(True == " * 30 + "True" + " == True)" * 30, "too-large", "split"),
]
FILES = [
    ("Ordr:\n  r: {text: t}", 1, "did you mean `Order`?"),
    ("Order:\n  r:\n    text: t\n    requires: self.paid", 4, "did you mean `require`?"),
    ("Order:\n  r:\n    require: self.paid", 2, "needs a `text`"),
    ("Order:\n  r: self.paid", 2, "expected a rule"),
    ("Order:\n  - text: t", 1, "expected a mapping"),
    ("Order:\n  r:\n    text: t\n    require:", 4, "this is empty"),
    ("Order:\n  r:\n    text: t\n    where: it.paid", 4, "a rule with `select`"),
    ("Order:\n  r:\n    text: t\n    require: self.paid\n    advise: a", 5, "two rules"),
    ("Order:\n  r:\n    text: t\n    select: self.line\n    keep: 2", 5, "add `order_by`"),
    ("Order:\n  r:\n    text: t\n    select: self.tag", 4, "not entities"),
    ("Order:\n  r:\n    text: t\n    advise: Pay {self.totl}.", 4, "`total`"),
    ("Order:\n  r:\n    text: t\n    require: max(self.tag, key=lambda t: t)", 4, "needs quotes"),
    ("Order:\n  r: {text: t}\n  r: {text: u}", 3, "appears twice"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bad")
    (folder / "shop.ttl").write_text(HEADER + SHOP)
    return folder


def faults(folder, text):
    (folder / "rules.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as error:
        read_domain(Options(sources=(folder / "shop.ttl",), rules=folder / "rules.yaml"))
    return error.value.diagnostics


def test_every_bad_expression_is_reported_in_one_run(folder):
    rules = (
        f"  r{n}:\n    text: t\n    require: {json.dumps(expression)}\n"
        for n, (expression, _, _) in enumerate(EXPRESSIONS)
    )
    found = {d.place.rpartition(":")[2]: d for d in faults(folder, "Order:\n" + "".join(rules))}
    for n, (expression, code, fix) in enumerate(EXPRESSIONS):
        fault = found[str(4 + 3 * n)]
        assert (fault.code, bool(fault.fix), fix in fault.fix) == (code, True, True), expression


@pytest.mark.parametrize(("text", "line", "said"), FILES)
def test_a_bad_file_is_refused_with_its_line(folder, text, line, said):
    [fault] = faults(folder, text)
    assert f"rules.yaml:{line}" in fault.place
    assert said in str(fault)


def test_the_command_exits_with_2_and_writes_nothing(folder):
    (folder / "rules.yaml").write_text("Order:\n  r:\n    text: t\n    require: self.payd")
    arguments = ["build", folder / "shop.ttl", "-o", folder / "out", "--rules"]
    result = ontoc_command(*arguments, folder / "rules.yaml")
    assert result.exit_code == 2
    assert result.stderr.endswith(
        "rules.yaml:4: Order.r, require: Order has no field payd\n  help: did you mean `paid`?\n"
    )
    assert ontoc_command(*arguments, folder / "absent.yaml").exit_code == 2
    assert not (folder / "out").exists()
