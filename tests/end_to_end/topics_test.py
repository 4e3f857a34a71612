"""Topics from raw text through the commands, and their history on disk."""

import collections
import functools
import json
import re

from durability_test import run_server, snapshots
from harness import Server, TestCase, citecast, json_lines, records, simulated

FLAGS = ("--model", "paper", "--topics", 8, "--q", 500)


@functools.cache
def papers():
    return [paper | {"topics": None} for paper in records(simulated(900))]


@functools.cache
def hub():
    """The most cited paper, and its last citer."""
    citations = collections.Counter(
        cited for paper in papers() for cited in paper["references"])
    (cited, _), = citations.most_common(1)
    return cited, [paper["id"] for paper in papers()
                   if cited in paper["references"]][-1]


def insight(server):
    cited, citer = hub()
    return [server.json(*arguments) for arguments in (
        ["history", cited], ["propagation", citer, cited], ["propagation"],
        ["drifts"], ["topics"])]


def lose_snapshots(server):
    server.kill()
    for file in snapshots(server.data):
        file.unlink()


class TopicsTestCase(TestCase):
    def feed(self, server, part):
        server.run("import", stdin=json_lines(*part))

    def full_server(self, *flags):
        server = self.start_server(*FLAGS, *flags)
        self.feed(server, papers())
        server.run("update")
        return server


class CommandTest(TopicsTestCase):
    def test_topics(self):
        server = self.full_server()
        listed = server.json("topics")["topics"]
        self.assertAlmostEqual(sum(topic["share"] for topic in listed), 1, 4)
        text = server.run("topics").stdout
        for topic in listed:
            self.assertRegex(text, rf"{topic['number']} +[\d.]+% +[▁-█]+ +"
                             + " ".join(topic["words"][:5]))
            self.assertIn(topic["papers"][0]["title"], text)
        self.assertEqual(server.json("topics", 3)["topics"], [listed[3]])
        detail = server.run("topics", 3).stdout
        self.assertIn(listed[3]["papers"][2]["title"], detail)
        self.assertNotIn(" ".join(listed[0]["words"][:3]), detail)
        self.assertIn("has 8 topics", server.run("topics", 8, status=1).stderr)
        self.assertIn("limit", server.run("topics", "--words", 101,
                                          status=1).stderr)

    def test_tables_name_topics_by_number_and_words(self):
        server = self.full_server()
        history, pull, flows, drifts, topics = insight(server)
        names = [" ".join([str(topic["number"]), *topic["words"][:2]])
                 for topic in topics["topics"]]
        cited, citer = hub()
        for arguments, topic in (
                (["paper", cited], history["current"][0]["topic"]),
                (["history", cited], history["movers"][0]["topic"]),
                (["propagation", citer, cited], pull["pull"][0]["topic"]),
                (["propagation"], flows["flows"][0]["citing_topic"]),
                (["drifts"], drifts["drifts"][0]["to_topic"])):
            self.assertIn(names[topic], server.run(*arguments).stdout)
        text = server.run("history", cited, "--points", 2).stdout
        self.assertEqual(
            re.findall(r"(?m)^ *(\d+)  \d{4}-", text),
            [str(point["update"]) for point in history["points"][-2:]])
        self.assertIn("CITED", citecast("propagation", "a", status=2).stderr)

    def test_a_paper_says_where_its_topics_came_from(self):
        server = self.full_server()
        cited, _ = hub()
        server.run("cite", "bare", cited, "--time", papers()[-1]["time"])
        self.feed(server, [{"id": "alone", "time": papers()[-1]["time"]}])
        for paper, source in ((cited, "from its title and abstract"),
                              ("bare", "the mean of its references"),
                              ("alone", "none")):
            for command in ("paper", "history"):
                self.assertRegex(server.run(command, paper).stdout,
                                 f"Topics +{source}")

    def test_a_draft_ranks_as_the_paper_with_its_text_does(self):
        server = self.full_server()
        paper = papers()[500]
        draft = ("--title", paper["title"], "--abstract", paper["abstract"],
                 "--exclude", paper["id"])
        like = server.json("rank", "--like", paper["id"])["papers"]
        for command in (["rank"], ["watch", "--count", 1]):
            result = server.run(*command, *draft, "--json")
            ranking = json.loads(result.stdout)
            self.assertEqual((ranking["head"], result.stderr), ("draft", ""))
            self.assertEqual([row["id"] for row in ranking["papers"]],
                             [row["id"] for row in like])
            result = server.run(*command, "--title", "Xylophones [sic]")
            self.assertIn("Head anyone", result.stdout)
            self.assertIn("were not used", result.stderr)
        self.assertIn("UTF-8", citecast("rank", "--abstract", "caf\udce9",
                                        status=2).stderr)

    def test_refreshing_on_request(self):
        server = self.full_server("--refresh", "manual")
        self.assertIn("--refresh manual", server.run("model").stdout)
        self.assertEqual(server.status().refreshes, 1)
        self.assertEqual(server.json("refresh-topics")["refreshes"], 2)
        self.assertRegex(server.run("status").stdout, "Topic refreshes +2")

    def test_a_library_without_text(self):
        server = self.start_server("--model", "paper")
        self.assertIn("no topics yet", server.run("topics").stdout)
        server.run("cite", "a", "b", "--create-cited")
        self.assertIn("too little text",
                      server.run("refresh-topics", status=1).stderr)
        for arguments in (["drifts"], ["propagation"], ["history", "b"]):
            self.assertIn("No citation", server.run(*arguments).stdout)

    def test_a_library_whose_papers_are_all_removed(self):
        server = self.start_server(*FLAGS)
        self.feed(server, [{"id": name, "title": "Strings \x1b[2J and branes"}
                           for name in "ab"])
        server.run("refresh-topics")
        text = server.run("topics").stdout
        self.assertIn("branes", text)
        self.assertNotIn("\x1b", text)
        for name in "ab":
            server.run("remove", name)
        self.assertNotIn("Strings", server.run("topics", 0).stdout)


class HistoryTest(TopicsTestCase):
    def test_it_survives_restarts_and_goes_on(self):
        expected = insight(self.full_server())
        self.assertGreater(len(expected[0]["points"]), 5)
        server = self.start_server(*FLAGS)
        self.feed(server, papers()[:500])
        self.assertEqual(server.stop(), 0)
        server = self.start_server(data=server.data)
        self.feed(server, papers()[500:])
        server.run("update")
        # A replay of the end, a snapshot alone, and a replay of it all.
        for end in (Server.kill, Server.stop, lose_snapshots):
            end(server)
            server = self.start_server(data=server.data)
            self.assertEqual(insight(server), expected)

    def test_it_survives_backup_and_restore(self):
        server = self.start_server(*FLAGS)
        self.feed(server, papers()[:500])
        server.stop()  # So that the backup has a snapshot, and a log after it.
        server = self.start_server(data=server.data)
        self.feed(server, papers()[500:])
        server.run("update")
        backup, restored = self.scratch() / "backup", self.scratch()
        server.run("backup", backup)
        result = run_server("--restore", backup, data=restored)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(insight(self.start_server(data=restored)),
                         insight(server))
