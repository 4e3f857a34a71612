"""Saves libraries as tables, and compares their graphs."""

import csv
import io
import random

import harness


def graph(papers):
    return {paper["id"]: (paper["time"], sorted(set(paper["references"]) - {paper["id"]}))
            for paper in papers}


def as_csv(heading, rows):
    text = io.StringIO()
    csv.writer(text).writerows([heading, *rows])
    return text.getvalue().encode()


class Case(harness.TestCase):
    def split(self, papers, cut=None):
        """A shuffled CSV of papers, and one of citations."""
        rows = [[paper["id"], paper["time"][:cut], paper.get("title", ""),
                 paper.get("abstract", ""), "; ".join(paper.get("authors", []))]
                for paper in papers]
        edges = [[paper["id"], cited] for paper in papers
                 for cited in paper["references"]]
        random.Random(1).shuffle(rows)
        random.Random(2).shuffle(edges)
        heading = ["id", "date", "title", "abstract", "authors"]
        return [self.save("citations.csv", as_csv(["citing", "cited"], edges)),
                self.save("papers.csv", as_csv(heading, rows))]
