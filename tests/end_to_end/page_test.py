"""The web page in a real browser, checked against the answers over gRPC."""

import contextlib
import http.server
import itertools
import json
import re
import signal
import threading
import unittest
from statistics import mean
from urllib.parse import urlencode

from browser import PHONE, Browser
from citecast.v1 import insight_pb2, ranking_pb2, topics_pb2
from harness import Server, TestCase, event, json_lines, records, simulated
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

VIEWS = ("/", "/draft", "/paper?q=graph", "/paper?id=a", "/topics", "/topics?topic=0", "/model")
TOKEN = "read-secret-0123456789abcdef"
ADMIN_TOKEN = "admin-secret-0123456789abcdef"
MARKUP = '<img src=x onerror="alert(1)"><b>bold</b>'
ODD_ID = "10.1000/a#b&c=d?e+f%20<i>g</i>"


def setUpModule():
    global page, library
    page = Browser()
    unittest.addModuleCleanup(page.close)
    # Trained and with topics. No test writes to it.
    library = Server("--topics", 8, "--q", 700, "--sample", 100)
    unittest.addModuleCleanup(library.close)
    library.run("import", stdin=simulated(700))


def paper(id, year=2020, **fields):
    return event(paper={"id": id, "time": f"{year}-01-01T00:00:00Z", **fields})


def small_library():
    return [paper("a", title="Graph cuts"), paper("b", title="Graph minors"),
            paper("c", title="Trees", references=["a"])]


def paper_path(id):
    return "/paper?" + urlencode({"id": id})


def number(text):
    return float(re.sub("[^-.0-9]", "", text.replace("−", "-")))


def hub():
    return max(library.rank(top=700), key=lambda row: row.citations)


def rising(**filters):
    request = ranking_pb2.ForecastRequest(top=10, rising=True, **filters)
    return [row for row in library.ranking.Forecast(request).papers
            if row.expected_share > row.previous_share]


