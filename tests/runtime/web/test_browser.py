"""The page, used in Chromium as a person would."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import combinations
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.runtime.agents.scripts import Call, Script, answer
from tests.runtime.agents.test_extraction import CATALYST, WHOLE
from tests.runtime.web.serving import ACCIDENT, DATA, T, chromium, serving

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A script error, or a breach of the content security policy, fails the test."""
    context = browser.new_context(viewport={"width": 1440, "height": 900}, locale="en-GB")
    opened, errors = context.new_page(), []
    opened.on("pageerror", errors.append)
    opened.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield opened
    context.close()
    assert [each for each in errors if "with a status of 4" not in str(each)] == []


def click(page, name, role="link"):
    page.get_by_role(role, name=name, exact=True).click()


def field(page, key):
    return page.locator(f'.field[data-key="{key}"]')


def control(page, key):
    return field(page, key).locator("input, select, textarea").first


def box(page, text):
    return page.locator(".node", has_text=text)


def save(page):
    click(page, "Save", "button")
    expect(page.get_by_role("link", name="Investigate")).to_be_visible()


def test_find_expand_investigate_change_a_fact_and_see_the_answer_change(server, page):
    page.goto(server.url)
    page.get_by_label("Search entities").fill("truck rollover")
    page.keyboard.press("Enter")
    page.locator("aside").get_by_role("link", name="Heavy truck rollover").click()
    box(page, "km 42 to 58").click()
    expect(page.locator("h1")).to_contain_text("km 42 to 58")
    click(page, "Expand")
    expect(page.locator(".node")).to_have_count(16)
    page.reload()
    expect(page.locator(".node")).to_have_count(16)
    box(page, "rollover").click()
    expect(page.locator("h1")).to_contain_text("rollover")
    click(page, "Investigate")
    rule = page.get_by_label("Accident.choose_rescue")
    expect(rule.locator(".chosen")).to_contain_text("Qingyun Heavy Rescue Station")
    expect(rule.locator(".excluded")).to_contain_text(re.compile("Yunxi Light Rescue.*[Tt]ow"))
    rule.locator("h2 a").click()
    expect(page.locator(".node.chosen")).to_have_text([re.compile("Heavy Rescue Station")])
    investigation = page.url

    rule.locator(".excluded a").click()
    click(page, "Edit")
    control(page, "heavyTowing").select_option(label="yes")
    page.get_by_label("Source of these facts").fill("phone call")
    save(page)
    expect(page.locator(".fact", has_text="phone call")).to_contain_text("yes")
    page.goto(investigation)
    expect(rule.locator(".chosen")).to_contain_text("Yunxi Light Rescue Point")
    expect(page.locator(".node.excluded")).to_contain_text("Heavy Rescue Station")


def test_a_question_is_asked_where_a_model_is_configured(traffic, tmp_path, page):
    station = T + "qingyun-heavy-rescue"
    script = Script(Call("investigate", {"id": ACCIDENT}), answer("Qingyun.", ("entity", station)))
    with serving(traffic, tmp_path / "graph.db", DATA, choice=(script.model(),)) as server:
        page.goto(f"{server.url}/#/investigate?id={ACCIDENT}")
        page.get_by_label("Ask a question").fill("Who tows it?")
        page.keyboard.press("Enter")
        expect(page.locator(".answer p")).to_have_text("Qingyun.")
        page.locator(".answer").get_by_role("link").click()
        expect(page.locator("h1")).to_have_text("Qingyun Heavy Rescue Station")


def test_a_bad_edit_is_refused_beside_its_field(server, page):
    page.goto(f"{server.url}/#/edit?id={ACCIDENT}")
    control(page, "blockedLanes").fill("5")
    control(page, "injured").fill("-1")
    control(page, "code").fill("")
    click(page, "Save", "button")
    expect(field(page, "blockedLanes").get_by_role("alert")).to_contain_text("no more lanes")
    for key in ("injured", "code"):
        expect(field(page, key).get_by_role("alert")).to_be_visible()
    expect(control(page, "blockedLanes")).to_have_value("5")
    assert server.facts(ACCIDENT)["blockedLanes"] == 3


