"""Imports the shared samples of each source, and hep-th as tables."""

import gzip
import json
import unittest
from pathlib import Path

from harness import citecast, citecast_json, records
from tables import Case, graph

SHARED = Path(__file__).parents[3] / "shared"
CASES = SHARED / "cases/formats"
# References with no id, outside the library, repeated, and to the citer.
LEFT_OUT = {
    "openalex-page.json": (0, 1, 0, 0),
    "openalex.jsonl": (0, 1, 1, 0),
    "s2-api.json": (1, 1, 1, 0),
    "s2-bulk": (1, 1, 1, 0),
    "crossref.json": (1, 1, 1, 1),
    "opencitations.csv": (0, 0, 0, 1),
    "inspire.json": (1, 1, 1, 0),
    "snap-edges.txt snap-dates.txt": (0, 0, 0, 1),
    "wos.txt": (1, 1, 0, 0),
}


@unittest.skipUnless(CASES.exists(), f"{CASES} is absent")
class SharedTest(Case):
    def test_each_format_holds_the_same_library(self):
        for names, expected in LEFT_OUT.items():
            with self.subTest(names):
                files = [CASES / name for name in names.split()]
                summary = citecast_json("import", "--dry-run", *files)
                self.assertEqual((summary["papers"], summary["citations"]), (6, 7))
                self.assertEqual(
                    tuple(summary["remarks"][key]["count"] for key in
                          ("no_id", "outside", "repeated", "self_citations")), expected)
                papers = records(citecast("convert", *files).stdout)
                ids = [paper["id"] for paper in papers]
                self.assertEqual([sum(id in paper["references"] for paper in papers)
                                  for id in ids], [3, 1, 2, 1, 0, 0])

    def test_all_formats_with_dois_are_one_library(self):
        files = [CASES / name for name in LEFT_OUT if "snap" not in name]
        for imports in ([[file] for file in files], [[file] for file in files[::-1]], [files]):
            server = self.start_server()
            for paths in imports:
                server.run("import", *paths)
            status = server.status()
            self.assertEqual((status.papers, status.citations), (6, 7))

    def test_hep_th_as_shuffled_tables(self):
        file = SHARED / "data/hepth.jsonl.gz"
        with gzip.open(file, "rt") as lines:
            papers = [json.loads(line) for line in lines]
        self.assertEqual(graph(records(citecast("convert", *self.split(papers)).stdout)),
                         graph(papers))

        result = citecast_json("evaluate", *self.split(papers, cut=4), "--test", 300,
                               "--train", 300)
        self.assertGreater(result["test"]["recall_at_100"],
                           2 * result["baselines"]["recent_popularity"]["recall_at_100"])