@contextlib.contextmanager
def stalled(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def answer_once(method, status, document):
    """Makes the page's next call of the method get this, in place of the server's answer."""
    page.script("""
        const [method, status, document] = arguments, real = fetch;
        fetch = async (url, options) => {
          if (url !== `v1/${method}`) return real(url, options);
          fetch = real;
          return Response.json(document, {status});
        }""", method, status, document)


def open_streams(server):
    return server.metrics()["citecast_open_streams"]


class PageTestCase(TestCase):
    def setUp(self):
        page.reset()
        self.origins = {library.http}
        # The browser logs every refused call. This matches those that are due.
        self.refusals = r"/v1/GetPaper .* 404"

    def tearDown(self):
        self.assertEqual([entry for entry in page.console() if entry["source"] != "network"
                          or not re.search(self.refusals, entry["message"])], [])
        # Chromium draws the icon of a date field from a data: URL of its own.
        hosts = {url.split("/")[2] for url in page.requests() if not url.startswith("data:")}
        self.assertLessEqual(hosts, self.origins)
        page.driver.get("about:blank")

    def serve(self, events, *flags, **options):
        server = self.start_server(*flags, **options)
        self.origins.add(server.http)
        if events:
            server.submit(events)
        return server

    def assert_figures(self, texts, values, **tolerance):
        self.assertEqual(len(texts), len(values))
        self.assertTrue(texts)
        for text, value in zip(texts, values):
            self.assertAlmostEqual(number(text), value, **tolerance)


class NowTest(PageTestCase):
    def test_shows_the_ranking_and_the_rising_papers(self):
        page.visit(library, "/")
        ranking = library.rank(top=20)
        page.wait_for_rows("#ranking", ranking)
        self.assertEqual(page.texts("#ranking a"), [row.title for row in ranking])
        self.assert_figures(page.texts("#ranking strong"),
                            [float(f"{100 * row.probability:.2g}") for row in ranking])
        page.wait_for_rows("#rising", rising())
        self.assert_figures(page.texts("#rising strong"), [row.expected for row in rising()],
                            delta=0.051)

    def test_filters_are_in_the_address(self):
        page.visit(library, "/")
        page.wait_for_text("#topic", "7 · ")
        Select(page.element("#topic")).select_by_value("0")
        page.wait_for_rows("#ranking", library.rank(top=20, topic=0))
        page.wait_for_rows("#rising", rising(topic=0))
        self.assertEqual(page.location(), "/?topic=0")

        page.click("#clear")
        page.type("#before", "01012015")
        filters = {"before": {"seconds": 1420070400}}
        page.wait_for_rows("#ranking", library.rank(top=20, **filters))
        self.assertEqual(page.location(), "/?before=2015-01-01")
        page.driver.back()
        page.wait(page.location, lambda location: "2015" not in location)
        page.driver.forward()
        page.wait_for_rows("#rising", rising(**filters))

        page.visit(library, "/?since=2015-01-01&topic=1")
        page.wait_for_rows("#ranking", library.rank(top=20, topic=1, since=filters["before"]))

    def test_going_back_returns_to_the_same_place(self):
        page.visit(library, "/")
        page.script("scrollTo(0, 700)")
        page.click("#ranking li:nth-child(14) a")
        page.wait_for_text("#forecast", "expected")
        self.assertEqual(page.script("return scrollY"), 0)
        page.driver.back()
        page.wait_for_rows("#ranking", library.rank(top=20))
        self.assertEqual(page.script("return scrollY"), 700)

    def test_bad_filters_are_named(self):
        self.refusals = " 400 "
        page.visit(library, "/?since=yesterday")
        page.wait_for_text(".problem", "Ignored since=yesterday")
        page.visit(library, "/?topic=99")
        page.wait_for_text("#ranking .note", "the library has 8 topics")
        page.visit(library, "/?since=2100-01-01")
        page.wait_for_text("#ranking .note", "No paper matches")

    def test_rows_change_as_citations_arrive_and_keep_the_focus(self):
        server = self.serve(small_library(), "--model", "paper")
        page.visit(server, "/")
        self.assertEqual(page.rows("#ranking"), ["a", "b", "c"])
        page.tab_to("#ranking [data-key=b] a")
        server.submit([paper(id, references=["b"]) for id in "de"])
        page.wait_for_rows("#ranking", server.rank(top=20))
        self.assertEqual(page.rows("#ranking")[0], "b")
        self.assertEqual(page.texts("#ranking .gain"), ["+2 new"])
        self.assertTrue(page.has_focus("#ranking [data-key=b] a"))

    def test_the_stream_is_closed_when_nobody_looks(self):
        def wait_for_streams(count):
            page.wait(lambda: open_streams(library), lambda streams: streams == count)

        page.visit(library, "/")
        wait_for_streams(1)
        page.click("#pause")
        wait_for_streams(0)
        page.click("#pause")
        wait_for_streams(1)
        tab = page.driver.current_window_handle
        page.driver.switch_to.new_window("tab")
        wait_for_streams(0)
        page.driver.switch_to.window(tab)
        wait_for_streams(1)
        page.click("nav [href=model]")
        wait_for_streams(0)

    def test_costly_calls_are_not_repeated_while_nothing_changes(self):
        page.visit(library, "/")
        page.click("nav [href=topics]")
        page.settle()
        polls = page.calls("GetStatus")
        page.wait(lambda: page.calls("GetStatus") > polls + 1)
        for method in ("Forecast", "ListTopics", "ListDrifts"):
            self.assertEqual(page.calls(method), 1, method)


class DraftTest(PageTestCase):
    def write(self):
        """Returns the query that the draft stands for."""
        source = records(simulated(700))[-1]
        draft = {name: source[name] for name in ("title", "abstract", "authors")}
        page.visit(library, "/draft")
        page.wait_for_text("#suggestions .note", "Give a title")
        page.paste("#title", draft["title"])
        page.paste("#abstract", draft["abstract"])
        page.paste("#authors", "\n".join(draft["authors"]))
        return draft | {"top": 15, "explain": True}

    def test_suggestions_have_reasons_and_adapt(self):
        query = self.write()
        first = library.rank(**query)
        page.wait_for_rows("#suggestions", first)
        page.click("#suggestions summary")
        self.assert_figures(page.texts("#suggestions .score"),
                            [reason.score for reason in first[0].reasons], delta=0.051)
        for reason in first[0].reasons:
            page.wait_for_text("#suggestions .reasons", reason.evidence)

        page.click("#suggestions .accept")
        query["references"] = [first[0].id]
        second = library.rank(**query)
        self.assertNotEqual([row.id for row in second[:14]], [row.id for row in first[1:]])
        page.wait_for_rows("#suggestions", second)
        page.wait_for_rows("#references", first[:1])
        page.wait_for_text("#basis", "and references")

        page.click("#suggestions .figure .quiet")
        page.wait_for_rows("#suggestions", library.rank(**query, exclude=[second[0].id]))
        page.click("#restore")
        page.wait_for_rows("#suggestions", second)
        page.click("#references li button")
        page.wait_for_rows("#suggestions", first)

    def test_edits_during_a_slow_call_wait_for_it_and_the_last_one_counts(self):
        query = self.write()
        page.wait_for_rows("#suggestions", library.rank(**query))
        calls = page.calls("Rank")
        hidden = page.rows("#suggestions")[:3]
        with stalled(library):
            for id in hidden:
                page.click(f"#suggestions [data-key={id}] .quiet")
            self.assertEqual(page.calls("Rank"), calls + 1)
        page.wait_for_rows("#suggestions", library.rank(**query, exclude=hidden))
        self.assertEqual(page.calls("Rank"), calls + 2)

    def test_a_reload_or_a_visit_to_a_paper_loses_nothing(self):
        query = self.write()
        first = library.rank(**query)
        page.wait_for_rows("#suggestions", first)
        page.click("#suggestions a")
        page.click("#cite")
        page.driver.back()
        page.wait_for_rows("#references", first[:1])
        page.driver.refresh()
        page.wait_for_rows("#suggestions", library.rank(**query, references=[first[0].id]))
        self.assertEqual(page.each("#abstract", "e.value"), [query["abstract"]])
        self.assertEqual(page.location(), "/draft")
        page.click("#discard")
        page.driver.switch_to.alert.accept()
        page.wait_for_text("#suggestions .note", "Give a title")

    def test_references_by_id_list_and_search_become_bibtex(self):
        server = self.serve([*small_library(), paper("10.1000/xyz", title="Forests")])
        page.visit(server, "/draft")
        page.type("#find", "https://doi.org/10.1000/XYZ", Keys.ENTER)
        page.wait_for_text("#references", "Forests")
        page.type("#find", "minors", Keys.ENTER)
        page.click("#found li button")
        page.wait_for_text("#references", "Graph minors")
        page.click("#paste summary")
        page.paste("#ids", f" c \n\n10.1000/lost, b\n{'y' * 600}")
        page.click("#paste button")
        page.wait_for_text("#references [data-key='10.1000/lost']", "Not in the library")
        self.assertEqual(page.rows("#references"),
                         ["10.1000/xyz", "b", "c", "10.1000/lost", "y" * 600])

        page.click("#export summary")
        request = insight_pb2.GetBibtexRequest(ids=["10.1000/xyz", "b", "c"])
        bibtex = server.insight.GetBibtex(request).bibtex
        page.wait(lambda: page.each("#bibtex", "e.value"), lambda shown: shown == [bibtex])
        page.click("#copy")
        page.wait_for_text("#copied", "Copied")
        page.type("#abstract", Keys.CONTROL, "v")
        self.assertEqual(page.each("#abstract", "e.value"), [bibtex])

        # As on plain HTTP from another host.
        page.script("delete Navigator.prototype.clipboard")
        page.click("#copy")
        page.wait_for_text("#copied", "Ctrl+C")
        self.assertEqual(page.each("#bibtex:focus", "e.selectionEnd - e.selectionStart"),
                         [len(bibtex)])

    def test_a_pasted_bibliography_lists_each_paper_once(self):
        server = self.serve([paper("hep-th/9711200", aliases=["10.1000/n"], title="Large N"),
                             paper("2101.00001"), paper("twin 1"), paper("twin 2")])
        page.visit(server, "/draft")
        page.click("#paste summary")
        page.paste("#ids", "[1] J. Maldacena, Large N (1998), doi:10.1000/N [hep-th/9711200].\n"
                   "arXiv:2101.00001v2 [hep-th]\ntwin 1\ntwin 2\nA. Nobody, Lost, 1999.\n"
                   "https://arxiv.org/abs/2101.00001,hep-th/9711200")
        page.click("#paste button")
        page.wait_for_text("#references", "5 references. The library lacks 1")
        self.assertEqual(page.rows("#references"),
                         ["10.1000/N", "2101.00001", "twin 1", "twin 2", "A. Nobody, Lost, 1999."])
        page.click("#references li button")
        page.wait_for_text("#suggestions", "Large N")

    def test_authors_as_journals_print_them(self):
        page.visit(library, "/draft")
        for text, names in (
                ("Witten, E., Serre, J.-P., & de Wit, B.", "Witten, E.|Serre, J.-P.|de Wit, B."),
                ("Smith JA, Jones B, et al.", "Smith JA|Jones B"),
                ("Aharony, Ofer, Steven S. Gubser, and Yaron Oz",
                 "Aharony, Ofer|Steven S. Gubser|Yaron Oz"),
                ("Ada Lovelace1,2*, Alan Turing²† · C. Vafa (Harvard, USA)",
                 "Ada Lovelace|Alan Turing|C. Vafa"),
                ("van der Waals, Johannes Diderik\nGarcía Márquez, Gabriel",
                 "van der Waals, Johannes Diderik|García Márquez, Gabriel"),
                ("S. J. Gates, Jr., emmy noether, niels bohr",
                 "S. J. Gates, Jr.|emmy noether|niels bohr"),
                ("A5023888391, author12, 张三, 李四", "A5023888391|author12|张三|李四")):
            page.element("#authors").clear()
            page.paste("#authors", text)
            self.assertEqual(page.texts("#names li"), names.split("|"))

    def test_authors_as_people_type_them(self):
        page.visit(library, "/draft")
        page.paste("#authors", "Curie, M. S.\nA. Turing, Ada Lovelace, and E.Noether; Bohr, Niels")
        self.assertEqual(page.texts("#names li"),
                         ["Curie, M. S.", "A. Turing", "Ada Lovelace", "E.Noether", "Bohr, Niels"])


class PaperTest(PageTestCase):
    def test_found_by_search_with_its_citations_forecast_and_topics(self):
        cited = hub()
        page.visit(library, "/paper")
        page.type("#search", cited.title, Keys.ENTER)
        request = insight_pb2.SearchPapersRequest(words=cited.title, top=30)
        page.wait_for_rows("#results", library.insight.SearchPapers(request).papers)
        page.click(f"#results [data-key={cited.id}] a")
        page.wait_for_text("h1", cited.title)
        page.settle()
        self.assertEqual(page.location(), paper_path(cited.id))

        request = insight_pb2.GetCitationCountsRequest(id=cited.id)
        self.assert_figures([row[1] for row in page.table("#citations")],
                            library.insight.GetCitationCounts(request).citations)
        outlook, = library.ranking.Forecast(ranking_pb2.ForecastRequest(ids=[cited.id])).papers
        self.assert_figures(page.texts("#forecast strong"), [outlook.expected, outlook.previous],
                            delta=0.051)
        history = library.insight.GetTopicHistory(
            topics_pb2.GetTopicHistoryRequest(id=cited.id, movers=5))
        self.assertTrue(history.movers)
        page.wait_for_rows("#movers", history.movers)
        table = page.table("#evolution")
        self.assertEqual(len(table), len(history.points) + 2)
        for row, shares in ((table[0], history.own), (table[-1], history.current)):
            self.assertAlmostEqual(max(map(number, row[1:-1])),
                                   100 * max(one.share for one in shares), delta=0.051)

    def test_an_id_goes_straight_to_its_paper_and_an_unknown_one_is_awaited(self):
        server = self.serve([paper(ODD_ID, title="Odd")])
        page.visit(server, "/paper")
        page.type("#search", ODD_ID, Keys.ENTER)
        page.wait_for_text("h1", "Odd")
        self.assertEqual(page.location(), paper_path(ODD_ID))
        page.visit(server, "/paper?q=nothing")
        page.wait_for_text("#results", "No paper in the library")
        page.visit(server, "/paper?id=late")
        page.wait_for_text("#paper", "no paper with the id “late”")
        server.submit([paper("late", title="At last")])
        page.wait_for_text("h1", "At last")


class TopicsTest(PageTestCase):
    def test_all_topics_and_then_one(self):
        topics = library.insight.ListTopics(topics_pb2.ListTopicsRequest(words=12, papers=8)).topics
        largest = sorted(topics, key=lambda topic: -topic.share)
        names = [", ".join(topic.words[:3]) for topic in topics]
        page.visit(library, "/topics?order=growing")
        recent = -len(topics[0].shares) // 4
        growing = sorted(topics, key=lambda t: mean(t.shares[:recent]) - mean(t.shares[recent:]))
        self.assertEqual(page.texts("#topics h2"), [names[topic.number] for topic in growing])
        Select(page.element("#order")).select_by_index(0)
        self.assertEqual(page.texts("#topics h2"), [names[topic.number] for topic in largest])
        every = library.insight.GetTopicPropagation(
            topics_pb2.GetTopicPropagationRequest(flows=1000)).flows
        flows = [flow for i, flow in enumerate(every) if
                 sum(other.citing_topic == flow.citing_topic for other in every[:i]) < 3][:12]
        self.assertEqual(len(page.texts("#flows path")), 12)
        self.assertEqual([row[:2] for row in page.table("#flows")],
                         [[names[flow.cited_topic], names[flow.citing_topic]] for flow in flows])
        page.wait_for_rows(
            "#drifts", library.insight.ListDrifts(topics_pb2.ListDriftsRequest(top=6)).drifts)

        page.click("#topics a")
        topic = largest[0]
        page.wait_for_rows("#leading", topic.papers)
        self.assertEqual(page.location(), f"/topics?topic={topic.number}")
        self.assertEqual(page.texts("#words li"), topic.words)
        self.assert_figures([row[1] for row in page.table("#trend")],
                            [100 * share for share in topic.shares], delta=0.051)
        page.visit(library, "/topics?topic=8")
        page.wait_for_text("#words", "There is no topic 8")


class ModelTest(PageTestCase):
    def test_accuracy_times_and_progress(self):
        page.visit(library, "/model")
        status, updates = library.status(), library.updates()
        self.assertEqual(page.each("progress", "[e.value, e.max]"),
                         [[status.pending_citations, status.q]])
        self.assertEqual([row[0] for row in page.table("#times")],
                         [str(update.number) for update in updates])
        Select(page.element("#measure")).select_by_value("recall_at_100")
        page.driver.refresh()
        page.settle()
        scored = [update.scorecard for update in updates if update.scorecard.model.citations]
        self.assert_figures(
            [cell for row in page.table("#accuracy") for cell in row[1:]],
            [100 * who.recall_at_100 for card in scored
             for who in (card.model, card.recent_popularity)], delta=0.051)

    def test_coefficients_of_the_paper_model(self):
        server = self.serve([], "--model", "paper", "--q", 500)
        server.run("import", stdin=json_lines(*records(simulated(700))[:300]))
        page.visit(server, "/model")
        shown = {name: weight for name, weight, _ in page.table("#coefficients")}
        self.assertEqual(len(shown), len(server.coefficients()))
        for coefficient in server.coefficients()[:8]:
            self.assert_figures(
                shown[coefficient.name.replace("_", " ")].split("±"),
                [float(f"{value:.3g}")
                 for value in (coefficient.value, 1.96 * coefficient.standard_error)])
        Select(page.element("#head")).select_by_value("nothing")
        self.assertEqual(len(page.table("#coefficients")), 8)
        page.visit(server, "/draft")
        title = records(simulated(700))[0]["title"]
        page.paste("#title", title)
        page.wait_for_rows("#suggestions", server.rank(top=15, title=title))


class AccessibilityTest(PageTestCase):
    def test_every_view_by_keyboard_alone(self):
        def follow(selector):
            page.tab_to(selector)
            page.press(Keys.ENTER)
            page.settle()

        page.visit(library, "/")
        follow("nav [href=paper]")
        page.press(hub().title, Keys.ENTER)
        page.settle()
        follow("#results a")
        follow("#citations summary")
        self.assertTrue(page.texts("#citations table"))

        page.visit(library, "/draft")
        follow(".skip")
        page.tab_to("#title")
        page.press(hub().title)
        best = library.rank(top=15, title=hub().title)
        page.wait_for_rows("#suggestions", best)
        follow("#suggestions .accept")
        self.assertEqual(page.rows("#references"), [best[0].id])
        self.assertTrue(page.has_focus("#suggestions li:first-child .accept"))

        page.visit(library, "/topics")
        follow("#topics a")
        self.assertTrue(page.rows("#leading"))
        page.visit(library, "/model")
        page.tab_to("#measure")
        page.press(Keys.DOWN)
        self.assertEqual(page.location(), "/model?measure=recall_at_100")

    def test_text_has_contrast_in_both_schemes(self):
        def luminance(name):
            color = page.script("""
                document.body.style.outlineColor = `var(--${arguments[0]})`;
                return getComputedStyle(document.body).outlineColor""", name)
            channels = (int(value) / 255 for value in re.findall(r"\d+", color))
            return sum(weight * (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4)
                       for weight, c in zip((0.2126, 0.7152, 0.0722), channels))

        page.visit(library, "/model")
        for scheme in ("light", "dark"):
            page.use_scheme(scheme)
            self.assertEqual(luminance("page") < 0.5, scheme == "dark")
            for pair in itertools.product(("text", "muted", "accent", "good", "bad"),
                                          ("page", "card", "tint", "warning")):
                darker, lighter = sorted(map(luminance, pair))
                # As level AA of WCAG 2 asks.
                self.assertGreaterEqual((lighter + 0.05) / (darker + 0.05), 4.5, (scheme, pair))

    def test_every_view_fits_a_phone_and_names_its_controls(self):
        page.resize(*PHONE)
        page.visit(library, paper_path(hub().id))
        page.click("#cite")
        for path in ("/", "/draft", paper_path(hub().id), "/topics", "/topics?topic=0", "/model"):
            page.visit(library, path)
            page.each("details", "e.open = true")
            page.settle()
            self.assertEqual(page.overflow(), 0, path)
            self.assertTrue(all(page.each("input, select, textarea, canvas",
                                          "Boolean(e.labels?.length || e.ariaLabel)")), path)


class StatesTest(PageTestCase):
    def test_empty(self):
        server = self.serve([])
        for path in VIEWS:
            page.visit(server, path)
            page.wait_for_text("#notice", "The library is empty")
            self.assertTrue(page.texts("[data-state=empty] .note"), path)
            self.assertEqual(page.texts("[data-state=failed]"), [], path)

    def test_bare_citations_and_an_untrained_model(self):
        server = self.serve([paper("a"), paper("b", references=["a"])])
        for path, panel, text in (("/", "#ranking a", "a"),
                                  ("/paper?id=a", "#evolution", "no topics yet"),
                                  ("/topics", "#topics", "no topics yet"),
                                  ("/model", "#accuracy", "No update has run")):
            page.visit(server, path)
            page.wait_for_text(panel, text)
            page.wait_for_text("#notice", "untrained")
        page.visit(server, "/draft")
        page.paste("#title", "Graphs")
        page.wait_for_text("#basis", "could use nothing")

    def go(self, path):
        """As by the back button, which needs nothing from the server."""
        page.script("history.pushState(null, '', arguments[0]);"
                    "dispatchEvent(new PopStateEvent('popstate'))", path)

    def test_loading(self):
        page.visit(library, paper_path(hub().id))
        page.click("#cite")
        for path in VIEWS:
            with stalled(library):
                self.go(path)
                page.wait_for_text("[data-state=loading] .note", "Loading")
            page.settle()

    def test_disconnected_and_back(self):
        self.refusals = "net::ERR_| 503 "
        data = self.scratch()
        server = self.serve(small_library(), data=data)
        page.visit(server, "/")
        server.kill()
        page.wait_for_text("#notice", "Disconnected")
        self.assertEqual(len(page.rows("#ranking")), 3)
        for path in reversed(VIEWS):
            self.go(path)
            page.wait_for_text("#notice", "Disconnected")
            page.wait_for_text("main", "Waiting for the server")
        server = self.serve([paper("d", references=["b"])], data=data, http=server.http)
        page.wait_for_rows("#ranking", server.rank(top=20))
        self.assertEqual(page.texts("#connection"), ["Live"])
        server.kill()
        server = self.serve([paper("e", references=["b"])], data=data, http=server.http)
        page.wait_for_rows("#ranking", server.rank(top=20))

    def test_token_needed(self):
        self.refusals = " 401 "
        server = self.serve([], env={"CITECAST_READ_TOKEN": TOKEN,
                                     "CITECAST_ADMIN_TOKEN": ADMIN_TOKEN})
        server.run("import", stdin=json_lines({"id": "a", "title": "Graph cuts"}),
                   env={"CITECAST_TOKEN": ADMIN_TOKEN})
        for path in reversed(VIEWS):
            page.open(server, path)
            page.wait_for_text("h1", "needs a token")
        for wrong, problem in (("wrong", "did not accept"), ("“quoted”", "only ASCII")):
            page.type("#token", wrong, Keys.ENTER)
            page.wait_for_text(".problem", problem)
        page.type("#token", f" {TOKEN} ", Keys.ENTER)
        page.wait_for_text("#ranking", "Graph cuts")
        page.visit(server, "/paper?id=a")
        self.assertFalse([url for url in page.requests() if TOKEN in url])
        self.assertEqual(page.script("return [localStorage.length, document.cookie]"), [0, ""])
        page.click("#forget")
        page.wait_for_text("h1", "needs a token")
        self.assertEqual(page.script("return sessionStorage.length"), 0)

    def test_a_server_that_comes_back_without_tokens(self):
        self.refusals = "net::ERR_| 401 | 503 "
        server = self.serve([], env={"CITECAST_ADMIN_TOKEN": ADMIN_TOKEN})
        page.open(server, "/")
        page.type("#token", "half")
        polls = page.calls("GetStatus")
        page.wait(lambda: page.calls("GetStatus") > polls + 1)
        self.assertEqual(page.each("#token:focus", "e.value"), ["half"])
        server.kill()
        self.serve(small_library(), http=server.http)
        page.wait_for_text("#ranking", "Graph cuts")


class OtherSite(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Another site</title>")

    def log_message(self, *arguments):
        pass


class SafetyTest(PageTestCase):
    def test_markup_stays_text_and_long_text_fits_a_phone(self):
        title = f"Graph {MARKUP} {'long' * 500}"
        server = self.serve([
            paper(ODD_ID, title=title, abstract=MARKUP, authors=[MARKUP], topics=[1, 0]),
            paper("x" * 500, topics=[0, 1], references=[ODD_ID])])
        page.resize(*PHONE)

        def check(selector, text):
            page.wait_for_text(selector, text)
            self.assertEqual(page.script("return document.querySelector('main :is(img, b, i)')"),
                             None)
            self.assertEqual(page.overflow(), 0)

        page.visit(server, "/")
        check("#ranking", title)
        page.click("#ranking [data-key^='10.'] a")
        for selector, text in (("h1", title), (".authors", MARKUP), (".abstract", MARKUP),
                               (".facts", ODD_ID)):
            check(selector, text)
        page.click("#cite")
        page.visit(server, "/draft")
        page.paste("#authors", MARKUP)
        check("#names", MARKUP)
        check("#references", title)
        check("#suggestions", "x" * 500)
        for path, text in (("/paper?q=graph", title), ("/topics?topic=0", title),
                           (paper_path(MARKUP), MARKUP), (paper_path("x" * 500), "x" * 500),
                           ("/topics?" + urlencode({"topic": MARKUP}), MARKUP),
                           ("/?" + urlencode({"since": MARKUP}), MARKUP)):
            page.visit(server, path)
            check("main", text)

    def test_markup_in_a_topic_or_an_error_stays_text_and_a_busy_server_is_asked_again(self):
        page.visit(library, "/draft")
        topic = {"number": 0, "words": [MARKUP], "share": "NaN", "shares": [], "papers": []}
        answer_once("ListTopics", 200, {"topics": [topic], "periods": []})
        page.click("nav [href=topics]")
        page.wait_for_text("#topics", MARKUP)
        answer_once("GetModel", 429, {"error": {"code": "RESOURCE_EXHAUSTED", "message": MARKUP}})
        page.click("nav [href=model]")
        page.wait_for_text("#coefficients .note", MARKUP)
        page.wait_for_text("#coefficients", "95% interval")

    def test_another_site_can_neither_read_nor_write_nor_frame(self):
        server = self.serve(small_library())
        site = http.server.ThreadingHTTPServer(("127.0.0.1", 0), OtherSite)
        threading.Thread(target=site.serve_forever).start()
        self.addCleanup(site.server_close)
        self.addCleanup(site.shutdown)
        self.origins.add(f"127.0.0.1:{site.server_port}")
        page.driver.get(f"http://127.0.0.1:{site.server_port}/")

        def fetch(method, options):
            return page.script(
                "return fetch(...arguments).then((answer) => answer.text(), () => '')",
                f"http://{server.http}/v1/{method}", options)

        body = json.dumps({"events": [{"paper": {"id": "forged"}}]})
        write = {"method": "POST", "body": body}
        sequence = server.status().sequence
        self.assertEqual(fetch("GetStatus", {}), "")
        for options in (write, write | {"mode": "no-cors"},
                        write | {"headers": {"Content-Type": "application/json"}}):
            self.assertEqual(fetch("Submit", options), "")
        self.assertEqual(server.status().sequence, sequence)

        page.script("const frame = document.createElement('iframe');"
                    "frame.src = arguments[0]; document.body.append(frame);"
                    "return new Promise((resolve) => frame.onload = () => resolve())",
                    f"http://{server.http}/")
        page.driver.switch_to.frame(0)
        self.assertIsNone(page.script("return document.getElementById('view')"))
        page.driver.switch_to.default_content()
        self.assertIn("frame-ancestors", str(page.console()))

        # The same write from the page's own origin is taken.
        page.visit(server, "/")
        self.assertIn("APPLIED", fetch("Submit", write | {
            "headers": {"Content-Type": "application/json"}}))