def test_a_second_editor_gets_a_conflict_and_loses_nothing(server, page):
    page.goto(f"{server.url}/#/edit?id={ACCIDENT}")
    control(page, "injured").fill("4")
    assert server.edit(ACCIDENT, injured=3, blockedLanes=2).ok
    click(page, "Save", "button")
    click(page, "Load the latest, and keep my edits", "button")
    expect(field(page, "injured").get_by_role("alert")).to_contain_text("set this to 3")
    save(page)
    assert [server.facts(ACCIDENT)[key] for key in ("injured", "blockedLanes")] == [4, 2]


def test_a_nested_entity_is_created_changed_and_deleted(mops, tmp_path, page):
    with serving(mops, tmp_path / "graph.db") as server:
        page.goto(f"{server.url}/#/classes?class=Catalyst")
        click(page, "New entity")
        control(page, "name").fill("Pd/C")
        click(page, "Save", "button")
        expect(field(page, "metalLoading").get_by_role("alert")).to_be_visible()
        control(page, "unit").select_option(label="wt%")
        control(page, "value").fill("5")
        save(page)
        click(page, "Edit")
        control(page, "value").fill("5.10000000000000000001")
        save(page)
        [catalyst] = server.tool("list", class_name="Catalyst", full=True)["entities"]
        loading = catalyst["metalLoading"]
        assert (loading["value"], loading["unit"]) == ("5.10000000000000000001", "wt%")
        click(page, "Edit")
        page.locator("summary", has_text="Delete").click()
        click(page, "Delete this entity", "button")
        expect(page.get_by_text("There are no entities to draw.")).to_be_visible()


def apply(page, shown):
    click(page, "Preview", "button")
    expect(page.locator(".diff")).to_contain_text(shown)
    expect(page.get_by_text("No stored entity would break.")).to_be_visible()
    click(page, "Apply", "button")
    expect(page.locator(".diff")).to_have_count(0)


def test_add_a_rule_and_see_it_apply(editable, project, page):
    page.goto(f"{editable.url}/#/classes?class=Accident")
    click(page, "Add rule")
    control(page, "name").fill("call_helicopter")
    control(page, "text").fill("Call a helicopter for two or more injured.")
    control(page, "when").fill("self.injured >= 2")
    control(page, "advise").fill("Call a helicopter for {self.injured}.")
    apply(page, "+  call_helicopter:")
    page.goto(f"{editable.url}/#/investigate?id={ACCIDENT}")
    expect(page.get_by_label("Accident.call_helicopter")).to_contain_text("a helicopter for 2.")
    assert "when: self.injured >= 2" in (project / "rules.yaml").read_text()


def test_a_new_relation_shows_what_it_would_break_and_a_review_renames(editable, page):
    page.goto(f"{editable.url}/#/ontology?tab=property")
    control(page, "name").fill("runBy")
    control(page, "domain").select_option(label="Camera")
    control(page, "range").select_option(label="Agency")
    click(page, "Add to Required on", "button")
    control(page, "required_on").select_option(label="Camera")
    click(page, "Preview", "button")
    expect(page.locator("aside")).to_contain_text("Stored entities that would break: 3")
    expect(page.locator("aside").get_by_role("link", name="Camera at km 49.8")).to_be_visible()
    control(page, "title").fill("run by")
    expect(page.locator(".diff")).to_have_count(0)

    click(page, "Review")
    page.get_by_label("Rename Agency").fill("Authority")
    page.get_by_label("Keep alias").uncheck()
    apply(page, "rename: Authority")
    about = editable.get("class", **{"class": "Authority"})
    assert [each["key"] for each in about["properties"] if each["key"] == "alias"] == []


