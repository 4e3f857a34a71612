"""Reasons, forecasts, search, the scorecard and the files of `evaluate`."""

import collections
import csv
import functools
import json
import math
import re
from xml.etree import ElementTree

from citecast.v1 import insight_pb2
from harness import (Server, TestCase, citecast, citecast_json, json_lines,
                     records, simulated)

SPLIT = ("--build", 200, "--train", 100, "--test", 180)


@functools.cache
def papers():
    return records(simulated(500))


class QueryTest(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server("--q", 400)
        cls.addClassCleanup(cls.server.close)
        cls.server.run("import", stdin=simulated(500))
        cls.paper = papers()[400]

    def test_reasons_add_up_and_stand_under_their_rows(self):
        query = ("--abstract", self.paper["abstract"], "--top", 2, "--explain",
                 "--author", *self.paper["authors"])
        ranking = self.server.json("rank", *query)
        self.assertEqual(ranking["knows"], "abstract+authors")
        self.assertEqual(self.server.json("watch", "--count", 1, *query),
                         ranking)
        expected = []
        for row in ranking["papers"]:
            self.assertAlmostEqual(
                sum(reason["score"] for reason in row["reasons"])
                - ranking["log_denominator"], math.log(row["probability"]), 3)
            expected.append(row["id"])
            for reason in row["reasons"]:
                expected += [reason["family"], reason["evidence"],
                             *(each["title"] for each in reason["papers"])]
        self.assertIn("neighbours", expected)
        result = self.server.run("rank", *query)
        self.assertRegex(result.stdout,
                         "(?s)" + ".*?".join(map(re.escape, expected)))
        self.assertEqual(result.stderr, "")

    def test_what_could_not_be_used_is_named(self):
        known = {"--title": self.paper["title"],
                 "--author": self.paper["authors"][0],
                 "--reference": self.paper["id"]}
        for flag, name in zip(known, ("title", "authors", "references")):
            query = known | {flag: "Xylophones"}
            result = self.server.run("rank", *sum(query.items(), ()))
            self.assertRegex(result.stderr,
                             rf"\Acitecast: the {name} .*not used.*\n\Z")

    def test_search(self):
        words = self.paper["title"].split()
        found = self.server.json("search", *words, "--top", 400)["papers"]
        self.assertIn(self.paper["id"], [each["id"] for each in found])
        self.assertRegex(self.server.run("search", *words, "--top=1").stdout,
                         r"\A.*\n.*sim-.*\n1 of \d+ papers?\.\n\Z")
        self.assertIn("No paper", self.server.run("search", "Xylo").stdout)
        self.assertIn("WORDS", citecast("search", status=2).stderr)

    def test_forecast(self):
        forecast = self.server.json("forecast", "--days", 30, "--top", 3)
        rows = forecast["papers"]
        self.assertEqual((forecast["days"], len(rows)), (30, 3))
        self.assertGreater(rows[0]["expected"], rows[2]["expected"])
        chosen = ("forecast", rows[2]["id"], rows[0]["id"], "--days", 30)
        self.assertEqual(self.server.json(*chosen)["papers"], rows[::-2])
        self.assertRegex(self.server.run(*chosen).stdout,
                         f"{rows[0]['expected']:.1f} .*{rows[0]['id']}")
        rising = self.server.json("forecast", "--rising")["papers"][0]
        self.assertGreater(rising["expected_share"], rising["previous_share"])
        self.assertIn("nowhere",
                      self.server.run("forecast", "nowhere", status=1).stderr)
        citecast("forecast", "a", "--rising", status=2)

    def test_a_forecast_is_filtered_as_a_ranking_is(self):
        rows = self.server.json("forecast", "--rising", "--top", 400)["papers"]
        for flags in (("--since", self.paper["time"]), ("--topic", 1),
                      ("--before", self.paper["time"], "--topic", 0)):
            ranking = self.server.json("rank", "--top", 500, *flags)
            passing = {row["id"] for row in ranking["papers"]}
            expected = [row for row in rows if row["id"] in passing][:5]
            self.assertEqual(len(expected), 5)
            self.assertEqual(self.server.json(
                "forecast", "--rising", "--top", 5, *flags)["papers"], expected)
        for flags in (("--topic", 8), ("--since", "soon")):
            self.assertEqual(*(self.server.run(name, *flags, status=1).stderr
                               for name in ("rank", "forecast")))
        citecast("forecast", "a", "--topic", 1, status=2)

    def test_citation_counts_add_up(self):
        paper = self.server.rank(top=1)[0]
        counts = self.server.insight.GetCitationCounts(
            insight_pb2.GetCitationCountsRequest(id=paper.id))
        self.assertEqual(sum(counts.citations), paper.citations)
        self.assertEqual(len(counts.citations), len(counts.periods))
        self.assertIn(counts.months, (1, 12))
        self.assertLessEqual(counts.periods[0].seconds, paper.time.seconds)

    def test_the_scorecard_stands_beside_the_baseline(self):
        card = self.server.json("status")["scorecard"]
        ours, theirs = card["model"], card["recent_popularity"]
        self.assertGreater(ours["log_likelihood"], theirs["log_likelihood"])
        self.assertRegex(
            self.server.run("status").stdout,
            f"\nmodel .*{ours['log_likelihood']:.3f}.*\n"
            f"recent popularity .*{theirs['log_likelihood']:.3f}")
        metrics = self.server.metrics()
        for name, accuracy in (("held_out", ours), ("baseline", theirs)):
            for figure in ("log_likelihood", "recall_at_100"):
                self.assertAlmostEqual(metrics[f"citecast_{name}_{figure}"],
                                       accuracy[figure], 4)
        last = self.server.updates()[-1].scorecard
        self.assertIn(f"{last.model.recall_at_100:.3f} "
                      f"({last.recent_popularity.recall_at_100:.3f})",
                      self.server.run("model", "--updates", 1).stdout)

    def test_model_shows_one_head_and_lists_the_rest(self):
        first, *others = self.server.json("model")["heads"]
        text = self.server.run("model").stdout
        self.assertIn("--sample 500", text)
        self.assertIn(f"knowing {first['knows']},", text)
        for head in others:
            self.assertRegex(text, f" {re.escape(head['knows'])} +"
                             f"{head['citations']}\n")
        self.assertEqual(
            self.server.json("model", "--head", others[0]["knows"])["heads"],
            others[:1])
        self.assertIn(first["knows"],
                      self.server.run("model", "--head=x", status=1).stderr)


class EvaluateTest(TestCase):
    def test_calibration_is_on_request(self):
        flags = ("evaluate", *SPLIT, "--without", "authors,age", "--q", 200)
        plain = citecast_json(*flags, stdin=simulated(500))
        self.assertEqual(plain["options"]["without"], ["age", "authors"])
        self.assertEqual(list(plain["heads"]),
                         ["anyone", "draft", "completion"])
        self.assertEqual(sum(each["citations"] for each in plain["periods"]),
                         plain["test"]["citations"])
        self.assertGreater(plain["backtest"]["error"], 0)
        heads = citecast_json(*flags, "--calibration",
                              stdin=simulated(500))["heads"]
        self.assertEqual([len(head.pop("calibration"))
                          for head in heads.values()], [10] * 5)
        self.assertEqual(heads["draft"], plain["test"])

    def test_few_updates_bring_a_q_that_gives_enough(self):
        def warning(*flags):
            return citecast("evaluate", *SPLIT, *flags,
                            stdin=simulated(500)).stderr

        q = re.search(r"smaller --q, such as (\d+)", warning())[1]
        self.assertEqual(warning("--q", q) + warning("--mode", "static"), "")

    def test_out_writes_files_in_which_text_stays_text(self):
        prefix = '=1,"<b>&\uffff\x01\n'
        library = json_lines(*(paper | {"title": prefix + paper["title"]}
                               for paper in papers()))
        out = self.scratch() / "new" / "study"
        result = citecast_json("evaluate", *SPLIT, "--q", 200, "--out", out,
                               stdin=library)
        self.assertIn("calibration", result["heads"]["title"])
        tables = {}
        for file in out.glob("*.csv"):
            with file.open(newline="", encoding="utf-8") as lines:
                tables[file.stem] = list(csv.DictReader(lines))
        self.assertCountEqual(filter(tables.get, tables), (
            "accuracy", "coefficients", "topics", "evolution", "flows",
            "movers"))
        for row, period in zip(tables["accuracy"], result["periods"],
                               strict=True):
            self.assertEqual(row["end"], period.pop("end"))
            for name, value in period.items():
                self.assertAlmostEqual(json.loads(row[name]), value, 4)
        for name, value in zip(result["feature_names"], result["final_beta"]):
            self.assertAlmostEqual(float(tables["coefficients"][-1][name]),
                                   value, 3)
        (hub, _), = collections.Counter(
            cited for paper in papers()
            for cited in paper["references"]).most_common(1)
        self.assertIn(hub, {row["id"] for row in tables["evolution"]})
        for row in tables["evolution"]:
            self.assertTrue(row["title"].startswith("'" + prefix))
        for name, text in (("accuracy", "Recent popularity"),
                           ("drift", '=1,"<b>&')):
            plot = ElementTree.parse(out / f"{name}.svg").getroot()
            self.assertIn(text, "".join(plot.itertext()))

    def test_a_bad_directory_fails_before_any_input_is_read(self):
        out = self.save("file", b"") / "study"
        result = citecast("evaluate", "--out", out, stdin="{\n", status=1)
        self.assertRegex(result.stderr, rf"\Acitecast: .*{out}.*\n\Z")
