"""The traffic case in a database: drafted, built, synced, and read as it changes."""

import importlib
import json
import shutil
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests.postgres import PASSWORD, USER
from tests.support import ROOT
from tests.tabular import ENGINES, Database, built, drafted, tool

SCRIPT = (Path(__file__).parent / "traffic.sql").read_text()
BASE = "urn:roads:"
ACCIDENT = BASE + "Accident/INC-QY-20260811-001"
SHED_LOAD = BASE + "Accident/INC%2F2%20100%25"


@pytest.fixture(scope="module", params=ENGINES)
def project(request, tmp_path_factory):
    """As a review leaves it: with rules, a column taken out, and another kept for admins."""
    folder = tmp_path_factory.mktemp("roads")
    database = Database.new(request.param, request, folder)
    database.run(SCRIPT)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROADS_URL", database.url)
        mapping = drafted(folder / "roads", "env:ROADS_URL")
    shutil.copy(ROOT / "schemas/traffic/rules.yaml", folder / "roads")
    [source] = mapping["databases"].values()
    columns = source["tables"]["accidents"]["columns"]
    del columns["driver_phone"]
    columns["claim"] = {"property": "claim", "role": "admin"}
    return request.param, built(folder / "roads"), {"format": 1, "databases": {"roads": source}}


@pytest.fixture
def roads(project, request, tmp_path, monkeypatch, store):
    engine, package, mapping = project
    database = Database.new(engine, request, tmp_path)
    database.run(SCRIPT)
    monkeypatch.setenv("ROADS_URL", database.url)
    mapping = deepcopy(mapping)

    def sync(*options, again=False):
        (tmp_path / "mapping.yaml").write_text(yaml.safe_dump(mapping))
        given = () if again else ("--mapping", tmp_path / "mapping.yaml")
        return package.command("sync", "--store", store, *given, *options)

    with package.Graph(store, base=BASE) as graph:  # It is open before there is a mapping.
        result = sync()
        assert result.exit_code == 0, result.output
        yield SimpleNamespace(
            package=package,
            database=database,
            store=store,
            graph=graph,
            sync=sync,
            mapping=mapping,
            tables=mapping["databases"]["roads"]["tables"],
            call=lambda name, **arguments: tool(package, graph, name, **arguments),
            plan=lambda **plan: tool(package, graph, "query_tables", **plan),
            module=lambda name: importlib.import_module(f"{package.name}._runtime.sources.{name}"),
        )


def answers(roads):
    result = roads.package.command("investigate", ACCIDENT, "--store", roads.store, "--format=json")
    found = json.loads(result.stdout)
    labels = {node["id"]: node["label"] for node in found["nodes"]}
    return {
        rule["rule"].partition(".")[2]: [labels[n] for n in rule["selected"]] or rule["outcome"]
        for rule in found["rules"]
    }


def codes(reply):
    return [each["code"] for each in reply["violations"]]


def test_the_traffic_case_is_answered_and_an_update_changes_it_with_no_sync(roads):
    expected = {
        "lies_on_segment": "holds",
        "lanes_exist": "holds",
        "verify_with_cameras": ["Camera at km 49.8", "Camera at km 51.0"],
        "control_entrance": ["North Toll Station"],
        "guide_to_exit": ["South Interchange"],
        "close_one_direction": "holds",
        "close_both_directions": "not_applicable",
        "choose_rescue": ["Qingyun Heavy Rescue Station"],
        "choose_hospital": ["Qingyun Trauma Centre"],
        "choose_diversions": ["G312 East Line"],
        "inform_the_public": "prose",
    }
    assert answers(roads) == expected
    roads.database.run("""
        UPDATE rescue_stations SET heavy_towing = true WHERE id = 1;
        UPDATE accidents SET blocked_lanes = 2;
        INSERT INTO hospitals VALUES (3, 'Field Hospital', 4, true);
        INSERT INTO medical_coverage VALUES (1, 3);
        DELETE FROM has_camera WHERE camera = 1;
    """)
    assert answers(roads) == expected | {
        "choose_rescue": ["Yunxi Light Rescue Point"],
        "close_one_direction": "not_applicable",
        "choose_hospital": ["Field Hospital"],
        "verify_with_cameras": ["Camera at km 51.0"],
    }


