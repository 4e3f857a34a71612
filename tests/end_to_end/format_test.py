"""Every build must open the data that earlier ones stored.

fixtures/format-N.tar.xz holds a data directory, and beside it what the server
that made it answered. It has a snapshot with text, learned topics, a merge, a
removal and a waiting reference, and one more paper that is only in the log.
Never make a fixture anew: add one for each new format.
"""

import json
import tarfile
import tempfile
from pathlib import Path

from harness import TestCase

FIXTURES = Path(__file__).parent / "fixtures"
COUNTS = ("papers", "citations", "waiting_references", "updates",
          "pending_citations", "sequence", "topics")


class Format1Test(TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        with tarfile.open(FIXTURES / "format-1.tar.xz") as archive:
            archive.extractall(scratch.name)
        self.data = Path(scratch.name, "data")
        self.then = json.loads(Path(scratch.name, "answers.json").read_text())

    def open_whole(self):
        server = self.start_server(data=self.data)
        status = server.json("status")
        for count in COUNTS:
            self.assertEqual(status[count], self.then["status"][count], count)
        settings = server.json("model")["settings"]
        for name, value in self.then["model"]["settings"].items():
            self.assertEqual(settings[name], value, name)
        self.assertEqual(server.run("export").stdout, self.then["export"])
        return server

    def test_the_outdated_snapshot_is_passed_over_and_all_is_relearned(self):
        server = self.open_whole()
        self.assertIn("is no longer read", server.log())
        self.assertIn("relearning", server.log())
        self.assertEqual(server.json("status")["model_version"],
                         self.then["status"]["model_version"])
        history = self.then["history"]
        self.assertTrue(server.json("history", history["id"])["points"])
        ranking = server.rank(top=5)
        self.assertEqual(ranking[0].id, self.then["rank"]["papers"][0]["id"])
        heads = server.json("model")["heads"]
        server.stop()

        server = self.open_whole()
        self.assertNotIn("relearning", server.log())
        self.assertEqual(server.json("model")["heads"], heads)
        self.assertEqual(server.rank(top=5), ranking)
        server.run("cite", "newcomer", history["id"])

    def test_the_log_alone_gives_the_library(self):
        for snapshot in self.data.glob("snapshot-*"):
            snapshot.unlink()
        self.assertIn("relearning", self.open_whole().log())