def test_a_reader_signs_in_and_cannot_write(server, page):
    token = server.token("ada", "reader")
    page.goto(f"{server.url}/#/entities?id={ACCIDENT}")
    page.get_by_label("Token").fill(token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Investigate")).to_be_visible()
    expect(page.get_by_role("link", name=re.compile("^(Edit|Ontology)$"))).to_have_count(0)
    page.goto(f"{server.url}/#/edit?id={ACCIDENT}")
    control(page, "injured").fill("7")
    click(page, "Save", "button")
    expect(page.get_by_role("alert")).to_contain_text("a reader may not write")
    assert server.post("tools/get", token, id=ACCIDENT).json()["entity"]["injured"] == 2


def test_markup_stays_text(build, tmp_path, page):
    text = f"'{MARKUP}'"
    about = f"rdfs:label {text} ; rdfs:comment {text}"
    package = build(
        f":A a owl:Class ; {about} . :to a owl:ObjectProperty ; rdfs:domain :A ; rdfs:range :A ;"
        f"{about} . :name a owl:DatatypeProperty ; rdfs:domain :A ; rdfs:range xsd:string ."
    )
    data = package.write(f":a a :A ; :name {text} ; :to <javascript:b> . <javascript:b> a :A .")
    with serving(package, tmp_path / "graph.db", data) as server:
        views = [
            f"{view}?id=https://example.org/ex/a" for view in ("entities", "investigate", "edit")
        ]
        for view in ("classes?class=A", *views, "entities?q=" + MARKUP):
            page.goto(f"{server.url}/#/{view}")
            page.reload()
            expect(page.locator("h1")).to_contain_text(MARKUP)
            assert page.locator("main img, main b, main a:not([href^='#/'])").count() == 0
        policy = server.request("GET", "/").headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_page_on_another_loopback_port_can_neither_read_nor_write(server, browser):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()

    script = """async (api) => {
        const post = {method: "POST", body: '{"name": "Intruder"}'};
        const json = {headers: {"content-type": "application/json"}};
        const calls = [
            fetch(`${api}/entities`),
            fetch(`${api}/tools/create_Agency`, {...post, ...json}),
            fetch(`${api}/tools/create_Agency`, {...post, mode: "no-cors"}),
        ];
        return (await Promise.allSettled(calls)).map((each) => each.value?.ok ?? false);
    }"""
    with HTTPServer(("127.0.0.1", 0), Blank) as other, browser.new_page() as page:
        Thread(target=other.handle_request).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        assert page.evaluate(script, server.url + "/api") == [False] * 3
    assert server.get("status")["health"]["transactions"] == 1


def test_keyboard_chinese_and_dark(unchanging, page):
    page.goto(f"{unchanging.url}/#/entities?id={ACCIDENT}")
    expect(page.locator(".node")).to_have_count(2)
    for _ in range(7):  # Three filters, three zoom buttons, and then the graph.
        page.keyboard.press("Tab")
    expect(box(page, "rollover")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("km 42 to 58")
    expect(box(page, "km 42 to 58")).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_label("Search entities")).to_be_focused()
    click(page, "Light or dark", "button")
    click(page, "中文", "button")
    expect(page.locator("h1")).to_have_text("青云高速K42至K58路段")
    page.reload()
    expect(page.locator("body")).to_have_css("color-scheme", "dark")
    click(page, "状态")
    expect(page.locator("h1")).to_have_text("状态 正常")
    expect(page.get_by_role("heading", name="索引")).to_be_visible()


def reach(page, target):
    """Tab to a control, as someone without a mouse would."""
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {target}")


def press(page, name, role="link"):
    reach(page, page.get_by_role(role, name=name, exact=True))
    page.keyboard.press("Enter")


def test_by_keyboard_a_duplicate_is_retyped_and_merged_and_that_is_reverted(server, page):
    name = "Camera at km 49.8"
    wrong = server.tool("create_Junction", name=name, km="49.9", exit=True, alias=["C-17"])["id"]
    page.goto(f"{server.url}/#/entities?id={wrong}")
    press(page, "Edit")
    reach(page, page.get_by_label("Add a class"))
    page.keyboard.type("camera\n")
    press(page, "Remove the class Junction", "button")
    expect(page.get_by_role("link", name="Junction")).to_have_count(0)
    press(page, "Save", "button")
    expect(control(page, "exit")).to_be_focused()
    page.keyboard.press("Home")
    press(page, "Save", "button")
    press(page, "Merge…")
    assert server.facts(wrong)["type"] == "Camera"
    press(page, name)
    press(page, "Keep the other id")
    expect(page.locator(".id")).to_have_text(T + "camera-49-8")
    reach(page, page.get_by_label("km: 49.8"))
    page.keyboard.press("ArrowRight")
    press(page, "Merge", "button")
    expect(page.locator(".fact", has_text="C-17")).to_be_visible()
    assert float(server.facts(T + "camera-49-8")["km"]) == 49.9
    press(page, "Revert #5")
    expect(page.locator("section ins", has_text="C-17")).to_be_visible()
    press(page, "Revert", "button")
    expect(page.get_by_role("link", name="Investigate")).to_be_visible()
    assert [float(server.facts(each)["km"]) for each in (T + "camera-49-8", wrong)] == [49.8, 49.9]


def test_a_link_is_chosen_by_name(server, page):
    other = server.tool("create_Segment", name="Yunxi bypass")["id"]
    page.goto(f"{server.url}/#/edit?id={ACCIDENT}")
    expect(control(page, "occurredOn")).to_have_value("Qingyun Expressway, km 42 to 58")
    control(page, "occurredOn").fill("Yunxi bypass")
    expect(field(page, "occurredOn").locator(".id")).to_have_text(other)
    save(page)
    assert server.facts(ACCIDENT)["occurredOn"] == other


def test_documents_and_citations_are_shown(mops, tmp_path, page):
    # Playwright's event loop runs in this thread, and the agent needs its own.
    with mops.Graph(tmp_path / "graph.db") as graph, ThreadPoolExecutor(1) as pool:
        choice = mops.Choice(Script(WHOLE).model())
        pool.submit(mops.extract, graph, CATALYST, choice=choice).result()
    with serving(mops, tmp_path / "graph.db") as server:
        page.goto(f"{server.url}/#/status")
        expect(page.locator("section", has_text="Passages")).to_contain_text("catalyst.md")
        click(page, "Check every entity", "button")
        expect(page.get_by_text("Every stored entity conforms.")).to_be_visible()
        page.goto(f"{server.url}/#/entities?q=Pd/C")
        page.locator("aside").get_by_role("link", name="Pd/C").click()
        quoted = page.locator("li", has=page.get_by_text("Its palladium loading was 5 wt%."))
        expect(quoted).to_contain_text(re.compile("catalyst.md.*value: 5"))


def test_in_a_dense_graph_no_box_covers_another(build, tmp_path, page):
    package = build(":A a owl:Class . :to a owl:ObjectProperty ; rdfs:domain :A ; rdfs:range :A .")
    everyone = ", ".join(f":e{n}" for n in range(8))
    links = "".join(f":e{n} a :A ; :to {everyone} ." for n in range(8))
    data = package.write(links + ":e0 other:seeAlso other:outside .")
    with serving(package, tmp_path / "graph.db", data) as server:
        page.goto(f"{server.url}/#/entities?id=https://example.org/ex/e0")
        # Of 28 pairs and 8 loops, 7 are the tree's and 12 get an echo.
        expect(page.get_by_text("only for the selected box: 17")).to_be_visible()
        boxes = [each.bounding_box() for each in page.locator(".node, .echo").all()]
        box(page, "outside").click()
        expect(page.locator("aside")).to_contain_text("says nothing else")

    def apart(one, other, at, size):
        return one[at] + one[size] <= other[at] or other[at] + other[size] <= one[at]

    assert len(boxes) == 21
    assert all(apart(*p, "x", "width") or apart(*p, "y", "height") for p in combinations(boxes, 2))