def test_sync_follows_changes_and_deletions_and_keeps_no_values(roads, tmp_path):
    def found(text):
        return roads.graph.search(text).match

    assert found("Yunxi Light Rescue Point") == BASE + "RescueStation/1"
    assert found("INC-3") == BASE + "Accident/INC-3"
    roads.database.run("""
        DELETE FROM rescue_coverage WHERE station = 1; DELETE FROM rescue_stations WHERE id = 1;
        UPDATE rescue_stations SET name = 'Depot North';
        INSERT INTO rescue_stations VALUES (7, 'Depot South', 9, true, true);
    """)
    assert BASE + "RescueStation/1" not in roads.graph
    assert roads.graph.get(BASE + "RescueStation/7").name == "Depot South"
    report = json.loads(roads.sync("--format=json", again=True).stdout)["tables"]
    assert {t["table"]: tuple(t.values())[3:] for t in report if any(tuple(t.values())[3:])} == {
        "rescue_stations": (1, 1, 1, 0, 0),
        "rescue_coverage": (0, 0, 0, 0, 1),
    }
    assert [found("Yunxi Light Rescue Point"), found("Depot North")] == [
        None,
        BASE + "RescueStation/2",
    ]
    assert roads.graph.query(roads.package.models.RescueStation).count() == 2
    assert roads.graph.health()["ok"]
    roads.graph.backup(copy := tmp_path / "copy.db")
    kept = copy.read_bytes()
    assert b"Depot North" in kept
    assert [each for each in (b"12000.5", b"555-0100", PASSWORD.encode()) if each in kept] == []


def test_a_table_that_leaves_the_mapping_leaves_the_index(roads):
    del roads.tables["routes"], roads.tables["diversion"]
    assert roads.sync().exit_code == 0
    assert not roads.graph.search("G312 East Line", "Route").hits
    assert BASE + "Route/1" not in roads.graph


@pytest.mark.parametrize("small", [1_000, 0])
def test_links_are_followed_backwards(roads, small, monkeypatch):
    """A large table with no index of its own is searched in ours, and then confirmed."""
    monkeypatch.setattr(roads.module("syncing"), "SMALL", small)
    roads.sync()

    def accidents(segment):
        reply = roads.call("traverse", id=f"{BASE}Segment/{segment}", properties=["accidents"])
        return sorted(each["label"] for each in reply["entities"])

    assert accidents(1) == ["Heavy truck rollover", "Shed load"]
    roads.database.run("UPDATE accidents SET occurred_on = 2 WHERE km = 44")
    assert accidents(1) == ["Heavy truck rollover"]
    assert accidents(2) == (["Breakdown", "Shed load"] if small else ["Breakdown"])
    roads.sync()
    assert accidents(2) == ["Breakdown", "Shed load"]


def test_rows_are_checked_when_they_are_read(roads):
    assert "faults" not in roads.call("investigate", id=ACCIDENT)
    roads.database.run("UPDATE accidents SET blocked_lanes = 9, reported = 'infinity'")
    for reply in (roads.call("get", id=ACCIDENT), roads.call("investigate", id=ACCIDENT)):
        own = [each for each in reply["faults"] if each["entity"] == ACCIDENT]
        assert sorted(each["code"] for each in own) == ["datatype", "rule"]
    assert "datatype" in [each["code"] for each in roads.plan(class_name="Accident")["faults"]]
    with pytest.raises(roads.package.Refused, match="lanes"):
        roads.graph.get(ACCIDENT)
    assert roads.graph.document(ACCIDENT)["blockedLanes"] == 9


def test_a_key_that_is_null_or_repeated_is_reported(roads):
    roads.tables["accidents"]["key"] = "direction"
    roads.database.run("UPDATE accidents SET direction = 'northbound' WHERE km = 44")
    result = roads.sync("--format=json")
    assert (result.exit_code, codes(json.loads(result.stdout))) == (1, ["no-key", "key"])


def test_the_graph_adds_to_a_row_and_cannot_change_it(roads):
    graph, segment = roads.graph, BASE + "Segment/2"
    own = graph.add({"type": "Accident", "code": "L-1", "name": "Ours", "occurredOn": segment})
    assert own in graph.referrers(segment, roads.package.properties.occurred_on)
    graph.link(segment, roads.package.properties.chinese_name, "青云")
    assert graph.get(segment).chinese_name == "青云"
    assert graph.validate() == []
    for refused, code in (
        (lambda: graph.set(segment, roads.package.properties.lanes, 3), "read-only"),
        (lambda: graph.delete(BASE + "Accident/INC-3"), "read-only"),
        (lambda: graph.link(own, roads.package.properties.blocked_lanes, 3), "rule"),
        (lambda: graph.add({"type": "Camera", "id": "urn:c", "cameraId": 1, "name": "C"}), "key"),
    ):
        with pytest.raises(roads.package.Refused) as caught:
            refused()
        assert {each.code for each in caught.value.violations} == {code}
    assert roads.database.rows("SELECT lanes, chinese_name FROM segments WHERE id = 2") == [
        (2, None)
    ]


