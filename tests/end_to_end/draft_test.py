"""Rankings for a draft and its bibliography, and as CSV and BibTeX."""

import csv
import io

import grpc
from citecast.v1 import insight_pb2
from harness import Server, TestCase, json_lines

FORMULA = '=SUM(A1), "50% }\n\\input{x}'
ABSTRACT = "Entropy of a black hole, café"
BIB = b"""@article{both, doi = {10.1000/ELSEWHERE}, eprint = {hep-th/9711200}}
@article{doi, author = {M\xfcller}, url = {https://doi.org/10.1000/B}}
@article{unknown, doi = {10.1000/unknown}}
@book{none, title = {No id}}
"""


class DraftTest(TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = Server()
        cls.addClassCleanup(cls.server.close)
        cls.server.run("import", stdin=json_lines(
            {"id": "hep-th/9711200", "time": "1997-11-27", "title": "Black hole entropy",
             "authors": ["Ann Lee", "Bo Chen"], "aliases": ["10.1000/a"]},
            {"id": "10.1000/b", "time": "1998-02-01", "title": "Strings",
             "references": ["10.1000/a"]},
            {"id": "c", "time": "1999-03-01", "title": FORMULA, "references": ["10.1000/a"]}))

    def test_a_draft_is_an_abstract_however_it_was_saved(self):
        expected = self.server.json("rank", "--abstract", ABSTRACT)
        self.assertNotEqual(expected, self.server.json("rank"))
        self.assertEqual(self.server.json("rank", "--draft", "-", stdin=ABSTRACT), expected)
        for encoding, flags in (("utf-8-sig", ()), ("utf-16", ()),
                                ("cp1252", ("--encoding", "windows-1252"))):
            file = self.save("draft.txt", f"{ABSTRACT}\r\n".encode(encoding))
            self.assertEqual(self.server.json("rank", "--draft", file, *flags), expected)

    def test_a_file_that_will_not_do_is_named_with_the_cause(self):
        for flag, data, cause in (("--draft", b" \n", "no text"),
                                  ("--draft", b"%PDF-1.7", "not plain text"),
                                  ("--draft", b"caf\xe9 noir", "--encoding"),
                                  ("--draft", b"word " * 30000, "over the limit"),
                                  ("--bib", b"TY  - JOUR", "no BibTeX entries")):
            file = self.save("file", data)
            error = self.server.run("rank", flag, file, status=1).stderr
            self.assertIn(str(file), error)
            self.assertIn(cause, error)

    def test_a_bibliography_gives_known_references(self):
        file = self.save("refs.bib", BIB)
        expected = self.server.run("rank", "--json", "--reference", "hep-th/9711200", "10.1000/b")
        for command in (["rank"], ["watch", "--count", 1]):
            result = self.server.run(*command, "--json", "--bib", file)
            self.assertEqual(result.stdout, expected.stdout)
            self.assertIn("2 used, 1 not in the library, 1 without", result.stderr)

    def test_csv_keeps_a_title_as_text(self):
        text = self.server.run("rank", "--csv").stdout
        self.assertEqual(self.server.run("rank", "--format", "csv").stdout, text)
        rows = {row["id"]: row for row in csv.DictReader(io.StringIO(text))}
        self.assertEqual(rows["c"]["title"], "'" + FORMULA.replace("\n", " "))
        self.assertAlmostEqual(sum(float(row["probability"]) for row in rows.values()), 1, 4)

    def test_bibtex_has_the_facts_and_reads_back(self):
        text = self.server.run("rank", "--bibtex").stdout
        for part in ("author = {Ann Lee and Bo Chen}", "year = {1997}", "doi = {10.1000/a}",
                     "eprint = {hep-th/9711200}"):
            self.assertIn(part, text)
        self.assertNotIn("\\input", text)
        self.assertIn("2 used, 0 not in the library, 1 without",
                      self.server.run("rank", "--bib", "-", stdin=text).stderr)

    def test_the_server_writes_the_same_bibtex(self):
        def bibtex(*ids):
            return self.server.insight.GetBibtex(insight_pb2.GetBibtexRequest(ids=ids)).bibtex

        self.assertEqual(bibtex(*(paper.id for paper in self.server.rank())),
                         self.server.run("rank", "--bibtex").stdout)
        self.assertIn("{lee1997black-2,", bibtex("hep-th/9711200", "10.1000/A"))
        for ids, message in ((["c", "nowhere"], "ids: .*nowhere"), (["c"] * 401, "limit of 400")):
            with self.assertRaisesRegex(grpc.RpcError, message):
                bibtex(*ids)

    def test_flags_that_conflict_are_refused(self):
        self.server.run("rank", "--csv", "--bibtex", status=2)
        self.server.run("rank", "--draft", "-", "--abstract", "text", status=2)
        self.server.run("rank", "--csv", "--json", status=1)
        self.server.run("rank", "--draft", "-", "--bib", "-", stdin="text", status=1)
