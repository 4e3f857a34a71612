"""`citecast follow`, against a stand-in for OpenAlex on a loopback port."""

import json
import signal
import time
from datetime import datetime, timedelta, timezone

from harness import TIMEOUT, TestCase
from openalex_mock import FILTER, OpenAlex, work

TODAY = datetime.now(timezone.utc).date()
KEY = "s3cret-Key"
WORKS = 250
CITATIONS = WORKS - 1


def days_ago(days):
    return TODAY - timedelta(days)


def field():
    """Newest first, ten days apart. Each work cites the one before."""
    return [work(n, days_ago(10 * (WORKS - n) - 5), [n - 1] if n else [])
            for n in reversed(range(WORKS))]


class FollowTest(TestCase):
    def setUp(self):
        self.server = self.start_server()
        self.api = self.start_api(field())
        self.state = self.scratch() / "state"

    def start_api(self, works):
        api = OpenAlex(works)
        self.addCleanup(api.close)
        return api

    def arguments(self, filter=FILTER):
        return ("follow", "openalex", "--filter", filter, "--api-url", self.api.url,
                "--state", self.state, "--json")

    def once(self, *flags, filter=FILTER, **options):
        return self.server.run(*self.arguments(filter), "--once", *flags, **options)

    def report(self, *flags, **options):
        return json.loads(self.once(*flags, **options).stdout)

    def start_following(self, *flags):
        return self.spawn("--server", self.server.address, *self.arguments(), *flags)

    def check_library(self, papers=WORKS, citations=CITATIONS):
        status = self.server.status()
        self.assertEqual((status.papers, status.citations), (papers, citations))

    def test_backfill_goes_in_oldest_first(self):
        report = self.report()
        self.assertEqual((report["pass"], report["fetched"]), ("backfill", WORKS))
        self.check_library()
        references = self.server.status().references
        self.assertEqual((references.waiting, references.late), (0, 0))
        paper = self.server.json("paper", "arXiv:2101.00008")["paper"]
        self.assertEqual((paper["title"], paper["abstract"]), ("Work 7", "Black holes"))

    def test_a_poll_sends_only_what_changed(self):
        self.once()
        sequence = self.server.status().sequence
        report = self.report()
        self.assertEqual((report["pass"], report["changed"]), ("poll", 0))
        self.assertIn(report["fetched"], (9, 10))
        self.assertEqual(self.server.status().sequence, sequence)

        self.api.works[0] = work(WORKS - 1, days_ago(5), [WORKS - 2, 3])
        year_only = days_ago(90).replace(month=1, day=1)
        self.api.works += [work(300, days_ago(40), [1]), work(301, year_only, [1])]
        self.assertEqual(self.report()["changed"], 3)
        self.assertEqual(self.server.status().sequence, sequence + 3)
        self.check_library(WORKS + 2, CITATIONS + 3)
        self.assertEqual(self.report()["changed"], 0)

    def test_the_window_spans_downtime_and_ignores_future_dates(self):
        self.api.works.append(work(300, days_ago(-9000), [1]))
        self.once()
        self.check_library()
        file = self.state / "position.json"
        position = json.loads(file.read_text()) | {"sent_through": str(days_ago(200))}
        file.write_text(json.dumps(position))
        self.api.works.append(work(301, days_ago(205), [1]))
        self.once("--window", 10)
        self.check_library(WORKS + 1, CITATIONS + 1)

    def test_a_backfill_resumes_after_the_budget_without_refetching(self):
        self.api.credits = 2
        self.assertIn("daily budget is spent until", self.once(status=1).stderr)
        self.assertEqual(len(self.api.requests), 2)
        self.assertIn("daily budget", self.once(status=1).stderr)
        self.check_library(0, 0)
        with (self.state / "works.jsonl").open("a") as spool:
            spool.write('{"id": "cut short by a cra')
        self.api.credits = 100
        self.assertEqual(self.report()["fetched"], WORKS)
        self.assertEqual(self.api.credits, 98)
        self.check_library()

    def test_waits_for_the_budget_then_polls_until_a_signal(self):
        self.api.credits, self.api.seconds_to_reset = 1, 0
        process = self.start_following("--interval", "50ms")
        self.assertIn("daily budget", process.stderr.readline())
        self.api.credits = 10000
        self.assertEqual(json.loads(process.stdout.readline())["pass"], "backfill")
        self.assertIn("another `citecast follow`", self.once(status=1).stderr)
        self.api.works.append(work(300, TODAY, [1]))
        while json.loads(process.stdout.readline())["changed"] == 0:
            pass
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(TIMEOUT), 0)
        self.check_library(WORKS + 1, CITATIONS + 1)

    def test_a_signal_ends_a_long_wait(self):
        self.api.credits = 1
        process = self.start_following()
        self.assertIn("daily budget", process.stderr.readline())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT), 0)
        self.assertIn("position is saved", process.stderr.read())

    def test_backs_off_as_long_as_it_is_told(self):
        self.api.faults = [(429, {"Retry-After": 2}, {}), (503, {}, "busy")]
        start = time.monotonic()
        self.assertEqual(self.once().stderr.count("trying again"), 2)
        self.assertGreaterEqual(time.monotonic() - start, 2 + 2)
        self.check_library()

    def test_the_key_goes_only_to_the_api(self):
        elsewhere = self.start_api([])
        self.api.faults = [(401, {}, {"message": f"{KEY} is not a key"}),
                           (301, {"Location": f"{elsewhere.url}/works?api_key={KEY}"}, {})]
        env = {"OPENALEX_API_KEY": KEY, "http_proxy": elsewhere.url}
        file = self.save("key", f"{KEY}\r\n".encode("utf-8-sig"))
        results = [self.once(status=1, env=env), self.once(status=1, env=env),
                   self.once("--api-key-file", file), self.once("--api-key", KEY, status=2),
                   self.once(filter=f"{FILTER}&api_key={KEY}", status=1)]
        self.assertIn("401: [key] is not a key", results[0].stderr)
        self.assertIn("redirect", results[1].stderr)
        self.assertEqual({request["api_key"] for request in self.api.requests}, {KEY})
        self.assertEqual(elsewhere.requests, [])
        for text in ([result.stdout + result.stderr for result in results]
                     + [path.read_text() for path in self.state.iterdir()]):
            self.assertNotIn(KEY, text)

    def test_the_key_goes_in_clear_only_to_what_is_plainly_loopback(self):
        self.api.url = self.api.url.replace("127.0.0.1", "[::ffff:127.0.0.1]")
        self.assertIn("in clear", self.once(status=1, env={"OPENALEX_API_KEY": KEY}).stderr)
        self.assertEqual(self.api.requests, [])

    def test_a_bad_filter_is_explained_and_can_be_corrected(self):
        self.assertIn("Unknown filter field: feild", self.once(filter="feild:1", status=1).stderr)
        self.assertEqual(len(self.api.requests), 1)
        self.once()
        self.assertIn("its own --state", self.once(filter="type:book", status=1).stderr)

    def test_no_works_is_an_error(self):
        self.api.works = []
        self.assertIn("no works", self.once(status=1).stderr)

    def test_a_bad_work_does_not_stop_the_rest(self):
        self.api.works.insert(5, work(300, TODAY) | {"id": None, "doi": None, "locations": []})
        self.assertEqual(self.report(status=1)["rejected"], 1)
        self.check_library()

    def test_another_library_gets_its_own_backfill(self):
        self.once()
        self.server = self.start_server()
        self.assertIn("backfill starts again", self.once().stderr)
        self.check_library()

    def test_the_position_has_a_default_folder(self):
        home = self.scratch()
        passes = [self.server.json("follow", "openalex", "--filter", FILTER, "--once",
                                   "--api-url", self.api.url,
                                   env={"XDG_STATE_HOME": str(home)})["pass"] for _ in range(2)]
        self.assertEqual(passes, ["backfill", "poll"])
        self.assertEqual(len(list(home.glob("citecast/*/position.json"))), 1)