def test_one_object_in_a_ledger_and_two_databases_has_one_id(roads, tmp_path):
    other = Database(f"sqlite:///{tmp_path / 'other.db'}")
    other.run("""
        CREATE TABLE cases (no INTEGER PRIMARY KEY, ref TEXT, way TEXT);
        CREATE TABLE tows (case_no INTEGER, segment INTEGER);
        INSERT INTO cases VALUES (77, 'INC-3', 'S'); INSERT INTO tows VALUES (77, 2);
    """)
    way = {"property": "direction", "values": {"N": "northbound", "S": "southbound"}}
    cases = {"class": "Accident", "key": "ref", "columns": {"ref": "code", "way": way}}
    tows = {
        "subject": {"columns": "case_no", "to": "cases", "references": "no"},
        "links": {"occurredOn": {"columns": "segment", "to": "Segment"}},
    }
    roads.mapping["databases"]["police"] = {
        "file": "other.db",
        "tables": {"cases": cases, "tows": tows},
    }
    columns = {"Case": "code", "Time": "reported"}
    roads.mapping["ledgers"] = {"log": {"class": "Accident", "key": "Case", "columns": columns}}
    assert roads.sync().exit_code == 0
    (tmp_path / "log.csv").write_text("Case;Time\nINC-3;13.08.2026 09:30\n")
    roads.graph.load(tmp_path / "log.csv", mapping=tmp_path / "mapping.yaml")
    accident = roads.graph.get(BASE + "Accident/INC-3")
    assert (accident.km, accident.direction, accident.reported.day) == (60, "southbound", 13)
    assert roads.graph.query(roads.package.models.Accident).count() == 3
    assert roads.graph.search("INC-3").match == accident.id
    assert codes(roads.plan(class_name="Accident")) == ["ambiguous"]
    where = [{"property": "direction", "op": "=", "value": "southbound"}]
    [row] = roads.plan(table="police.cases", where=where, select=["occurredOn"])["rows"]
    assert row == {"id": accident.id, "occurredOn": BASE + "Segment/2"}


def test_plans_filter_join_sort_total_and_page(roads):
    def names(*where, **plan):
        where = [dict(zip(("property", "op", "value"), each, strict=False)) for each in where]
        reply = roads.plan(class_name="Accident", where=where, order_by=["km"], **plan)
        return [row["name"][0] for row in reply["rows"]]

    assert names() == ["S", "H", "B"]
    assert names(("km", ">", 44.5), ("occurredOn.lanes", "=", 4)) == ["H"]
    assert names(("blockedLanes", ">=", 1.5)) == names(("heavyTruck", "=", True)) == ["H"]
    assert names(("direction", "!=", "northbound")) == ["S", "B"]
    assert names(("direction", "exists", False)) == ["B"]
    assert names(("reported", "<", "2026-08-12")) == ["H"]
    assert names(("reported", "=", "2026-08-12T18:00:00")) == ["S"]
    assert names(("code", "contains", "%")) == names(("id", "=", SHED_LOAD)) == ["S"]
    assert names(("name", "contains", "BREAK")) == ["B"]
    assert names(("occurredOn", "=", BASE + "Segment/2")) == ["B"]
    assert names(("occurredOn.hasCamera.online", "=", True)) == ["S", "H"]
    where = [{"property": "km", "op": "in", "values": [44, 60]}]
    first = roads.plan(class_name="Accident", select=["km"], where=where, order_by=["-km"], limit=1)
    assert first["rows"] == [{"id": BASE + "Accident/INC-3", "km": "60"}]
    rest = roads.plan(
        class_name="Accident",
        select=["km"],
        where=where,
        order_by=["-km"],
        cursor=first["next_cursor"],
    )
    assert rest == {"table": "roads.accidents", "rows": [{"id": SHED_LOAD, "km": "44"}]}
    totals = roads.plan(
        role="admin",
        class_name="Accident",
        group_by=["occurredOn.lanes"],
        aggregates=[{"function": "count"}, {"function": "sum", "property": "claim"}],
        order_by=["-count"],
    )
    assert [list(row.values())[:3] for row in totals["rows"]] == [[4, 2, "12300.75"], [2, 1, None]]
    where = [{"property": "hasCamera.km", "op": ">", "value": 50}]
    counted = roads.plan(class_name="Segment", where=where, aggregates=[{"function": "count"}])
    assert counted["rows"][0]["count"] == 1


