"""Conflicts on every write path, merging, retyping and reverting."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.postgres import PASSWORD
from tests.runtime.web.serving import ACCIDENT, DATA, Server, T, codes, serving
from tests.support import EX

CAMERA, OTHER = T + "camera-49-8", T + "camera-51-0"
CONFLICT = 409, ["conflict"]
INJURED = {"name": "update_Accident_injured", "arguments": {"id": ACCIDENT, "value": 7}}


def call(server, name, arguments, token=None, version=()):
    query = {"version": version}
    return server.request("POST", f"/api/tools/{name}", token, json=arguments, params=query)


def test_every_write_tool_refuses_a_version_that_is_gone(server):
    fire = server.tool("create_Agency", name="Fire brigade")["id"]
    segment, managed = T + "qingyun-42-58", {"property": "managedBy"}
    server.tool("link_managedBy", subject=segment, object=fire)
    old = [server.get("entity", id=each)["version"] for each in (ACCIDENT, CAMERA, segment)]
    for each in (ACCIDENT, CAMERA, segment):
        assert server.edit(each, alias=["changed"]).ok
    before = server.get("status")["health"]["facts"]
    calls = {
        "update_Accident_injured": INJURED["arguments"],
        "call_tool": INJURED,
        "apply_batch": {"operations": [INJURED]},
        "link_hasCamera": {"subject": segment, "object": T + "new"},
        "unlink": {"subject": segment, "object": fire, **managed},
        "retype": {"id": CAMERA, "add": ["Named"]},
        "delete": {"id": CAMERA, "detach": True},
        "merge": {"keep": OTHER, "duplicate": CAMERA},
    }
    versions = [*old, server.get("entity", id=OTHER)["version"]]
    for name, arguments in calls.items():
        status, found = codes(call(server, name, arguments, version=versions))
        assert (status, found) == CONFLICT, name
    assert server.get("status")["health"]["facts"] == before
    now = server.get("entity", id=ACCIDENT)["version"]
    twice = {"operations": [INJURED, {**INJURED, "arguments": {"id": ACCIDENT, "value": 8}}]}
    assert call(server, "apply_batch", twice, version=now).ok


def test_without_a_version_nobody_overwrites_what_another_has_changed(server):
    ada, bo = server.token("ada", "writer"), server.token("bo", "writer")

    def update(token, key, value, version=()):
        arguments = {"id": ACCIDENT, "value": value}
        return call(server, f"update_Accident_{key}", arguments, token, version)

    assert update(ada, "injured", 3).ok and update(ada, "injured", 4).ok
    assert update(bo, "blockedLanes", 2).ok
    assert update(bo, "injured", 4).ok  # It changes nothing.
    assert codes(update(bo, "injured", 5)) == CONFLICT
    assert codes(call(server, "apply_batch", {"operations": [INJURED]}, bo)) == CONFLICT
    assert codes(call(server, "delete", {"id": ACCIDENT}, bo)) == CONFLICT
    assert update(ada, "injured", None).ok
    assert codes(update(bo, "injured", 5)) == CONFLICT
    seen = server.request("GET", "/api/entity", bo, params={"id": ACCIDENT}).json()["version"]
    assert update(bo, "injured", 5, seen).ok
    assert update(ada, "injured", 6, "any").ok


def test_a_merge_keeps_the_chosen_values_and_can_be_reverted(server):
    versions = [server.get("entity", id=each)["version"] for each in (CAMERA, OTHER)]
    both = {"id": CAMERA, "version": versions[0], "duplicate": OTHER}
    assert codes(server.post("merge", **both, duplicate_version=versions[0])) == CONFLICT
    both["duplicate_version"] = versions[1]
    assert set(codes(server.post("merge", **both))[1]) == {"max-count"}
    values = {"name": "One camera", "chineseName": None, "km": "51.0"}
    number = server.post("merge", **both, values=values).json()["transaction"]
    assert server.get("entity", id=OTHER)["label"] == "One camera"
    changed = {each["id"] for each in server.get("transaction", number=number)["entities"]}
    assert changed == {CAMERA, OTHER, T + "qingyun-42-58"}
    server.tool("revert", transaction=number)
    assert [server.get("entity", id=each)["version"] for each in (CAMERA, OTHER)] == versions


def test_only_an_admin_sees_the_transaction_of_another(server):
    token = server.token("ada", "writer")
    assert codes(server.request("GET", "/api/transaction?number=1", token)) == (403, ["forbidden"])
    assert codes(server.request("GET", "/api/transaction?number=9", token)) == (404, ["not-found"])


@pytest.fixture(scope="module")
def hub(traffic, tmp_path_factory):
    cameras = "".join(
        f':c{n} a t:Camera ; t:name "C" . :hub t:hasCamera :c{n} .\n' for n in range(1500)
    )
    data = traffic.write(f'@prefix t: <{T}> . :hub a t:Segment ; t:name "Hub" . {cameras}')
    with serving(traffic, tmp_path_factory.mktemp("hub") / "graph.db", data) as server:
        yield server


def test_no_view_reads_all_the_facts_of_a_hub(hub, traffic, monkeypatch):
    with traffic.Graph(hub.store) as graph:
        store = type(graph.service.store)
    largest = []
    for name in ("outgoing", "some_outgoing", "records"):

        def counting(*given, read=getattr(store, name)):  # noqa: B008
            found = read(*given)
            largest.append(len(found) if isinstance(found, list) else sum(map(len, found.values())))
            return found

        monkeypatch.setattr(store, name, counting)
    for view in ("entity", "neighbourhood", "form", "duplicates"):
        for node in ("hub", "c1"):
            hub.get(view, id=EX + node)
    hub.get("neighbourhood")
    hub.get("entities", **{"class": "Segment"})
    hub.get("entities", q="Hub")
    assert 200 <= max(largest) <= 1_000


def test_a_hub_is_edited_without_its_crowded_field_and_has_conflicts_too(hub):
    form = hub.get("form", id=EX + "hub")
    assert form["crowded"] == ["has camera"]
    assert "hasCamera" not in form["values"] | form["schema"]["properties"]
    hub.tool("create_Agency", name="Unrelated")
    assert hub.edit(EX + "hub", form["version"], lanes=2).ok
    assert codes(hub.edit(EX + "hub", form["version"], lanes=3)) == CONFLICT
    version = hub.get("entity", id=EX + "hub")["version"]
    hub.tool("unlink", subject=EX + "hub", property="hasCamera", object=EX + "c999")
    assert codes(hub.edit(EX + "hub", version, lanes=3)) == CONFLICT
    assert len(hub.facts(EX + "hub")["hasCamera"]) > 50


@pytest.mark.slow
def test_two_servers_share_a_postgresql_store_and_show_no_password(traffic, schemas, project):
    store = schemas.new()
    with (
        serving(traffic, store, DATA, project=project, role="admin") as one,
        serving(traffic, store, project=project, role="admin") as other,
    ):
        version = one.get("entity", id=ACCIDENT)["version"]
        number = other.edit(ACCIDENT, version, injured=4).json()["transaction"]
        assert codes(one.edit(ACCIDENT, version, injured=5)) == CONFLICT
        rules = {"Accident": {"few": {"text": "Few are hurt.", "require": "self.injured < 5"}}}
        change = {"version": other.get("ontology")["version"], "rules": rules}
        assert one.post("ontology/apply", **change).ok
        assert codes(other.edit(ACCIDENT, injured=5)) == (422, ["rule"])
        assert codes(other.post("ontology/apply", **change)) == CONFLICT
        of_entity = "entity", "neighbourhood", "investigation", "form", "duplicates"
        shown = [
            *(other.get(view, id=ACCIDENT) for view in of_entity),
            *(other.get(view) for view in ("session", "status", "class-graph", "entities")),
            other.get("transaction", number=number),
            other.post("check").json(),
        ]
        assert other.get("entities", q="rollover")["entities"][0]["id"] == ACCIDENT
    assert PASSWORD in store and PASSWORD not in str(shown)


def test_reads_go_on_while_a_write_waits_for_another_process(server, traffic):
    with ThreadPoolExecutor(1) as pool, traffic.Graph(server.store) as other:
        with other.service.store.writing():
            second = Server(traffic, server.store, server.url)
            waiting = pool.submit(second.tool, "create_Agency", name="Late")
            time.sleep(0.2)
            assert server.facts(ACCIDENT)["injured"] == 2 and not waiting.done()
        assert waiting.result()["created"]