def test_plans_see_codes_and_marks_as_the_graph_does(roads):
    roads.database.run("""
        CREATE TABLE old (n INTEGER, state TEXT, eta INTEGER, free TEXT, km TEXT);
        INSERT INTO old VALUES
            (1, 'A', -1, 'Y', '9'), (2, 'OK', 5, 'n', '10'), (3, 'X', 7, 'N', '8');
    """)
    values = {"A": "available", "OK": "available", "X": "closed"}
    columns = {"free": "available", "km": "km", "state": {"property": "status", "values": values}}
    columns["eta"] = {"property": "etaMinutes", "missing": "-1"}
    roads.tables["old"] = {"class": "Route", "key": "n", "prefix": "urn:old:", "columns": columns}
    roads.sync()

    def ids(name, op, value):
        where = [{"property": name, "op": op, "value": value}]
        planned = [r["id"] for r in roads.plan(table="old", where=where, order_by=["km"])["rows"]]
        listed = [e["id"] for e in roads.call("list", class_name="Route", where=where)["entities"]]
        assert sorted(planned) == [each for each in listed if "old" in each]
        return "".join(each[-1] for each in planned)

    assert (ids("status", "=", "available"), ids("available", "=", False)) == ("12", "32")
    assert (ids("etaMinutes", "<", 6), ids("etaMinutes", "exists", False)) == ("2", "1")
    totals = [{"function": "avg", "property": "etaMinutes"}, {"function": "max", "property": "km"}]
    rows = roads.plan(table="old", group_by=["status"], aggregates=totals)["rows"]
    assert [list(row.values())[:3] for row in rows] == [
        ["available", "5", "10"],
        ["closed", "7", "8"],
    ]
    totals = [
        {"function": "sum", "property": "lanes"},
        {"function": "count", "property": "diversion"},
    ]
    assert codes(roads.plan(class_name="Segment", aggregates=totals)) == ["shape"]


def test_no_plan_reads_what_is_unmapped_or_above_its_role(roads):
    for name in ("driverPhone", "driver_phone", "claim", "*", 'km" FROM accidents --', "ctid"):
        for plan in (
            {"select": [name]},
            {"where": [{"property": name, "op": "exists"}]},
            {"order_by": [name]},
            {"group_by": [name]},
            {"aggregates": [{"function": "max", "property": name}]},
        ):
            assert codes(roads.plan(class_name="Accident", **plan)) == ["unknown-field"], plan
    assert codes(roads.plan(table="sqlite_schema")) == ["unknown-class"]
    assert roads.plan(sql="DELETE FROM accidents")["violations"]
    shown = [roads.plan(), roads.plan(class_name="Accident"), roads.call("get", id=ACCIDENT)]
    shown.append(roads.call("list", where=[{"property": "claim", "op": "=", "value": 300.25}]))
    assert not any(word in json.dumps(shown) for word in ("claim", "12000", "555-", "hone"))
    assert shown[-1] == {"entities": []}
    roads.tables["segments"]["role"] = "writer"
    roads.sync()
    assert codes(roads.plan(class_name="Segment")) == ["unknown-class"]
    assert codes(roads.plan(class_name="Accident", select=["occurredOn.lanes"])) == [
        "unknown-field"
    ]
    assert codes(roads.call("get", id=BASE + "Segment/1")) == ["not-found"]
    assert not roads.graph.search("Qingyun Expressway", "Segment").hits
    assert len(roads.plan(role="writer", class_name="Segment")["rows"]) == 2


def test_nothing_writes_and_a_value_stays_a_value(roads):
    text = "x'); DELETE FROM accidents; -- %s :v0 %(v0)s \\"
    for op in ("=", "contains", ">"):
        where = [{"property": "name", "op": op, "value": text}]
        assert roads.plan(class_name="Accident", where=where)["rows"] == []
    for key in ("1 OR 1=1", "1%20OR%201", "01", "9" * 30, "%00"):
        assert f"{BASE}Segment/{key}" not in roads.graph
    # The connection itself refuses, whatever were to reach it.
    statement = roads.module("databases").Statement("DELETE FROM diversion", {})
    [source] = roads.graph.service.mapped.catalogue.sources
    with pytest.raises(roads.package.InputError, match=r"read.?only"):
        source.database.fetch(statement, {})
    assert roads.database.rows("SELECT count(*) FROM accidents, diversion") == [(6,)]


def test_a_plan_has_limits_of_time_and_size(roads, monkeypatch):
    roads.database.run(f"""
        UPDATE accidents SET name = '{"x" * 100_000}';
        CREATE VIEW slow AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
            SELECT i FROM n;
    """)
    assert len(roads.plan(class_name="Accident")["rows"][0]["name"]) == 2_001
    assert codes(roads.plan(class_name="Accident", limit=10_000)) == ["shape"]
    roads.tables["slow"] = {"class": "Route", "columns": {"i": "capacityPerHour"}}
    assert roads.sync().exit_code == 0
    monkeypatch.setattr(roads.module("plans"), "SECONDS", 0.05)
    assert codes(roads.plan(table="slow", aggregates=[{"function": "count"}])) == ["time-limit"]
    assert len(roads.plan(table="slow", limit=3)["rows"]) == 3


def test_a_mapping_that_does_not_fit_is_refused_and_the_old_one_stays(roads):
    columns = roads.tables["cameras"]["columns"]
    columns["online"] = "onlin"
    result = roads.sync()
    assert result.exit_code == 2
    assert "mapping.yaml:" in result.stderr and "did you mean `online`?" in result.stderr
    columns["onlin"] = columns.pop("online") + "e"
    assert "error[database-schema] roads, cameras:" in roads.sync().stderr
    roads.mapping["databases"]["roads"]["url"] = f"postgresql://{USER}:{PASSWORD}@127.0.0.1/x"
    assert "env: NAME" in (said := roads.sync().stderr) and PASSWORD not in said
    assert roads.graph.get(BASE + "Camera/1").online is True


def test_a_dead_database_is_named_and_the_others_go_on(roads, monkeypatch, tmp_path):
    if ACCIDENT in roads.graph and not roads.database.is_sqlite:
        roads.database.run("""SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
            WHERE datname = current_database() AND pid != pg_backend_pid()""")
    assert roads.graph.get(ACCIDENT).injured == 2  # A dropped connection is made again.
    url = roads.database.url
    wrong = url + "-gone" if roads.database.is_sqlite else url.replace(PASSWORD, PASSWORD + "x")
    Database(f"sqlite:///{tmp_path / 'more.db'}").run("CREATE TABLE t AS SELECT 9 AS n")
    table = {"class": "Camera", "key": "n", "columns": {"n": "cameraId"}}
    roads.mapping["databases"]["more"] = {"file": "more.db", "tables": {"t": table}}
    for value, code in ((wrong, "database"), ("", "no-credentials"), (PASSWORD, "database-url")):
        monkeypatch.setenv("ROADS_URL", value)
        results = (
            roads.sync(),
            roads.package.command("investigate", ACCIDENT, "--store", roads.store),
        )
        assert "more.t: 1 row" in results[0].stdout
        for result in results:
            assert result.exit_code == 2 and f"error[{code}]" in result.stderr
            assert PASSWORD not in result.output and USER not in result.output
    assert roads.graph.search("Breakdown").match == BASE + "Accident/INC-3"


def test_a_row_whose_key_is_no_moment_is_still_read_and_its_fault_is_told(tmp_path):
    Database(f"sqlite:///{tmp_path / 'log.db'}").run(
        """CREATE TABLE visits (at TIMESTAMP PRIMARY KEY, paid BOOLEAN);
        INSERT INTO visits VALUES (1700000000, 1)"""
    )
    drafted(tmp_path / "log", tmp_path / "log.db")
    package, store = built(tmp_path / "log"), ("--store", tmp_path / "graph.db")
    package.command("sync", "--mapping", tmp_path / "log/mapping.yaml", *store, "--base", "urn:x:")
    result = package.command("query", '{"class_name": "Visit"}', *store)
    assert result.stdout == "id\tat\tpaid\nurn:x:Visit/1700000000\t1700000000\ttrue\n"
    assert result.stderr.startswith("warning[datatype] urn:x:Visit/1700000000: at is ")
